"""Correcting a total, with the difference in its ledger."""

from collections.abc import Iterator

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Form, Number, Select
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.corrections.correction import Correction, player_field
from forlorn.rules.mechanics.corrections.hooks import DERIVED_TOTALS
from forlorn.rules.mechanics.display.hooks import CURRENCY_NAMES

module = Module()


def _currencies(view: View) -> list[str]:
    return [each for each in view.rules.currencies if each not in DERIVED_TOTALS(view)]


def _unit(view: View, currency: str) -> str:
    return next((unit for id, _, unit in CURRENCY_NAMES(view) if id == currency), currency.upper())


class SetTotal(Correction, frozen=True, tag="desk.total"):
    noun = "A total"

    def form(self, view: View) -> Form:
        currencies = [Choice(each, _unit(view, each)) for each in _currencies(view)]
        same = view.total(view.players[0].id, currencies[0].id)
        return Form(
            title="Correct a total",
            text="The difference goes in their ledger.",
            fields=[
                player_field(view),
                Select(key="currency", label="Total", choices=currencies, default=currencies[0].id),
                Number(key="amount", label="It should be", high=99_999, default=None, sample=same),
            ],
        )

    def standing(self, view: View, answer: Answer) -> dict[str, Answer]:
        return {"amount": view.total(answer["player"], answer["currency"])}

    def effect(self, view: View, answer: Answer) -> str:
        player, currency = answer["player"], answer["currency"]
        had = f"{view.total(player, currency):,} {_unit(view, currency)}"
        return f"{view.name(player)} had {had}, and now has {answer['amount']:,}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        player, currency = answer["player"], answer["currency"]
        difference = answer["amount"] - tx.total(player, currency)
        tx.award(player, currency, difference, "correction", f"Correction: {answer['reason']}")


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished and _currencies(view):
        yield SetTotal(ORGANISER)
