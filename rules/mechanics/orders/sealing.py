"""The turn's sitting: it opens after attendance, and closes when all have sealed."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.orders.carrying import forget_orders
from forlorn.campaign.orders.kinds import PLANNERS
from forlorn.campaign.orders.records import Sitting, orders_of
from forlorn.campaign.orders.sitting import AwaitSeals, OpensOrders, yet_to_seal
from forlorn.campaign.prompts import Answer, Choice, Form, Several
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.ruleset import Option
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.forces import in_play
from forlorn.rules.mechanics.turns.hooks import TURN_ENDED
from forlorn.rules.mechanics.words import listed

SEALED: Final = "sealed"
IN_TURN: Final = "in_turn"
ORDERS_GIVEN: Final = Option(
    "orders",
    "Orders are",
    IN_TURN,
    {SEALED: "Sealed, then carried out together", IN_TURN: "Given in turn"},
)

module = Module(options=[ORDERS_GIVEN])


def are_sealed(view: View) -> bool:
    return view.rules.options[ORDERS_GIVEN.name](view) == SEALED


class CallOrders(OpensOrders, frozen=True, tag="orders.call"):
    """The option is read only here, so a turn ends in the way that it began."""

    def run(self, tx: Transaction) -> None:
        if are_sealed(tx):
            tx.put(Sitting(id="", audience=EVERYONE, turn=tx.turn))
            tx.then(AwaitSeals())
        elif sitting := tx.find(Sitting, ""):
            tx.delete(sitting)


class GoOn(Act, frozen=True, tag="orders.go_on"):
    def listing(self, view: View) -> Note:
        return Note("Go on without a latecomer")

    def ask(self, view: View) -> Form:
        waiting = yet_to_seal(view)
        choices = [Choice(player, view.name(player), player=player) for player in waiting]
        return Form(
            title="Go on without a latecomer",
            text="They hold, make no challenge, and follow their standing orders. "
            "Orders that they have not sealed are dropped, and rivals may still attack them.",
            topic="Orders",
            fields=[Several(key="late", label="Late", choices=choices, fewest=1, default=waiting)],
            confirm="Go on",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        late, sitting = answer["late"], tx.get(Sitting, "")
        tx.update(sitting, late=(*sitting.late, *late))
        for player in late:
            for order in orders_of(tx, player):
                tx.delete(order)
        text = f"The organiser went on without orders from {listed(map(tx.name, late))}."
        tx.log(EVERYONE, text, news_for=tuple(late))


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if yet_to_seal(view):
        yield GoOn(ORGANISER)


module.adds(PLANNERS)(in_play)
module.on(TURN_ENDED)(forget_orders)
