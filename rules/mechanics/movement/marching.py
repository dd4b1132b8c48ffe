"""The Movement phase: all Reconnaissance Forces, then Combat, then Occupation."""

from collections.abc import Iterator, Mapping, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, PickPath
from forlorn.campaign.records import EVERYONE, Record, only
from forlorn.campaign.ruleset import Option
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import (
    COMBAT,
    DETACHMENT_RULES,
    OCCUPATION,
    RECON,
)
from forlorn.rules.mechanics.armies.engagements import is_locked
from forlorn.rules.mechanics.armies.forces import (
    Command,
    Detachment,
    detachments_of,
    enemies_in,
    force_note,
    in_play,
    kind_of,
    put_in,
    whose,
)
from forlorn.rules.mechanics.economy.income import yield_of
from forlorn.rules.mechanics.movement.hooks import GUARDED
from forlorn.rules.mechanics.movement.move_preview import consequences
from forlorn.rules.mechanics.movement.routes import Routes
from forlorn.rules.mechanics.scouting.exploration import explore, is_broken_ground
from forlorn.rules.mechanics.scouting.intelligence import scout
from forlorn.rules.mechanics.territory.control import explaining, owner
from forlorn.rules.mechanics.turns.calendar import roll_off
from forlorn.rules.mechanics.words import listed

PINNED_BY = Option(
    "pinned_by",
    "An invaded detachment is pinned by",
    "any",
    {"any": "Any enemy detachment", "combat": "A Combat Force only"},
)
HOLD_ALL = Choice("hold_all", "Hold all", "End your moves for this turn")

module = Module(options=[PINNED_BY])


class Halt(Record, frozen=True, kw_only=True, tag="halt"):
    """The last turn in which this player held all."""

    turn: int


def is_pinned(view: View, detachment: Detachment) -> bool:
    """Whether an enemy has marched in on it this turn."""
    return any(
        enemy.arrival > max(detachment.arrival, (view.turn, 0))
        and PINNED_BY(view) in ("any", enemy.kind)
        for enemy in enemies_in(view, detachment.owner, detachment.territory)
    )


class CallMovement(Step, frozen=True, tag="detachments.movement"):
    def run(self, tx: Transaction) -> None:
        commands = filter(None, (tx.find(Command, player) for player in in_play(tx)))
        ratings = {command.id: command.strategy_rating for command in commands}
        order = roll_off(tx, list(ratings), "Roll for initiative", ratings)
        if order:
            tx.log(EVERYONE, f"The order of movement is {listed(map(tx.name, order))}.")
        for kind in (RECON, COMBAT, OCCUPATION):
            for player in order:
                forces = (each for each in detachments_of(tx, player) if each.kind == kind)
                tx.then(*(Move(player, detachment.id) for detachment in forces))


class Move(Question, frozen=True, tag="detachments.move"):
    private = True

    detachment: str
    one_step: bool = False  # the step that a scouting roll can earn

    def _may_move(self, view: View) -> bool:
        detachment, halt = view.get(Detachment, self.detachment), view.find(Halt, self.actor)
        return bool(
            detachment.territory
            and not (halt and halt.turn == view.turn)
            and not is_pinned(view, detachment)
            and not is_locked(view, detachment)
        )

    def ask(self, view: View) -> PickPath | None:
        detachment = view.get(Detachment, self.detachment)
        if not self._may_move(view):
            return None
        routes = Routes(view, detachment, one_step=self.one_step)
        if not routes.lead_anywhere():
            return None

        def preview(answer: Answer) -> Iterator[Note]:
            if answer != HOLD_ALL.id:
                yield from consequences(view, routes, answer)

        return PickPath(
            title="Take one more step" if self.one_step else f"Move your {detachment.name}",
            text=_rule(routes),
            topic="Movement",
            about=[force_note(view, detachment)],
            territory=detachment.territory,
            origin=detachment.territory,
            survey=lambda: routes.best,
            fault=routes.fault,
            why_not=explaining(view, routes.why_not),
            shortcuts=[HOLD_ALL],
            sample=lambda: _safe_gain(view, detachment, routes.best),
            confirm="Confirm move",
            preview=preview,
        )

    def why_skipped(self, view: View) -> str:
        detachment = view.get(Detachment, self.detachment)
        if detachment.in_orbit:
            reason = "it is off the map"
        elif detachment.territory and is_locked(view, detachment):
            reason = "it is locked in a carried-over battle"
        elif detachment.territory and is_pinned(view, detachment):
            reason = f"it is pinned at {view.map.called(detachment.territory)}"
        elif self._may_move(view):
            reason = f"it may enter no territory beside {view.map.called(detachment.territory)}"
        else:
            return ""  # its annihilation, or the order to hold all, is in the log
        return f"No move for the {whose(view, detachment)}: {reason}."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        detachment = tx.get(Detachment, self.detachment)
        if answer == HOLD_ALL.id:
            tx.put(Halt(id=self.actor, audience=EVERYONE, turn=tx.turn))
            tx.log(EVERYONE, f"{tx.name(self.actor)} held all positions.", player=self.actor)
        elif not answer:
            text = f"The {whose(tx, detachment)} held at {tx.map.called(detachment.territory)}."
            tx.log(EVERYONE, text, player=self.actor, territory=detachment.territory)
        else:
            _march(tx, detachment, answer)

    def in_line(self, view: View) -> Note | None:
        if not self._may_move(view):
            return None
        detachment = view.get(Detachment, self.detachment)
        return Note(
            detachment.name,
            aside=view.map.labelled(detachment.territory),
            icon=kind_of(view, detachment).icon,
        )


def _safe_gain(
    view: View, detachment: Detachment, routes: Mapping[str, Sequence[str]]
) -> Sequence[str]:
    """A Combat Force takes the richest ground that nobody defends. Any other holds."""
    player, guarded = detachment.owner, GUARDED(view)
    ways = {detachment.territory: (), **routes}
    free = [
        end
        for end in (ways if detachment.kind == COMBAT else ())
        if owner(view, end) != player and end not in guarded and not enemies_in(view, player, end)
    ]
    if not free or enemies_in(view, player, detachment.territory):
        return ()
    return ways[max(free, key=lambda end: yield_of(view, end))]


def _rule(routes: Routes) -> str:
    if routes.speed == 1:
        return "Your scouts slipped through, and may go one territory further."
    stops = {
        0: "all on your own territory",
        1: "stopping on the first hex that is not yours",
        2: "stopping on enemy ground or on the second unclaimed hex",
    }
    rule = f"Up to {routes.speed} steps, {stops[min(routes.kind.unoccupied, 2)]}."
    if routes.speed > routes.kind.steps:
        rule += f" Its kind usually has {routes.kind.steps}."
    if routes.lifts:
        rule += " Or it can fly from this spaceport to any of your territories."
    return rule


def _march(tx: Transaction, detachment: Detachment, path: Sequence[str]) -> None:
    player, origin = detachment.owner, detachment.territory
    flown = path[0] not in tx.map.neighbours(origin)
    for number, territory in enumerate(path, start=1):
        detachment = put_in(tx, detachment, territory)
        if not owner(tx, territory):
            explore(tx, player, territory, only(player))
        if number < len(path) and is_broken_ground(tx, territory):
            text = (
                f"Broken ground stopped the {whose(tx, detachment)} at {tx.map.called(territory)}."
            )
            tx.log(only(player), text, player=player, territory=territory)
            break
    here = detachment.territory
    left, reached = tx.map.called(origin), tx.map.called(here)
    text = f"The {whose(tx, detachment)} {'flew' if flown else 'moved'} from {left} to {reached}."
    tx.log(EVERYONE, text, player=player, territory=here)

    enemies = enemies_in(tx, player, here)
    if detachment.kind == RECON and owner(tx, here) not in ("", player) and not enemies:
        tx.then(Scout(detachment.id))


class Scout(Step, frozen=True, tag="detachments.scout"):
    detachment: str

    def run(self, tx: Transaction) -> None:
        detachment, table = tx.get(Detachment, self.detachment), DETACHMENT_RULES(tx).scouting
        player, here = detachment.owner, detachment.territory
        found = table.roll(tx, EVERYONE, f"Scout {tx.map.called(here)}", player, here)
        text = f"Scouting at {tx.map.called(here)}, the {whose(tx, detachment)} {found.text}."
        tx.log(EVERYONE, text, player=player, territory=here)
        if found.effect == "driven_back":
            put_in(tx, detachment, detachment.came_from)
        elif found.effect != "nothing":
            scout(tx, player, (here, *tx.map.neighbours(here)))
        if found.effect == "learn_and_step":
            tx.then(Move(player, detachment.id, one_step=True))
