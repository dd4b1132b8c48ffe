"""Fields made of other fields: a table that grows, and a grid whose rows are fixed."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

from msgspec import Struct, structs

from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts.base import Answer, Tally
from forlorn.campaign.prompts.fields import Field, Text, check_under

Cells = Mapping[str, Answer]
Rows = Sequence[Cells]

_ROW_ID = Text(key="id", label="id", longest=200)
_STIRRED = 0.25  # the share of a grid's boxes that a random answer changes


class Imported(Struct, frozen=True):
    rows: Rows
    warnings: Sequence[str] = ()
    title: str = ""


class Importer(Struct, frozen=True, kw_only=True):
    """How a table is filled from outside. Either function may raise a `CampaignError`."""

    from_file: Callable[[Path], Imported]
    from_text: Callable[[str], Imported]
    what: str  # "Army lists"
    suffixes: Sequence[str]
    help: str = ""


class Table(Field, frozen=True, kw_only=True):
    """A list of objects, one key for each column.

    A row may also have an "id", which no editor shows or changes, so that a rule can tell
    which of the rows that it gave have come back.
    """

    columns: Sequence[Field]  # Text, Number, Toggle or Select; the first names the row
    noun: str = "row"
    default: Rows | None = ()
    fewest: int = 0
    most: int = 100
    tally: Callable[[Rows], Tally] = lambda _: Tally()  # of checked rows
    strict: bool = True  # the tally's faults refuse the answer, and do not only warn
    importer: Importer | None = None
    sample: Callable[[Random], Rows] = lambda _: ()  # legal rows, made up

    def check(self, answer: Answer) -> list[dict[str, Answer]]:
        if not isinstance(answer, list | tuple):
            raise Refusal(f"give a list, with an object for each {self.noun}.")
        if len(answer) < self.fewest:
            raise Refusal(f"give at least {self.fewest} {self.noun}{'s' * (self.fewest > 1)}.")
        if len(answer) > self.most:
            raise Refusal(f"give at most {self.most:,} {self.noun}s, not {len(answer):,}.")
        rows = [self.check_row(number, row) for number, row in enumerate(answer, 1)]
        if self.strict and (faults := self.tally(rows).faults):
            raise Refusal(" ".join(faults))
        return rows

    def check_row(self, number: int, row: Answer) -> dict[str, Answer]:
        carried = [_ROW_ID] if isinstance(row, dict) and "id" in row else []
        return _check_cells(f"row {number}", [*carried, *self.columns], row, {})

    def example(self) -> Answer:
        return self.random(Random(0)) if self.default is None else list(self.default)

    def random(self, generator: Random) -> Answer:
        return list(self.sample(generator) or self.default or ())


class GridRow(Struct, frozen=True, kw_only=True):
    id: str
    label: str
    detail: str = ""
    cells: Sequence[Field]  # Number, Toggle, Select or Text; those with one key form a column

    def cell(self, key: str) -> Field | None:
        return next((cell for cell in self.cells if cell.key == key), None)


class Grid(Field, frozen=True, kw_only=True):
    """An object of rows, each an object of boxes. Whatever is left out keeps its default."""

    rows: Sequence[GridRow]
    default: Mapping[str, Cells] = {}  # overrides the cells' own
    total: Callable[[Mapping[str, Cells]], str] = lambda _: ""  # of a checked answer

    def __post_init__(self) -> None:
        whole = {row.id: {cell.key: cell.example() for cell in row.cells} for row in self.rows}
        for id, given in self.default.items():
            for key in given.keys() & whole.get(id, ()):
                whole[id][key] = given[key]
        structs.force_setattr(self, "default", whole)

    def but(self, **changes: Any) -> Self:
        return type(self)(**structs.asdict(self) | changes)  # which fills in the default again

    @property
    def columns(self) -> list[Field]:
        """The first cell with each key, in the order that the rows have them."""
        columns: list[Field] = []
        for row in self.rows:
            place = 0
            for cell in row.cells:
                keys = [column.key for column in columns]
                if cell.key in keys:
                    place = keys.index(cell.key)
                else:
                    columns.insert(place, cell)
                place += 1
        return columns

    def check(self, answer: Answer) -> dict[str, dict[str, Answer]]:
        _check_keys("", answer, [row.id for row in self.rows])
        return {
            row.id: _check_cells(row.label, row.cells, answer.get(row.id, {}), self.default[row.id])
            for row in self.rows
        }

    def random(self, generator: Random) -> dict[str, dict[str, Answer]]:
        return self.check(
            {
                row.id: {
                    cell.key: cell.random(generator)
                    for cell in row.cells
                    if generator.random() < _STIRRED
                }
                for row in self.rows
            }
        )


def _check_keys(row: str, answer: Answer, keys: Sequence[str]) -> None:
    if not isinstance(answer, dict):
        fault = "give an object. Its keys"
    elif answer.keys() - keys:
        unknown = next(key for key in answer if key not in keys)
        fault = f"nothing here is called “{unknown}”. Keys"
    else:
        return
    raise Refusal(f"{row}{': ' if row else ''}{fault}: {', '.join(keys) or 'none'}.")


def _check_cells(
    row: str, cells: Sequence[Field], answer: Answer, defaults: Cells
) -> dict[str, Answer]:
    _check_keys(row, answer, [cell.key for cell in cells])
    given = {**defaults, **answer} if defaults else answer
    return {
        cell.key: check_under(cell.label, cell, given.get(cell.key, cell.default), row)
        for cell in cells
    }
