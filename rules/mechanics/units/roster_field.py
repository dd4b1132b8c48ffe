"""A roster in a form: the table that it is typed or imported into, and its units as items."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from typing import Final

from forlorn.campaign.prompts import (
    Answer,
    Choice,
    Imported,
    Importer,
    Item,
    Number,
    Rows,
    Select,
    Table,
    Tally,
    Text,
    Toggle,
)
from forlorn.rules.mechanics.units import lists
from forlorn.rules.mechanics.units.invented import invented_roster
from forlorn.rules.mechanics.units.roster import (
    LONGEST_NAME,
    MOST_MODELS,
    MOST_POINTS,
    MOST_UNITS,
    NO_SAVE,
    ROLES,
    Unit,
    armour_text,
    describe,
    identified,
    is_hull,
    labels,
    usual_role,
)
from forlorn.rules.mechanics.words import count

_NONE: Final = "none"
COLUMNS: Final = (
    Text(key="name", label="Unit", longest=LONGEST_NAME, pattern=".+", help="give it a name."),
    Text(key="role", label="Role", longest=LONGEST_NAME, usual=ROLES),
    Number(key="points", label="Points", high=MOST_POINTS, step=5, default=None),
    Number(key="models", label="Models", low=1, high=MOST_MODELS, default=1),
    Select(
        key="save",
        label="Save",
        choices=[Choice(_NONE, "–"), *(Choice(f"{save}+", f"{save}+") for save in range(2, 7))],
        default=_NONE,
    ),
    Text(
        key="armour",
        label="Armour",
        longest=14,
        pattern=r"([0-9]{1,2}([ /,-]+[0-9]{1,2}){2})?",
        help="give front, side and rear, such as 12/11/10.",
    ),
    Toggle(key="vehicle", label="Vehicle"),
)
_IMPORTER: Final = Importer(
    from_file=lambda path: _imported(lists.read_file(path)),
    from_text=lambda text: _imported(lists.read_text(text)),
    what="Army lists",
    suffixes=lists.SUFFIXES,
    help=(
        "Drop or import a BattleScribe, New Recruit or spreadsheet file, or paste cells or the "
        "text of a Warhammer 40,000, Age of Sigmar, Old World or Army Forge list."
    ),
)


def roster_field(
    key: str,
    label: str,
    units: Sequence[Unit] = (),
    *,
    optional: bool = True,
    points: int = 2150,
    faults: Callable[[Sequence[Unit]], Iterable[str]] | None = None,
    strict: bool = True,
) -> Table:
    """A table that starts with `units`. A made-up answer comes to `points`.

    `faults` names the rules that a roster breaks, and is not asked about an empty one.
    """

    def tally(rows: Rows) -> Tally:
        if not (listed := units_from(rows)):
            return Tally()
        total = f"{count(len(listed), 'unit')}, {sum(unit.points for unit in listed):,} pts"
        return Tally(total, tuple(faults(listed)) if faults else ())

    def sample(generator: Random) -> Rows:
        return rows_of(invented_roster(generator, points)[:MOST_UNITS])

    return Table(
        key=key,
        label=label,
        columns=COLUMNS,
        noun="unit",
        default=rows_of(units) if units or optional else None,
        fewest=0 if optional else 1,
        most=MOST_UNITS,
        tally=tally,
        strict=strict and faults is not None,
        sample=sample,
        importer=_IMPORTER,
    )


def rows_of(units: Iterable[Unit]) -> list[dict[str, Answer]]:
    """The units as an answer to a `roster_field`."""
    return [
        {
            **({"id": unit.id} if unit.id else {}),
            "name": unit.name,
            "role": unit.role,
            "points": unit.points,
            "models": unit.models,
            "save": f"{unit.save}+" if unit.save else _NONE,
            "armour": armour_text(unit),
            "vehicle": unit.vehicle,
        }
        for unit in units
    ]


def units_from(rows: Rows, retired: Collection[str] = ()) -> tuple[Unit, ...]:
    """The units in a checked answer.

    One that the table started with keeps its id through any edit. A new one is called after its
    name, but never by an id in `retired`.
    """
    return identified(map(_unit, rows), retired)


def items_of(units: Sequence[Unit]) -> list[Item]:
    """The units as an `Allocation` shows them."""
    names = labels(units)
    return [Item(unit.id, names[unit.id], describe(unit), unit.points) for unit in units]


def _imported(army: lists.ArmyList) -> Imported:
    if not army.units:
        raise lists.ListError("The list has no units.")
    if len(army.units) > MOST_UNITS:
        raise lists.ListError(f"It has {len(army.units):,} units, and the limit is {MOST_UNITS}.")
    return Imported(rows_of(army.units), army.warnings, army.name)


def _unit(row: Answer) -> Unit:
    armour = tuple(map(int, re.findall("[0-9]+", row["armour"]))) if row["armour"] else ()
    save = NO_SAVE if row["save"] == _NONE else int(row["save"][0])
    return Unit(
        id=row.get("id", ""),
        name=row["name"],
        role=usual_role(row["role"]),
        points=row["points"],
        models=row["models"],
        save=save,
        armour=armour,
        vehicle=row["vehicle"] or is_hull(armour, save, row["models"]),
    )
