"""Moves as orders, with their two conditions; and who fights when forces meet."""

from collections.abc import Iterator, Mapping, Sequence

from forlorn.campaign.orders.kinds import (
    Ordering,
    Policy,
    StandingOrder,
    choosing,
    ordered,
    plainest,
)
from forlorn.campaign.prompts import Answer, Choose, Field, Number, PickPath, Toggle
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, OCCUPATION, RECON
from forlorn.rules.mechanics.armies.engagements import Lock
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    detachments_of,
    enemies_in,
    force_word,
    on_map,
    put_in,
)
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.movement.aftermath import Sabotage
from forlorn.rules.mechanics.movement.attacks import RAID, SABOTAGE, ChooseMission
from forlorn.rules.mechanics.movement.hooks import GUARDED
from forlorn.rules.mechanics.movement.marching import HOLD_ALL, Move
from forlorn.rules.mechanics.scouting.intelligence import known_points
from forlorn.rules.mechanics.territory.control import Flag, out_of_bounds, owner

AT_MOST, IF_ATTACKED = "at_most", "if_attacked"
_LAPS = (RECON, COMBAT, OCCUPATION)


def _by_lap(view: View, player: str) -> list[Detachment]:
    return sorted(detachments_of(view, player), key=lambda each: _LAPS.index(each.kind))


class Moves(Ordering[Move]):
    question, phase, icon = Move, "movement", "arrow-right-bold"

    def due(self, public: View, player: str) -> Iterator[Move]:
        return (Move(player, each.id) for each in _by_lap(public, player) if not each.annihilated)

    def foreseen(self, public: View, player: str) -> Iterator[Move]:
        for each in _by_lap(public, player):
            lock = public.find(Lock, each.id)
            if not lock or public.get(Battle, lock.battle).carried_into <= public.turn:
                yield Move(player, each.id)

    def word(self, view: View, step: Move) -> str:
        return force_word(view, view.get(Detachment, step.detachment))

    def summary(self, view: View, step: Move, answer: Answer) -> str:
        force = view.find(Detachment, step.detachment)
        if answer == HOLD_ALL.id:
            return "Hold all"
        name = force.name if force else "The detachment"
        if not answer:
            return f"{name} holds"
        attacks = enemies_in(view, step.actor, answer[-1])
        return f"{name} {'attacks' if attacks else 'moves to'} {view.map.labelled(answer[-1])}"

    def conditions(self, view: View, step: Move) -> Sequence[Field]:
        kind = view.get(Detachment, step.detachment).kind
        if kind == COMBAT:
            label = "Only if my scouts count at most"
            return [
                Number(key=AT_MOST, label=label, high=99_999, default=None, step=50, unit="pts")
            ]
        if kind == OCCUPATION:
            return [Toggle(key=IF_ATTACKED, label="Only to the first of these that is attacked")]
        return ()

    def unmet(self, view: View, step: Move, answer: Answer, condition: Mapping[str, Answer]) -> str:
        if not (condition and answer and isinstance(answer, list)):
            return ""
        end = answer[-1]
        enemies = enemies_in(view, step.actor, end)
        if IF_ATTACKED in condition:
            return "" if enemies else f"Nobody attacked {view.map.labelled(end)}."
        counts = [known_points(view, enemy) for enemy in enemies]
        if None in counts:
            return f"Your scouts have not counted the enemy at {view.map.labelled(end)}."
        points = sum(count[0] for count in counts if count)
        return (
            f"Your scouts count {points:,} pts at {view.map.labelled(end)}."
            if points > condition[AT_MOST]
            else ""
        )

    def lesser(self, view: View, step: Move, answer: Answer) -> Iterator[Answer]:
        for steps in range(len(answer) - 1, 0, -1):
            yield answer[:steps]

    def assume(self, tx: Transaction, step: Move, answer: Answer) -> None:
        if answer == HOLD_ALL.id:
            step.resolve(tx, answer)
        elif answer:
            put_in(tx, tx.get(Detachment, step.detachment), answer[-1])

    def after(self, tx: Transaction, player: str) -> None:
        """A Combat Force takes the ground that nobody defends."""
        for each in on_map(tx):
            here = each.territory
            if (each.owner, each.kind) != (player, COMBAT) or owner(tx, here) == player:
                continue
            if not (
                enemies_in(tx, player, here) or here in (*GUARDED(tx), *out_of_bounds(tx, player))
            ):
                tx.put(Flag(id=here, audience=EVERYONE, owner=player, since=tx.turn))


def _step_home(view: View, step: Move, prompt: PickPath) -> Answer:
    safe = (end for end in prompt.routes if not enemies_in(view, step.actor, end))
    return [end for end in safe if owner(view, end) == step.actor][:1]


def _fighting_with(kind: str) -> Policy:
    def pick(view: View, step: Question, prompt: Choose) -> Answer:
        ids = (choice.id for choice in prompt.choices)
        return next((id for id in ids if view.get(Detachment, id).kind == kind), prompt.example())

    return Policy(kind, f"The {kind.title()} Force, if it can", pick)


def who_fights(*questions: type[Question]) -> StandingOrder:
    """A rule set lists every question of its own that names a fighter."""
    policies = Policy("best", "The best placed force fights"), *map(_fighting_with, _LAPS)
    return StandingOrder("defend", "Who defends, or leads an attack", questions, policies)


module = ordered(
    Moves(),
    StandingOrder(
        "scouts",
        "Scouts that earn another step",
        (Move,),
        (
            Policy("stay", "Stay where they are", plainest),
            Policy("home", "Step back onto my ground", _step_home),
        ),
        covers=lambda step: step.one_step,
    ),
    StandingOrder(
        "raid",
        "Scouts that attack",
        (ChooseMission, Sabotage),
        (
            Policy("best", "Raid if it pays, or else sabotage"),
            Policy(RAID, "Always raid", choosing(RAID)),
            Policy(SABOTAGE, "Sabotage where they can", choosing(SABOTAGE)),
        ),
    ),
)
