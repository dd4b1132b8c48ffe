"""Supply as an order, with the turn's income assumed; and a late joiner's deployment."""

from collections.abc import Iterator

from forlorn.campaign.orders.kinds import Ordering, Policy, StandingOrder, ordered, plainest
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.deployment import BY_ROSTER, Deploy
from forlorn.rules.mechanics.armies.forces import (
    Command,
    LandingCraft,
    Strength,
    detachments_of,
    force_word,
)
from forlorn.rules.mechanics.economy.hooks import PURCHASES
from forlorn.rules.mechanics.economy.income import income
from forlorn.rules.mechanics.economy.supply import Descend, Land, MakeLandfall, Resupply
from forlorn.rules.mechanics.territory.control import Flag, flags_of
from forlorn.rules.mechanics.words import listed


class Landfall(Ordering[MakeLandfall]):
    question, phase, icon = MakeLandfall, "supply", "airplane-landing"

    def due(self, public: View, player: str) -> Iterator[MakeLandfall]:
        if not flags_of(public, player):
            yield MakeLandfall(player)

    def word(self, view: View, step: MakeLandfall) -> str:
        return "landfall"

    def summary(self, view: View, step: MakeLandfall, answer: Answer) -> str:
        return f"Make landfall at {view.map.labelled(answer)}"

    def before(self, tx: Transaction, player: str) -> None:
        tx.award(player, "rp", sum(amount for amount, _, _ in income(tx, player)), "", "")

    def assume(self, tx: Transaction, step: MakeLandfall, answer: Answer) -> None:
        tx.put(LandingCraft(id=step.actor, audience=EVERYONE, territory=answer))
        tx.put(Flag(id=answer, audience=EVERYONE, owner=step.actor, since=tx.turn))

    def after(self, tx: Transaction, player: str) -> None:
        for each in detachments_of(tx, player):
            Descend(each.id).run(tx)


class Deployment(Ordering[Deploy]):
    question, phase, place, icon, personal = Deploy, "supply", 1, "tank", True

    def due(self, public: View, player: str) -> Iterator[Deploy]:
        if flags_of(public, player) and not public.find(Command, player):
            yield Deploy(player)

    def word(self, view: View, step: Deploy) -> str:
        return "deploy"

    def summary(self, view: View, step: Deploy, answer: Answer) -> str:
        return "Deploy from a roster" if answer["army"] == BY_ROSTER else "Deploy by points"

    def assume(self, tx: Transaction, step: Deploy, answer: Answer) -> None:
        step.resolve(tx, answer)


class Supply(Ordering[Resupply]):
    question, phase, place, icon = Resupply, "supply", 2, "airplane"

    def due(self, public: View, player: str) -> Iterator[Resupply]:
        if flags_of(public, player) and public.find(Command, player):
            yield Resupply(player)

    def word(self, view: View, step: Resupply) -> str:
        return "supply"

    def foreseen_numbers(self, view: View, step: Resupply) -> Iterator[str]:
        for each in detachments_of(view, step.actor):  # its battle may not have been fought yet
            if not view.get(Strength, each.id).units:
                yield f"reinforce {force_word(view, each)}"

    def summary(self, view: View, step: Resupply, answer: Answer) -> str:
        bought = listed(what for _, what in PURCHASES(view, step.actor, answer))
        return f"Supply from {view.map.labelled(answer['craft'])}: {bought or 'nothing bought'}"

    def assume(self, tx: Transaction, step: Resupply, answer: Answer) -> None:
        step.resolve(tx, answer)
        for landing in tx.next_steps:
            if isinstance(landing, Land):
                landing.run(tx)


module = ordered(
    Landfall(),
    Deployment(),
    Supply(),
    StandingOrder(
        "supply",
        "Supply, where I give no order",
        (Resupply, MakeLandfall),
        (Policy("repair", "Make good my losses"), Policy("save", "Save my RP", plainest)),
    ),
)
