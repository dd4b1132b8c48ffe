"""A new list takes the place of an old one, and its units keep what they have earned."""

import re
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product
from typing import Final, Self

from msgspec.structs import replace

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Rows, Select
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.units.roster import MOST_UNITS, Roster, Unit, labels, units_of
from forlorn.rules.mechanics.units.roster_field import units_from
from forlorn.rules.mechanics.units.service import (
    Service,
    retire,
    service_of,
    services_of,
)
from forlorn.rules.mechanics.words import listed

# A unit's id never has a space in it.
STAYS, LEAVES = "it stays", "it leaves"

Likeness = Callable[[Unit, Unit], bool]


def _words(unit: Unit) -> list[str]:
    return re.findall(r"\w+", unit.name.casefold())


def _same_name(old: Unit, new: Unit) -> bool:
    return (_words(old) or old.name) == (_words(new) or new.name)


def _same_size(old: Unit, new: Unit) -> bool:
    return (old.models, old.points) == (new.models, new.points)


_GUESSES: Final[Sequence[Likeness]] = (
    lambda old, new: not set(_words(old)).isdisjoint(_words(new)),
    lambda old, new: (old.role, old.models, old.vehicle) == (new.role, new.models, new.vehicle),
)


def _pairs(old: Sequence[Unit], new: Sequence[Unit], tests: Sequence[Likeness]) -> dict[str, str]:
    """Old ids to new. Each test takes what those before it left, the closest units first."""

    def distance(pair: tuple[Unit, Unit]) -> tuple[int, int, int]:
        a, b = pair
        return abs(a.models - b.models), abs(a.points - b.points), -len({*_words(a)} & {*_words(b)})

    pairs: dict[str, str] = {}
    for alike in tests:
        for a, b in sorted((pair for pair in product(old, new) if alike(*pair)), key=distance):
            if a.id not in pairs and b.id not in pairs.values():
                pairs[a.id] = b.id
    return pairs


def _without(units: Sequence[Unit], others: Sequence[Unit]) -> list[Unit]:
    ids = {unit.id for unit in others}
    return [unit for unit in units if unit.id not in ids]


def _succeeding(units: Sequence[Unit], pairs: dict[str, str]) -> tuple[Unit, ...]:
    former = {new: old for old, new in pairs.items()}
    return tuple(replace(unit, id=former.get(unit.id, unit.id)) for unit in units)


def is_imported(rows: Rows) -> bool:
    """As against a table that was edited, whose rows say which units they are."""
    return not any("id" in row for row in rows)


def matched(old: Sequence[Unit], rows: Rows, retired: Collection[str] = ()) -> tuple[Unit, ...]:
    """The rows' units, each with the id of the old unit that it is, if any.

    That goes by name and then, in an imported list, by models and points.
    """
    if all("id" in row for row in rows):
        return units_from(rows, retired)
    units = units_from(rows, {*retired, *(unit.id for unit in old)})
    unknown = [unit for unit, row in zip(units, rows, strict=True) if "id" not in row]
    tests = (_same_name, _same_size) if is_imported(rows) else (_same_name,)
    return _succeeding(units, _pairs(_without(old, units), unknown, tests))


class NewList(Question, frozen=True):
    """Its actor's list, on its way in. It is a question only if a unit would lose something."""

    before: tuple[Unit, ...]
    units: tuple[Unit, ...]
    imported: bool

    def services(self, view: View) -> dict[str, Service]:
        return services_of(view, self.actor)

    def holders(self, view: View, unit: str) -> list[str]:
        """Whoever holds the service of that unit, or of a copy of it."""
        return [self.actor]

    def at_stake(self, view: View, unit: str, service: Service) -> str:
        """What that unit has to lose, if anything."""
        return f"{service.xp} XP" if service.xp else ""

    @abstractmethod
    def put(self, tx: Transaction, units: tuple[Unit, ...]) -> None:
        """Make these the player's roster."""

    def store(self, tx: Transaction, units: tuple[Unit, ...]) -> None:
        """As `put`, for a change to one unit, which is logged already."""
        tx.update(tx.get(Roster, self.actor), units=units)

    def fault(self, view: View) -> str:
        """Why such a change cannot be made."""
        return ""

    @classmethod
    def of(cls, view: View, player: str, rows: Rows, retired: Collection[str] = ()) -> Self:
        before = units_of(view, player)
        return cls(player, before, matched(before, rows, retired), is_imported(rows))

    @property
    def subject(self) -> str:
        return ""

    def foresee(self, view: View) -> Iterator[Note]:
        """For the preview of the form that hands the list in."""
        kept, lost = self._kept_and_lost(view, self.units)
        if kept:
            yield Note("Kept", listed(kept), icon="check", tone="good")
        if lost and self.imported:
            yield Note("Next you say what becomes of", listed(lost), icon="help-circle-outline")
        elif lost:
            yield Note("Lost", listed(lost), icon="account-remove", tone="bad")

    def hand_in(self, tx: Transaction) -> None:
        if self.imported and self._missing(tx):
            tx.then(self)
        else:
            self._take(tx, self.units)

    def in_line(self, view: View) -> Note:
        return Note("Match a new list")

    def ask(self, view: View) -> Form | None:
        # A later list may have overtaken this one.
        if units_of(view, self.actor) != self.before or not (missing := self._missing(view)):
            return None
        earned, was, now = self._earned(view), labels(self.before), labels(self.units)
        fresh = _without(self.units, self.before)
        guesses, room = _pairs(missing, fresh, _GUESSES), MOST_UNITS - len(self.units)
        full = "" if len(missing) <= room else "The list has no room for it."
        choices = [
            *(Choice(unit.id, f"It is {now[unit.id]}", f"{unit.points:,} pts") for unit in fresh),
            Choice(STAYS, "Keep it on the list", blocked=full),
            Choice(LEAVES, "It leaves", "It retires, with what it has earned"),
        ]

        def fault(answer: Answer) -> str:
            chosen = [id for id in answer.values() if id in now]
            twice = [now[id] for id in chosen if chosen.count(id) > 1]
            return f"Only one unit can have become {twice[0]}." if twice else ""

        return Form(
            title="Match your new list",
            text="These units are not on it under their old names. Say what has become of each.",
            fields=[
                Select(
                    key=unit.id,
                    label=f"{was[unit.id]} ({earned[unit.id]})",
                    choices=choices,
                    default=guesses.get(unit.id, LEAVES if full else STAYS),
                )
                for unit in missing
            ],
            fault=fault,
            confirm="Keep this list",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        staying = (unit for unit in self.before if answer.get(unit.id) == STAYS)
        self._take(tx, (*_succeeding(self.units, answer), *staying))

    def _earned(self, view: View) -> dict[str, str]:
        services = self.services(view)
        stakes = {
            u.id: self.at_stake(view, u.id, services.get(u.id, Service())) for u in self.before
        }
        return {id: words for id, words in stakes.items() if words}

    def _missing(self, view: View) -> list[Unit]:
        earned = self._earned(view)
        return [unit for unit in _without(self.before, self.units) if unit.id in earned]

    def _kept_and_lost(self, view: View, units: Sequence[Unit]) -> tuple[list[str], list[str]]:
        """What is kept, and what is lost. An edit names only the units that it takes away."""
        if not (self.imported or _without(self.before, units)):
            return [], []
        earned, was, now = self._earned(view), labels(self.before), labels(units)
        kept, lost = [], []
        for id in filter(earned.__contains__, was):
            if id not in now:
                lost.append(f"{was[id]} ({earned[id]})")
            elif self.imported:
                formerly = f"was {was[id]}; " if was[id] != now[id] else ""
                kept.append(f"{now[id]} ({formerly}{earned[id]})")
        return kept, lost

    def _take(self, tx: Transaction, units: tuple[Unit, ...]) -> None:
        outcomes = self._kept_and_lost(tx, units)
        for unit in _without(self.before, units):
            for holder in self.holders(tx, unit.id):
                if service_of(tx, holder, unit.id) != Service():
                    retire(tx, holder, unit)
        self.put(tx, units)
        audience = (self.actor,) if self.private else EVERYONE
        for verb, which in zip(("kept", "lost"), outcomes, strict=True):
            if which:
                text = f"With the new list, {tx.name(self.actor)} {verb} {listed(which)}."
                tx.log(audience, text, player=self.actor)
