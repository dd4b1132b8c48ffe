"""The movement phase: each army in turn is given a path, or an order in place of one."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from forlorn.campaign.notes import Note, NotesOnDemand
from forlorn.campaign.prompts import Answer, Choice, PickPath
from forlorn.campaign.records import EVERYONE, RuleData
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common_for
from forlorn.rules.custom.blocks.armies.army import (
    HOLD,
    MOVE,
    SUPPORT,
    Army,
    armies_of,
    army_note,
    army_rules,
    battle_of,
    enemies_in,
    report,
    scene_for,
    standing_in,
    title,
    whose,
)
from forlorn.rules.custom.blocks.armies.exploring import is_unexplored
from forlorn.rules.custom.blocks.armies.marching import March, Unstack, is_open
from forlorn.rules.custom.blocks.armies.meeting import SettleMoves, draft, parties
from forlorn.rules.custom.blocks.armies.mustering import deployments, in_rounds, recount
from forlorn.rules.custom.blocks.armies.routes import Routes, fast_ways
from forlorn.rules.custom.blocks.order import order_of_play
from forlorn.rules.custom.blocks.spending.offers import Offer, actions
from forlorn.rules.custom.sentences.amounts import banned, rolled
from forlorn.rules.custom.sentences.effects import barred, fire
from forlorn.rules.custom.sentences.scene import defined, said
from forlorn.rules.mechanics.battles.terms import foresee
from forlorn.rules.mechanics.display.hooks import PROSPECTS
from forlorn.rules.mechanics.territory.control import explaining, owner
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.words import count, listed


def deploys_apart(view: View) -> bool:
    """Whether deployment has a phase. If not, armies deploy as movement begins."""
    return any(stage.does == "deployment" for stage in defined(view).calendar.phases)


def moves_together(view: View) -> bool:
    return army_rules(view).timing == "together"


def forget_moves(tx: Transaction) -> None:
    for army in tx.all(Army):
        if not battle_of(tx, army):
            tx.update(army, origin="", path=(), bound_for="", order="")
        else:  # it will still need its way back
            tx.update(army, order="")


class CallMoves(Step, frozen=True, tag="custom.movement"):
    def run(self, tx: Transaction) -> None:
        forget_moves(tx)
        order, early = order_of_play(tx), deploys_apart(tx)
        for player in () if early else present(tx):
            recount(tx, player)
        tx.then(*in_rounds([deployments(tx, player, early=early) for player in order]))
        tx.then(CallArmies(tuple(order)))


class CallArmies(Step, frozen=True, tag="custom.call_armies"):
    order: tuple[str, ...]

    def run(self, tx: Transaction) -> None:
        armies = list(in_rounds([armies_of(tx, player) for player in self.order]))
        armies = [army for army in armies if army.territory]
        for army in armies:
            tx.then(*speed_rolls(tx, [army]), Move(army.owner, army.id, tx.clock.phase))
        ids = tuple(army.id for army in armies)
        tx.then(March(ids), Unstack(), *map(Obey, ids), SettleMoves())


def _held_by(view: View, army: Army) -> str:
    """Why it takes no order at all, or ""."""
    if battle := battle_of(view, army):
        return f"it is committed to battle {battle.number}"
    if any(enemy.origin for enemy in enemies_in(view, army.owner, army.territory)):
        return "an enemy has marched in on it"
    return ""


class RollSpeed(Step, frozen=True, tag="custom.roll_speed"):
    """Once a turn. A speed with no dice in it is worked out afresh whenever it is needed."""

    army: str

    def run(self, tx: Transaction) -> None:
        army, dice = tx.find(Army, self.army), tx.cup.used
        if not army or army.speed[0] == tx.turn or _held_by(tx, army):
            return
        speed = rolled(tx, army_rules(tx).speed, scene_for(army), f"Speed of {whose(tx, army)}")
        if tx.cup.used > dice:
            report(tx, tx.update(army, speed=(tx.turn, speed)), f"rolled {speed} for speed")


def speed_rolls(view: View, armies: Iterable[Army]) -> list[RollSpeed]:
    is_fixed = isinstance(army_rules(view).speed, int)
    return [] if is_fixed else [RollSpeed(army.id) for army in armies]


def orders_for(view: View, army: Army) -> dict[str, Offer]:
    """The club's own, in place of a move."""
    return {offer.id: offer for offer in actions(view, scene_for(army), "instead_of_move")}


def _shortcuts(view: View, army: Army) -> list[Choice]:
    choices = [offer.choice for offer in orders_for(view, army).values()]
    if army_rules(view).support != "none":
        ban = banned(view, "support", scene_for(army))
        detail = "It stays, and joins a battle beside it unless it is attacked"
        choices.append(Choice(SUPPORT, "Support", detail, ban and f"Not allowed: {ban}."))
    return choices


class Move(Question, frozen=True, tag="custom.move"):
    army: str
    phase: str

    def ask(self, view: View) -> PickPath | None:
        army = view.find(Army, self.army)
        if not (army and army.territory) or _held_by(view, army):
            return None
        routes, ban = Routes(view, army), banned(view, "move", scene_for(army))
        stuck = ban and f"{ban}: it cannot move."
        best: Callable[[], dict[str, tuple[str, ...]]] = dict if stuck else routes.best
        return PickPath(
            title=f"Move {title(view, army)}",
            text=stuck or _rule(view, routes.speed),
            topic="Movement",
            about=NotesOnDemand(lambda: [army_note(view, army)]),
            territory=army.territory,
            origin=army.territory,
            survey=best,
            fault=lambda path: (stuck or routes.fault(path)) if path else "",
            why_not=explaining(view, lambda territory: stuck or routes.why_not(territory)),
            stay="Hold",
            shortcuts=_shortcuts(view, army),
            sample=lambda: next(
                (way for end, way in best().items() if _is_free(view, army, end)), ()
            ),
            confirm="Confirm move",
            preview=lambda answer: _consequences(view, routes, answer),
        )

    def why_skipped(self, view: View) -> str:
        army = view.find(Army, self.army)
        why = army and _held_by(view, army)
        return f"No move for {whose(view, army)}: {why}." if army and why else ""

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        army = tx.get(Army, self.army)
        if isinstance(answer, str) or not answer:
            army = tx.update(army, order=answer or HOLD)
        else:
            army = tx.update(army, order=MOVE, path=tuple(answer))
        if army.path and not moves_together(tx):
            tx.then(March((army.id,)))
        else:
            tx.log(
                EVERYONE,
                lambda: f"{tx.name(army.owner)}: {order_in_words(tx, army, answer)}.",
                player=army.owner,
                territory=army.territory,
            )

    def in_line(self, view: View) -> Note | None:
        army = view.find(Army, self.army)
        if not (army and army.territory) or _held_by(view, army):
            return None
        return Note(
            title(view, army), aside=view.map.labelled(army.territory), icon=army_rules(view).icon
        )


def order_in_words(view: View, army: Army, answer: Answer) -> str:
    name = title(view, army)
    if not answer:
        return f"{name} holds"
    if isinstance(answer, str):
        action = defined(view).actions.get(answer)
        return f"{name} is to {action.name.lower() if action else 'give support'}"
    attacks = enemies_in(view, army.owner, answer[-1])
    return f"{name} {'attacks' if attacks else 'moves to'} {view.map.labelled(answer[-1])}"


class Obey(Step, frozen=True, tag="custom.obey"):
    """An order in place of a move waits for the moves, since they may make it impossible."""

    army: str

    def run(self, tx: Transaction) -> None:
        army = tx.find(Army, self.army)
        if not (army and army.territory):
            return
        if army.order == HOLD:
            fire(tx, "army_holds", scene_for(army))
        elif army.order != MOVE and (offer := orders_for(tx, army).get(army.order)):
            if fault := offer.fault(army.territory).rstrip("."):
                report(tx, army, f"could not {offer.thing.name.lower()}. {fault}", news=True)
            else:
                offer.take(tx, army.territory)


def _is_free(view: View, army: Army, territory: str) -> bool:
    return not (owner(view, territory) or enemies_in(view, army.owner, territory))


@common_for(RuleData)
def _rule(view: View, speed: int) -> str:
    rule = f"Up to {count(speed, 'step')}"
    for edge in fast_ways(view).values():
        rule += f", or {speed + edge.speed} all by {edge.name.lower()}"
    together = said(view, " All <armies> move at once, when every order is known.")
    return f"{rule}.{together * moves_together(view)}"


def _consequences(view: View, routes: Routes, answer: Answer) -> Iterator[Note]:
    army = routes.army
    if isinstance(answer, str) and (offer := orders_for(view, army).get(answer)):
        yield from offer.notes(army.territory)
    path: Sequence[str] = () if isinstance(answer, str) else answer
    for start, end in routes.legs(path):
        if (over := routes.crossing(start, end)).test > 1:
            text = f"It enters {view.map.called(end)} on a D6 roll of {over.test}+, or else stops."
            yield Note(over.cause, text, icon="dice-multiple", tone="bad")
    if unknown := [view.map.called(each) for each in path[:-1] if is_unexplored(view, each)]:
        yield Note(f"Explores {listed(unknown)} on the way", icon="help-circle-outline")
    yield from _on_arrival(view, army, path[-1] if path else army.territory)
    if path:
        yield from PROSPECTS(view, path[-1])


def _on_arrival(view: View, army: Army, end: str) -> Iterator[Note]:
    player, holder, place = army.owner, owner(view, end), view.map.called(end)
    others = [each for each in standing_in(view, end) if each.id != army.id]
    there = parties(view, end, [*others, army])
    if len(there) > 1:
        battle = draft(view, end, there)
        enemies = [side for side in battle.sides if army not in there[side]]
        may_leave = moves_together(view) and all(there.values())
        text = f"At {place}{', unless they move off' * may_leave}."
        title = f"A battle with {listed(map(view.name, enemies))}"
        yield Note(title, text, player=enemies[0], territory=end, tone="battle")
        if battle.attacker == player and not battle.sides[2:]:
            yield from foresee(view, battle)
    elif army_rules(view).claims != "nothing" and is_open(view, player, end):
        if ban := barred(view, player, end):
            yield Note(f"Cannot take {place}", ban, icon="flag-off", tone="bad")
        else:
            loser = f" from {view.name(holder)}" if holder else ""
            text = "Once everyone has moved, unless an enemy arrives to fight for it."
            yield Note(f"Takes {place}{loser}", text, icon="flag", tone="good")
