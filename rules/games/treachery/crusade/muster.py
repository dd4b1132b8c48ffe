"""Mustering an army from an Order of Battle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import (
    Allocation,
    Answer,
    Bin,
    Choice,
    Field,
    Form,
    Item,
    Placed,
    Select,
    Tally,
)
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import Army, Fielded, TableTerms, size_of, tables
from forlorn.rules.games.treachery.crusade.cards import (
    CARDS,
    KEYWORDS,
    keyword_choices,
    names_of,
    power_of,
    rank_of,
)
from forlorn.rules.games.treachery.crusade.honours import give_keyword
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.league.limit import excess, limit_in
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.units.roster import HQ, Unit, units_of
from forlorn.rules.mechanics.units.service import service_of
from forlorn.rules.mechanics.words import count

_ARMY: Final = "army"
_NONE: Final = "none"


class CallMusters(Step, frozen=True, tag="crusade.call_musters"):
    def run(self, tx: Transaction) -> None:
        if CARDS(tx) == "on":
            tx.then(*(Muster(each, table.id) for table in tables(tx) for each in table.sides))


def _can_lead(unit: Unit) -> bool:
    return not unit.role.casefold().startswith("fortification")


def _excess(view: View, units: Iterable[Unit]) -> int:
    return excess(view, sum(unit.points for unit in units), view.turn)


def _within(view: View, power: int) -> str:
    points = limit_in(view, view.turn)
    return f"{power} Power and {points:,} pts" if points else f"{power} Power"


def _first_to_fit(view: View, units: Sequence[Unit], power: int) -> list[Unit]:
    """The likeliest Warlord first. None at all, if no Warlord fits."""
    chosen: list[Unit] = []
    for unit in sorted(units, key=lambda unit: (unit.role != HQ, not _can_lead(unit))):
        if power_of(view, unit) <= power and not _excess(view, [*chosen, unit]):
            chosen.append(unit)
            power -= power_of(view, unit)
    return chosen if chosen and _can_lead(chosen[0]) else []


class Muster(Question, frozen=True, tag="crusade.muster"):
    table: str

    def in_line(self, view: View) -> Note | None:
        return Note("Muster an army", icon="flag-variant") if units_of(view, self.actor) else None

    def why_skipped(self, view: View) -> str:
        if not units_of(view, self.actor) or self.actor not in present(view):
            return ""
        room = _within(view, size_of(view, view.get(Battle, self.table)).power)
        return f"{view.name(self.actor)} musters on paper: no Warlord of theirs fits in {room}."

    def ask(self, view: View) -> Form | None:
        size = size_of(view, view.get(Battle, self.table))
        usual = _first_to_fit(view, units_of(view, self.actor), size.power)
        if not usual or self.actor not in present(view):
            return None

        def fault(answer: Answer) -> str:
            for key in ("warlord", "unit"):
                if key in answer and answer[key] not in answer["units"][_ARMY]:
                    return f"{names_of(view, self.actor)[answer[key]]} is not in this army."
            return ""

        return Form(
            title="Muster your army",
            text=(
                f"{size.title}: up to {_within(view, size.power)}. Your Warlord is the CHARACTER "
                "with the highest Leadership, if you have one."
            ),
            topic="Mustering",
            fields=[self._units(view, usual, size.power), *self._choices(view, usual[0])],
            fault=fault,
            confirm="Muster",
        )

    def _units(self, view: View, usual: Sequence[Unit], limit: int) -> Allocation:
        names = names_of(view, self.actor)

        def judge(placed: Placed, _: Mapping[str, Answer]) -> dict[str, Tally]:
            army = self._army(view, placed[_ARMY])
            faults = (f"It is over {limit} Power.",) if army.power > limit else ()
            taken = (unit for unit in units_of(view, self.actor) if unit.id in placed[_ARMY])
            if over := _excess(view, taken):
                faults = (f"It is {over:,} pts over the points limit.",)
            points = count(army.crusade_points, "Crusade point")
            return {_ARMY: Tally(f"{army.power} of {limit} Power, {points}", faults)}

        def item(unit: Unit) -> Item:
            card = service_of(view, self.actor, unit.id)
            facts = (f"{power_of(view, unit)} Power", rank_of(view, card), card.keyword)
            return Item(unit.id, names[unit.id], ", ".join(filter(None, facts)), unit.points)

        return Allocation(
            key="units",
            label="Units",
            items=[item(unit) for unit in units_of(view, self.actor)],
            bins=[Bin(_ARMY, "Army")],
            default={_ARMY: [unit.id for unit in usual]},
            judge=judge,
        )

    def _choices(self, view: View, warlord: Unit) -> Iterator[Field]:
        names, never = names_of(view, self.actor), "A Fortification cannot be the Warlord."
        leaders = [
            Choice(unit.id, names[unit.id], blocked="" if _can_lead(unit) else never)
            for unit in units_of(view, self.actor)
        ]
        yield Select(key="warlord", label="Warlord", choices=leaders, default=warlord.id)
        plain = keyword_choices(view, self.actor)
        if not all(choice.blocked for choice in plain):
            keywords = [Choice(_NONE, "Not this time"), *(Choice(each, each) for each in KEYWORDS)]
            label = "One unit may become, for good"
            yield Select(key="keyword", label=label, choices=keywords, default=_NONE)
            yield Select(key="unit", label="Which unit", choices=plain, when=("keyword", KEYWORDS))

    def _army(self, view: View, chosen: Sequence[str], warlord: str = "") -> Army:
        names = names_of(view, self.actor)
        units = [unit for unit in units_of(view, self.actor) if unit.id in chosen]
        return Army(
            tuple(Fielded(unit.id, names[unit.id], power_of(view, unit)) for unit in units),
            names.get(warlord, ""),
            sum(len(service_of(view, self.actor, unit.id).honours) for unit in units),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        terms = tx.get(TableTerms, self.table)
        army = self._army(tx, answer["units"][_ARMY], answer["warlord"])
        tx.update(terms, armies={**terms.armies, self.actor: army})
        text = f"{tx.name(self.actor)} mustered {army.power} Power, led by {army.warlord}."
        tx.log(EVERYONE, text, player=self.actor)
        if "unit" in answer:
            give_keyword(tx, self.actor, answer["unit"], answer["keyword"])
