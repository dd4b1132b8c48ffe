"""Deployments and moves as sealed orders, and standing orders for what follows from them."""

from collections.abc import Iterator
from typing import Any

from forlorn.campaign.modules import Module
from forlorn.campaign.orders.kinds import (
    ORDERINGS,
    STANDING_ORDERS,
    Ordering,
    Policy,
    StandingOrder,
)
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import RuleData
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common_for
from forlorn.rules.custom.blocks.armies.aftermath import Retreat
from forlorn.rules.custom.blocks.armies.army import (
    Army,
    armies_of,
    army_rules,
    put_in,
    title,
)
from forlorn.rules.custom.blocks.armies.meeting import PickFighter, Support
from forlorn.rules.custom.blocks.armies.moving import (
    Move,
    deploys_apart,
    forget_moves,
    moves_together,
    order_in_words,
    speed_rolls,
)
from forlorn.rules.custom.blocks.armies.mustering import Deploy, deployments, recount
from forlorn.rules.custom.blocks.armies.parts import PickArmy
from forlorn.rules.custom.schema.calendar import Stage
from forlorn.rules.custom.sentences.scene import defined, in_season, said
from forlorn.rules.mechanics.orders.sealing import are_sealed
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.turns.hooks import TURN_BEGAN

module = Module()


@common_for(RuleData)
def _stages(view: View, does: str) -> list[Stage]:
    definition = defined(view)
    return [s for s in definition.calendar.phases if s.does == does and definition.armies]


def _army(view: View, id: str) -> Army:
    """It may have been destroyed since it was given its order."""
    player, _, number = id.rpartition("/")
    return view.find(Army, id) or Army(id=id, audience=(), owner=player, number=int(number))


def _assume_deployed(tx: Transaction, player: str, *, early: bool) -> None:
    """Where no order says otherwise, an army deploys as suggested."""
    for step in deployments(tx, player, early=early):
        if prompt := step.ask(tx):
            put_in(tx, tx.get(Army, step.army), str(prompt.example()))


class Deployments(Ordering[Deploy]):
    question, icon = Deploy, "map-marker-plus"

    def __init__(self, stage: Stage) -> None:
        self.stage, self.phase = stage, stage.key

    def due(self, public: View, player: str) -> list[Deploy]:
        return deployments(public, player) if in_season(public, self.stage.seasons) else []

    def word(self, view: View, step: Deploy) -> str:
        return f"deploy{_army(view, step.army).number}"

    def summary(self, view: View, step: Deploy, answer: Answer) -> str:
        return f"{title(view, _army(view, step.army))} deploys at {view.map.labelled(answer)}"

    def before(self, tx: Transaction, player: str) -> None:
        if in_season(tx, self.stage.seasons):
            recount(tx, player)

    def assume(self, tx: Transaction, step: Deploy, answer: Answer) -> None:
        put_in(tx, tx.get(Army, step.army), answer)

    def after(self, tx: Transaction, player: str) -> None:
        if in_season(tx, self.stage.seasons):
            _assume_deployed(tx, player, early=False)


class Moves(Ordering[Move]):
    question, icon, place = Move, "arrow-right-bold", 1

    def __init__(self, stage: Stage) -> None:
        self.stage, self.phase = stage, stage.key

    def due(self, public: View, player: str) -> list[Move]:
        armies = armies_of(public, player) if in_season(public, self.stage.seasons) else ()
        return [Move(player, army.id, self.phase) for army in armies]

    def word(self, view: View, step: Move) -> str:
        """As in "move2", and in a turn's later movement phase, "forced_march2"."""
        first = step.phase == _stages(view, "movement")[0].key
        return f"{'move' if first else step.phase}{_army(view, step.army).number}"

    def summary(self, view: View, step: Move, answer: Answer) -> str:
        return order_in_words(view, _army(view, step.army), answer)

    def menu(self, view: View, step: Move) -> Iterator[str]:
        """An army that is in a battle today may be free to do these by then."""
        every = defined(view).actions.values()
        yield from (action.name.lower() for action in every if action.taken == "instead_of_move")
        if army_rules(view).support != "none":
            yield "support"

    def lesser(self, view: View, step: Move, answer: Answer) -> Iterator[Answer]:
        for steps in range(len(answer) - 1 if isinstance(answer, list) else 0, 0, -1):
            yield answer[:steps]

    def before(self, tx: Transaction, player: str) -> None:
        forget_moves(tx)
        _assume_deployed(tx, player, early=True)

    def assume(self, tx: Transaction, step: Move, answer: Answer) -> None:
        if answer and isinstance(answer, list):
            army = tx.update(tx.get(Army, step.army), path=tuple(answer))
            if not moves_together(tx):
                tx.update(put_in(tx, army, answer[-1]), path=())

    def after(self, tx: Transaction, player: str) -> None:
        for army in armies_of(tx, player):
            if army.path:
                tx.update(put_in(tx, army, army.path[-1]), path=())


@module.adds(ORDERINGS)
def _orderings(view: View) -> Iterator[Ordering[Any]]:
    yield from map(
        Deployments, _stages(view, "deployment" if deploys_apart(view) else "movement")[:1]
    )
    yield from map(Moves, _stages(view, "movement"))


@module.adds(STANDING_ORDERS)
def _standing_orders(view: View) -> Iterator[StandingOrder]:
    if not defined(view).armies:
        return
    safest = Policy("safest", "Fall back to the safest ground")
    yield StandingOrder("retreat", "Retreats", (Retreat,), (safest,))
    pick = Policy("first", said(view, "Choose the <army> for me"))
    yield StandingOrder("pick", said(view, "Which <army>"), (PickFighter, PickArmy), (pick,))
    if army_rules(view).support != "none":
        mine = Policy("mine", "My own battle before an ally’s")
        yield StandingOrder("support", "Which battle to support", (Support,), (mine,))


@module.on(TURN_BEGAN)
def _roll_speeds_ahead(tx: Transaction) -> None:
    """Sealed orders are written before the movement phase, and need to know how far is legal."""
    if are_sealed(tx) and any(in_season(tx, stage.seasons) for stage in _stages(tx, "movement")):
        tx.then(*speed_rolls(tx, (army for p in remaining(tx) for army in armies_of(tx, p))))
