"""Expansion as an order."""

from collections.abc import Iterator

from forlorn.campaign.orders.kinds import Ordering, Policy, StandingOrder, ordered, plainest
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.expansion.expanding import SPACEPORT_FLAG, Expand
from forlorn.rules.mechanics.expansion.hooks import FREE_PASSAGE
from forlorn.rules.mechanics.territory.control import Flag


class Expansion(Ordering[Expand]):
    question, phase, icon = Expand, "expansion", "flag"

    def due(self, public: View, player: str) -> Iterator[Expand]:
        steps = [Expand(player)]
        if SPACEPORT_FLAG(public) == "extra" and FREE_PASSAGE(public, player):
            steps.append(Expand(player, extra=True))
        return (step for step in steps if step.ask(public))

    def foreseen(self, public: View, player: str) -> Iterator[Expand]:
        yield Expand(player)

    def word(self, view: View, step: Expand) -> str:
        return "spaceport" if step.extra else "expand"

    def summary(self, view: View, step: Expand, answer: Answer) -> str:
        return f"Expand to {view.map.labelled(answer)}" if answer else "Do not expand"

    def assume(self, tx: Transaction, step: Expand, answer: Answer) -> None:
        if answer:
            tx.put(Flag(id=answer, audience=EVERYONE, owner=step.actor, since=tx.turn))


module = ordered(
    Expansion(),
    StandingOrder(
        "expand",
        "Expansion, where my order fails",
        (Expand,),
        (Policy("best", "Take the best free ground"), Policy("pass", "Pass", plainest)),
    ),
)
