"""One unit is renamed, edited or retired, and keeps its history.

A name is its player's to change. Anything that bears on points is a correction.
"""

from collections.abc import Iterator
from itertools import starmap
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.asking import line_of
from forlorn.campaign.errands import ERRANDS, Errand
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select
from forlorn.campaign.records import ORGANISER, only
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.units.hooks import LIST_KEEPERS
from forlorn.rules.mechanics.units.replacing import NewList
from forlorn.rules.mechanics.units.roster import Roster, Unit, describe, labels, units_of
from forlorn.rules.mechanics.units.roster_field import COLUMNS, rows_of, units_from
from forlorn.rules.mechanics.units.service import retire
from forlorn.rules.mechanics.words import capitalised

_NO_UNIT: Final = "no unit"  # an id never has a space in it
_BLIND: Final = {"unit": _NO_UNIT}  # a unit's id would give away its name
_SELDOM: Final = ("role", "save", "armour", "vehicle")

module = Module()


def for_unit(form: Form, unit: str) -> Form:
    """Any of these forms, once its unit has been picked. Its answer lacks only that."""
    picked, picker = {"unit": unit}, form.fields[0]
    assert isinstance(picker, Select)
    return form.but(
        about=[
            Note(each.label, icon="account-group") for each in picker.choices if each.id == unit
        ],
        fields=[each.given(picked).but(follows=None) for each in form.fields[1:]],
        fault=lambda answer: form.fault(picked | answer),
        preview=lambda answer: form.preview(picked | answer),
    )


class _OneUnit(Question, frozen=True):
    player: str
    secret: bool

    @property
    def private(self) -> bool:  # type: ignore[override]
        return self.secret

    @property
    def subject(self) -> str:
        return self.player

    def _fields(self, view: View, *columns: Field) -> list[Field]:
        """The unit, then boxes that start from what it has."""
        units = units_of(view, self.player)
        choices, rows = [*starmap(Choice, labels(units).items())], rows_of(units)
        return [
            Select(key="unit", label="Unit", choices=choices),
            *(
                each.but(
                    label="Name" if each.key == "name" else each.label,
                    help=capitalised(each.help),
                    group="Role, save and armour" * (each.key in _SELDOM),
                    folded=each.key in _SELDOM,
                    default=rows[0][each.key],
                    follows=("unit", {row["id"]: row[each.key] for row in rows}),
                )
                for each in sorted(columns, key=lambda each: each.key in _SELDOM)
            ),
        ]

    def _unit(self, view: View, answer: Answer) -> Unit:
        return next(unit for unit in units_of(view, self.player) if unit.id == answer["unit"])

    def _becomes(self, view: View, answer: Answer) -> Unit | None:
        unit = self._unit(view, answer)
        return units_from([rows_of([unit])[0] | answer])[0]

    def _new(self, view: View, answer: Answer) -> NewList:
        before, after = units_of(view, self.player), self._becomes(view, answer)
        units = (after if unit.id == answer["unit"] else unit for unit in before)
        keeper = LIST_KEEPERS(view, self.player)[0]
        return keeper(self.player, before, tuple(filter(None, units)), False)

    def _fault(self, view: View, answer: Answer) -> str:
        return self._new(view, answer).fault(view)

    def _amend(self, tx: Transaction, answer: Answer) -> None:
        new = self._new(tx, answer)
        new.store(tx, new.units)


class _Renaming(_OneUnit, frozen=True):
    def _becomes(self, view: View, answer: Answer) -> Unit:
        return replace(self._unit(view, answer), name=answer["name"])

    def ask(self, view: View) -> Form:
        return Form(
            title=f"Rename a unit of {view.name(self.player)}",
            text="It keeps all that it has earned.",
            fields=self._fields(view, COLUMNS[0]),
            fault=lambda answer: self._fault(view, answer),
            confirm="Rename",
            blind=_BLIND,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if (old := self._unit(tx, answer).name) != answer["name"]:
            whose = "their" if self.actor == self.player else f"{tx.name(self.player)}’s"
            text = f"{tx.name(self.actor)} renamed {whose} {old}: it is “{answer['name']}”."
            tx.log(tx.get(Roster, self.player).audience, text, player=self.player)
            self._amend(tx, answer)


class RenameUnit(_Renaming, Act, frozen=True, tag="units.rename"):
    pass


class RenameOwnUnit(_Renaming, Errand, frozen=True, tag="units.rename_own"):
    pass


class _Correcting(_OneUnit, Correction, frozen=True):
    def listing(self, view: View) -> None:  # type: ignore[override]
        """It is on the army's page."""

    def _in_full(self, view: View, answer: Answer) -> str:
        unit, after = self._unit(view, answer), self._becomes(view, answer)
        whose = f"{unit.name} of {view.name(self.player)}"
        if after is None:
            return f"{whose}, of {unit.points:,} pts, retires."
        return f"{whose} is {_in_brief(after)}. It was {_in_brief(unit)}."

    def _form(self, view: View, title: str, *columns: Field) -> Form:
        def preview(answer: Answer) -> Iterator[Note]:
            new = self._new(view, answer)
            was, now = (sum(unit.points for unit in each) for each in (new.before, new.units))
            if now != was:
                yield Note(f"The list comes to {now:,} pts", f"It was {was:,}.", icon="sigma")

        return Form(
            title=f"{title} of {view.name(self.player)}",
            text="This is the organiser’s correction, and goes in the public log. The unit keeps "
            "its history.",
            fields=self._fields(view, *columns),
            fault=lambda answer: self._fault(view, answer),
            preview=preview,
            blind=_BLIND,
        )

    def effect(self, view: View, answer: Answer) -> str:
        if not self.secret:
            return self._in_full(view, answer)
        unit, after = self._unit(view, answer), self._becomes(view, answer)
        cost = "changed" if after and after.points != unit.points else "as they were"
        did = f"was edited, and its points are {cost}" if after else "retires"
        return f"A unit of {view.name(self.player)} {did}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        if self.secret:
            tx.log(only(self.player), self._in_full(tx, answer), player=self.player)
        if self._becomes(tx, answer) is None:
            for holder in self._new(tx, answer).holders(tx, answer["unit"]) or [self.player]:
                retire(tx, holder, self._unit(tx, answer))
        self._amend(tx, answer)


def _in_brief(unit: Unit) -> str:
    return f"{unit.name} ({', '.join(filter(None, (describe(unit), f'{unit.points:,} pts')))})"


class EditUnit(_Correcting, frozen=True, tag="units.edit"):
    def form(self, view: View) -> Form:
        return self._form(view, "Edit a unit", *COLUMNS)


class RetireUnit(_Correcting, frozen=True, tag="units.retire"):
    def _becomes(self, view: View, answer: Answer) -> None:
        return None

    def form(self, view: View) -> Form:
        return self._form(view, "Retire a unit")

    def ask(self, view: View) -> Form:
        form, units = super().ask(view), labels(units_of(view, self.player))
        if free := next((id for id in units if not self._fault(view, {"unit": id})), ""):
            return form.filled_in({"unit": free})
        # Every form needs a legal answer.
        choices = [Choice(_NO_UNIT, "None can retire at present"), *starmap(Choice, units.items())]
        return form.but(
            fields=[
                Select(key="unit", label="Unit", choices=choices, default=_NO_UNIT),
                *form.fields[1:],
            ],
            fault=lambda answer: "" if answer["unit"] == _NO_UNIT else form.fault(answer),
            preview=lambda _: (),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer["unit"] != _NO_UNIT:
            super().resolve(tx, answer)


def _keeping(view: View, player: str) -> Iterator[bool]:
    """Whether their list is secret, if they have one that can change."""
    # A new list that waits to be matched would lapse, if the old one changed.
    matching = any(isinstance(step, NewList) and step.actor == player for step in line_of(view))
    for keeper in () if matching or view.clock.finished else LIST_KEEPERS(view, player):
        if keeper.private or units_of(view, player):
            yield keeper.private


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    for player in view.players:
        for secret in _keeping(view, player.id):
            yield from (
                act(ORGANISER, player.id, secret) for act in (RenameUnit, EditUnit, RetireUnit)
            )


@module.adds(ERRANDS)
def _errands(view: View, player: str) -> Iterator[Errand]:
    return (RenameOwnUnit(player, player, secret) for secret in _keeping(view, player))
