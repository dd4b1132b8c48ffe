"""The shopping, actions and gifts phases."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form, Number
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.goes import Go
from forlorn.rules.custom.blocks.income import money
from forlorn.rules.custom.blocks.spending.offers import (
    Offer,
    actions,
    for_sale,
    offer_form,
    picked,
    price_notes,
    short_of,
)
from forlorn.rules.custom.sentences.amounts import banned, worth
from forlorn.rules.custom.sentences.scene import Scene, defined, friends
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.turns.goes import MOST_GOES
from forlorn.rules.mechanics.words import listed


class Spend(Go, frozen=True, tag="custom.spend"):
    """Picks one offer."""

    def offers(self, view: View, *, ahead: bool = False) -> list[Offer]:
        raise NotImplementedError

    def prompt(self, view: View, *, ahead: bool) -> Form | None:
        offers = self.offers(view, ahead=ahead)
        purse = {id: view.total(self.actor, id) for each in offers for id in each.thing.price}
        has = f"You {'expect to ' * ahead}have {money(view, purse) or 'nothing to spend'}. "
        more = "Pick one at a time." if self.allowed(view) > 1 else "Pick one."
        title = f"{self.label} again" if self.number > 1 else self.label
        return offer_form(view, offers, title=title, text=f"{has * bool(purse)}{more}")

    def menu(self, view: View) -> list[str]:
        return [offer.on_a_menu for offer in self.offers(view, ahead=True)]

    def summary(self, view: View, answer: Answer) -> str:
        offer, site = picked(self.offers(view), answer)
        return f"{self.label}: {offer.in_words(site) if offer else 'nothing'}"

    def carry_out(self, tx: Transaction, answer: Answer) -> bool:
        offer, site = picked(self.offers(tx), answer)
        if offer:
            offer.take(tx, site)
        return offer is not None

    def assume(self, tx: Transaction, answer: Answer) -> bool:
        offer, site = picked(self.offers(tx), answer)
        if offer:
            offer.assume(tx, site)
        return offer is not None


class Buy(Spend, frozen=True, tag="custom.buy"):
    does, word, label, icon = "shopping", "buy", "Buy", "cart-outline"
    topic = "Buying"

    def allowed(self, view: View) -> int:
        return defined(view).economy.purchases or MOST_GOES

    def offers(self, view: View, *, ahead: bool = False) -> list[Offer]:
        return for_sale(view, self.scene, ahead=ahead)


class TakeAction(Spend, frozen=True, tag="custom.act"):
    does, word, label, icon = "actions", "act", "Act", "gesture-tap"
    topic = "Actions"

    def allowed(self, view: View) -> int:
        return worth(view, defined(view).economy.actions, self.scene)

    def offers(self, view: View, *, ahead: bool = False) -> list[Offer]:
        return actions(view, self.scene, "in_its_phase", ahead=ahead)


class Give(Go, frozen=True, tag="custom.give"):
    does, word, label, icon = "gifts", "give", "Make gifts", "gift-outline"
    topic = "Gifts"

    def prompt(self, view: View, *, ahead: bool) -> Form | None:
        definition, giver = defined(view), self.actor
        others = friends(view, giver) if definition.teams.gifts == "allies" else remaining(view)
        fields = [
            Number(key=f"{other}_{id}", label=currency.name, group=view.name(other), high=most)
            for other in remaining(view)
            if other != giver and other in others
            for id, currency in definition.currencies.items()
            if not banned(view, "gain", Scene(other), id)
            and (most := min(view.total(giver, id), currency.gift_limit)) > 0
        ]

        def preview(answer: Answer) -> Iterator[Note]:
            yield Note(self.summary(view, answer), icon=self.icon)
            yield from price_notes(view, giver, _in_all(answer))

        if not fields:
            return None
        return Form(
            title=self.label,
            text="Nobody has to give anything.",
            fields=fields,
            fault=lambda answer: short_of(view, giver, _in_all(answer)),
            preview=preview,
        )

    def summary(self, view: View, answer: Answer) -> str:
        gifts = (f"{money(view, gift)} to {view.name(to)}" for to, gift in _gifts(answer).items())
        return f"Give {listed(gifts) or 'nothing'}"

    def carry_out(self, tx: Transaction, answer: Answer) -> bool:
        for to, gift in _gifts(answer).items():
            text = f"{tx.name(self.actor)} gave {money(tx, gift)} to {tx.name(to)}."
            tx.log(EVERYONE, text, player=self.actor, news_for=(to,))
        return self.assume(tx, answer)

    def assume(self, tx: Transaction, answer: Answer) -> bool:
        for to, gift in _gifts(answer).items():
            for id, amount in gift.items():
                tx.award(self.actor, id, -amount, "gift", f"Given to {tx.name(to)}")
                tx.award(to, id, amount, "gift", f"A gift from {tx.name(self.actor)}")
        return True


def _gifts(answer: Answer) -> dict[str, dict[str, int]]:
    gifts: dict[str, dict[str, int]] = {}
    for key, amount in answer.items():
        if amount:
            to, currency = key.split("_", 1)
            gifts.setdefault(to, {})[currency] = amount
    return gifts


def _in_all(answer: Answer) -> dict[str, int]:
    gifts = _gifts(answer).values()
    return {id: sum(each.get(id, 0) for each in gifts) for gift in gifts for id in gift}
