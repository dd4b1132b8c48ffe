"""A spreadsheet, saved as CSV or pasted as cells."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Final, NamedTuple

from forlorn.rules.rosters.lists.army import (
    ArmyList,
    ListError,
    army_list,
    clean,
    save_in,
    whole_number,
)
from forlorn.rules.rosters.units import ROLES, Unit, is_hull, usual_role

# What each column may be headed. Where a sheet has two of them, the earlier is meant.
_HEADINGS: Final = {
    "name": ("name", "unitname", "unit", "units", "squad", "datasheet"),
    "role": ("role", "battlefieldrole", "slot", "forceorg", "foc", "category", "type"),
    "points": ("totalpoints", "totalpts", "points", "pts", "pointscost", "cost", "point"),
    "each": ("pointspermodel", "ptspermodel", "costpermodel", "ptsmodel", "pointseach", "costeach"),
    "total": ("total", "totalcost"),
    "models": ("models", "modelcount", "numberofmodels", "noofmodels", "size", "unitsize", "qty"),
    "save": ("save", "sv", "armoursave", "armorsave"),
    "armour": ("armour", "armor", "av"),
    "front": ("front", "frontarmour", "frontarmor"),
    "side": ("side", "sidearmour", "sidearmor"),
    "rear": ("rear", "reararmour", "reararmor"),
    "vehicle": ("vehicle", "isvehicle"),
}
_COSTS: Final = ("points", "total", "each")  # a sheet needs one of these
_SEPARATORS: Final = "\t;,|"
_LINES_ABOVE: Final = 50  # that the headings may come after
_NOTHING: Final = {"", "-", "–", "—", "n/a", "na", "none", "null"}
_YES: Final = {"yes", "y", "true", "1", "x", "✓", "vehicle"}
_NO: Final = {"no", "n", "false", "0"}
_TOTAL: Final = re.compile(r"(?:grand |army )?(?:totals?|sum)(?: points| pts| cost)?:?")
_WORKINGS: Final = re.compile(
    r"(?:.*\bsub-? ?totals?\b.*|(?:points |pts )?(?:limit|remaining|left)|remaining points):?"
)
# Points are whole, so 1,200 and 1.200 are both twelve hundred, and 85.0 and 85,00 are 85.
_WHOLE: Final = re.compile(
    r"'?(?P<whole>[1-9][,.'’\s][0-9]{3}|[0-9]{1,9})(?:[.,]00?)?\s*(?:pts?\.?|points?|models?)?"
)


class _Header(NamedTuple):
    line: int  # counted from 0
    separator: str
    cells: list[str]
    title: str


def recognises(text: str) -> bool:
    return _find_header(text) is not None


def read(text: str) -> ArmyList:
    header = _find_header(text)
    assert header
    places = _places(header.cells)
    units: list[Unit] = []
    stated, points, role, warnings = None, 0, "", []
    for line, row in _rows(text, header):
        cells = {column: row[place] for column, place in places.items() if place < len(row)}
        filled = [cell for cell in row if cell]
        label = cells.get("name") or filled[0]
        figure = cells.get("total") or cells.get("points", "")
        if _TOTAL.fullmatch(label.casefold()):
            stated = _number(line, "points", figure) if figure else stated
        elif _is_workings(label.casefold()):
            continue
        elif usual_role(label) in ROLES and len(filled) == 1:
            role = label
        elif usual_role(label) in ROLES and "role" not in places:
            role = label
            warnings.append(f"Line {line}, “{clean(label)}”, is taken as a heading, not a unit.")
        elif len(filled) == 1 and not _WHOLE.fullmatch(label):
            warnings.append(f"Line {line} is left out, as it has no points: “{clean(label)}”.")
        elif not cells.get("name") and _says(figure, points):
            continue  # a total with no label
        else:
            units.append(_unit(line, cells, role))
            points += units[-1].points
            if places.get("role") == 0:  # a cell merged down the side is saved in its first row
                role = units[-1].role
    if not units:
        raise ListError("It has headings, but no units under them.")
    return army_list(header.title, units, stated, warnings)


def _is_workings(label: str) -> bool:
    """A role's subtotal, or the points that are left to spend."""
    rest = re.sub(r"\btotals?\b", "", label)
    return bool(_WORKINGS.fullmatch(label)) or (rest != label and usual_role(rest) in ROLES)


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text, newline=None)


def _find_header(text: str) -> _Header | None:
    above = [line[:10_000] for line in islice(_lines(text), _LINES_ABOVE)]
    for number, line in enumerate(above):
        for separator in _SEPARATORS:
            cells = _cells(line, separator)
            plain = set(map(_plain, cells))
            found = {column for column, spellings in _HEADINGS.items() if plain & set(spellings)}
            if "name" in found and found & set(_COSTS):
                titles = (cell for each in above[:number] for cell in _cells(each, separator))
                title = next((each for each in titles if each and not each.startswith("sep=")), "")
                return _Header(number, separator, cells, title)
    return None


def _cells(line: str, separator: str) -> list[str]:
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in row]


def _plain(heading: str) -> str:
    """Without its case, spacing, or any remark in brackets but “per model” or “each”."""
    return re.sub(r"\((?!per model|each)[^()]*\)|[\W_]", "", heading.casefold())


def _places(headings: Sequence[str]) -> dict[str, int]:
    plain, places = [*map(_plain, headings)], {}
    for column, spellings in _HEADINGS.items():
        if spelling := next((each for each in spellings if each in plain), None):
            places[column] = plain.index(spelling)
            if plain.count(spelling) > 1:
                heading = clean(headings[places[column]])
                raise ListError(f"Two columns are headed “{heading}”. Rename one of them.")
    return places


def _rows(text: str, header: _Header) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold something, with their line numbers."""
    below = islice(_lines(text), header.line + 1, None)
    reader = csv.reader(below, delimiter=header.separator, skipinitialspace=True, strict=True)
    line = header.line + 2
    try:
        for row in reader:
            row = [cell.strip() for cell in row]
            if any(row[len(header.cells) :]):
                raise ListError(
                    f"Line {line} has more cells than there are headings. Put any cell that holds "
                    "a separator in double quotes."
                )
            if any(cell.strip("-:=") for cell in row) and row != header.cells:
                yield line, row
            line = header.line + 2 + reader.line_num
    except csv.Error:
        raise ListError(f"Line {line} is cut short, or has a quotation mark astray.") from None


def _unit(line: int, cells: Mapping[str, str], role: str) -> Unit:
    if not cells.get("name"):
        raise ListError(f"Line {line} has no name.")
    given = {column: cell for column, cell in cells.items() if cell.casefold() not in _NOTHING}
    models = _number(line, "models", given.get("models", "1"))
    points, save = _points(line, cells, models), _save(line, given.get("save", ""))
    armour = _armour(line, given)
    return Unit(
        name=cells["name"],
        role=given.get("role", role),
        points=points,
        models=models,
        save=save,
        armour=armour,
        vehicle=_is_ticked(line, given.get("vehicle", "no")) or is_hull(armour, save, models),
    )


def _points(line: int, cells: Mapping[str, str], models: int) -> int:
    column = next((each for each in _COSTS if each in cells), "")
    if not cells.get(column):
        raise ListError(f"Line {line}, “{clean(cells['name'])}”, has no points, or is cut short.")
    cost = _number(line, "points", cells[column])
    # Beside a cost, a total may be a running one. It counts only if it is that cost for each model.
    is_for_one = column == "each" or _says(cells.get("total", ""), cost * models)
    return cost * models if is_for_one else cost


def _says(cell: str, number: int) -> bool:
    found = _WHOLE.fullmatch(cell)
    return bool(found and whole_number(found["whole"]) == number)


def _number(line: int, column: str, cell: str) -> int:
    if not (found := _WHOLE.fullmatch(cell.casefold())):
        raise _bad_cell(line, column, cell, "a whole number")
    return whole_number(found["whole"])


def _save(line: int, cell: str) -> int:
    if cell and not re.match(r"[-02-7](?![0-9])", cell):
        raise _bad_cell(line, "save", cell, "from 2+ to 6+, or empty")
    return save_in(cell)


def _armour(line: int, given: Mapping[str, str]) -> tuple[int, ...]:
    apart = "/".join(given[side] for side in ("front", "side", "rear") if side in given)
    cell = given.get("armour", apart)
    sides = re.findall("[0-9]+", cell)
    if cell and (len(sides) != 3 or any(len(side) > 2 for side in sides)):
        wanted = "front, side and rear, such as 12/11/10, typed as text so that it is not a date"
        raise _bad_cell(line, "armour", cell, wanted)
    return tuple(map(int, sides))


def _is_ticked(line: int, cell: str) -> bool:
    if cell.casefold() not in _YES | _NO:
        raise _bad_cell(line, "vehicle", cell, "yes or no")
    return cell.casefold() in _YES


def _bad_cell(line: int, column: str, cell: str, wanted: str) -> ListError:
    return ListError(f"Line {line} has “{clean(cell)}” for {column}, which has to be {wanted}.")
