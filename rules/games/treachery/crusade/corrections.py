"""The organiser's corrections to an Order of Battle and its cards."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Form, Grid, GridRow, Number, Select, Text
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.crusade.cards import CARDS, KEYWORDS, Force, force_of, names_of
from forlorn.rules.games.treachery.crusade.crusade_rules import CRUSADE_RULES
from forlorn.rules.games.treachery.crusade.orders import new_order, order_field
from forlorn.rules.mechanics.units.corrections import ArmyCorrection, ServiceCorrection
from forlorn.rules.mechanics.units.roster import units_of
from forlorn.rules.mechanics.units.service import Honour, Service, service_of
from forlorn.rules.mechanics.words import listed

# Each box's key, label and field.
_TALLIES: Final = (
    ("played", "Played", "played"),
    ("survived", "Survived", "survived"),
    ("kills", "Kills", "kills"),
    ("experience", "XP", "xp"),
)
_NONE: Final = "none"

module = Module()


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if CARDS(view) == "on" and not view.clock.finished:
        players = [force.id for force in view.all(Force)]
        yield from (SetOrder(ORGANISER, player) for player in players)
        yield from (SetCards(ORGANISER, player) for player in players if units_of(view, player))


class SetOrder(ArmyCorrection, frozen=True, tag="crusade.set_order"):
    noun = "The Order of Battle"

    def form(self, view: View) -> Form:
        fought = force_of(view, self.player).battles
        tally = Number(key="battles", label="Battle tally", high=max(999, fought), default=fought)
        return Form(
            title=self.what(view),
            fields=[order_field(view, self.player), tally],
            preview=lambda answer: new_order(view, self.player, answer).foresee(view),
        )

    def effect(self, view: View, answer: Answer) -> str:
        return f"{self.what(view)} is changed, with a battle tally of {answer['battles']}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        tx.update(force_of(tx, self.player), battles=answer["battles"])
        new_order(tx, self.player, answer).hand_in(tx)


class SetCards(ServiceCorrection, frozen=True, tag="crusade.set_cards"):
    noun = "The Crusade cards"

    def form(self, view: View) -> Form:
        rows = [
            _row(unit, name, service_of(view, self.player, unit))
            for unit, name in names_of(view, self.player).items()
        ]
        return Form(
            title=self.what(view),
            text="Separate a unit's Battle Honours with semicolons.",
            fields=[Grid(key="cards", label="Cards", rows=rows)],
            fault=lambda answer: next(self._faults(view, answer), ""),
        )

    def _faults(self, view: View, answer: Answer) -> Iterator[str]:
        names, most = names_of(view, self.player), CRUSADE_RULES(view).experience.most_honours
        for unit, card in self.changes(view, answer).items():
            if card.survived > card.played:
                yield f"{names[unit]} cannot have survived more battles than it has played."
            if len(card.honours) > max(most, len(service_of(view, self.player, unit).honours)):
                yield f"{names[unit]} can have at most {most} Battle Honours."

    def effect(self, view: View, answer: Answer) -> str:
        names = names_of(view, self.player)
        changed = listed(names[unit] for unit in self.changes(view, answer)) or "none"
        return f"{self.what(view)} are changed: {changed}."

    def changes(self, view: View, answer: Answer) -> dict[str, Service]:
        before = {unit: service_of(view, self.player, unit) for unit in answer["cards"]}
        after = {unit: _card(view, before[unit], row) for unit, row in answer["cards"].items()}
        return {unit: card for unit, card in after.items() if card != before[unit]}


def _honours(card: Service) -> str:
    return "; ".join(card.titles)


def _row(unit: str, name: str, card: Service) -> GridRow:
    keywords = [Choice(_NONE, "None"), *(Choice(each, each) for each in KEYWORDS)]
    cells = [
        *(
            Number(key=key, label=label, high=max(999, value), default=value)
            for key, label, field in _TALLIES
            for value in [getattr(card, field)]
        ),
        Select(key="keyword", label="Keyword", choices=keywords, default=card.keyword or _NONE),
        Text(key="honours", label="Battle Honours", longest=1000, default=_honours(card)),
    ]
    return GridRow(id=unit, label=name, cells=cells)


def _card(view: View, before: Service, row: Answer) -> Service:
    rules = CRUSADE_RULES(view).honours
    known = {
        honour.title.casefold(): honour
        for honour in (
            *(Honour(each.title, each.text) for each in rules.traits),
            *(Honour(each.title, each.text, relic=True) for each in rules.relics),
            *before.honours,
        )
    }
    titles = filter(None, map(str.strip, row["honours"].split(";")))
    honours = tuple(known.get(title.casefold(), Honour(title)) for title in titles)
    return replace(
        before,
        **{field: row[key] for key, _, field in _TALLIES},
        keyword="" if row["keyword"] == _NONE else row["keyword"],
        honours=before.honours if row["honours"] == _honours(before) else honours,
    )
