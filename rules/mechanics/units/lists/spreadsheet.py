"""A spreadsheet, saved as CSV or pasted as cells."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import Final, NamedTuple

from msgspec.structs import replace

from forlorn.rules.mechanics.units.lists.army import (
    ArmyList,
    Line,
    ListError,
    army_list,
    clean,
    save_in,
)
from forlorn.rules.mechanics.units.lists.words import CURRENCY, TOTAL, whole_number
from forlorn.rules.mechanics.units.roster import MOST_UNITS, ROLES, Unit, is_hull, usual_role

# What each column may be headed. Where a sheet has two of them, the earlier is meant.
_HEADINGS: Final = {
    column: spellings.split()
    for column, spellings in {
        "name": "name unitname unit units squad datasheet warscroll regiment einheit unité nom "
        "unidad unità nome nazwa jednostka nombre",
        "role": "role battlefieldrole slot forceorg foc category type rolle rôle rol ruolo",
        "points": "points pts pointscost pointcost pointsvalue cost unitcost point basecost price "
        "punkte pkt kosten coût puntos coste punti costo punkty credits ducats",
        "each": "pointspermodel ptspermodel costpermodel pointsmodel ptsmodel costmodel "
        "pointseach ptseach costeach ppm",
        "total": "totalpoints totalpts total totalcost pointstotal unittotal gesamt summe totale",
        "models": "models modelcount numberofmodels noofmodels size unitsize modelle figurines "
        "miniaturas modelli",
        "quantity": "qty quantity count anzahl quantité cantidad quantità",
        "save": "save sv armoursave armorsave",
        "armour": "armour armor av",
        "front": "front frontarmour frontarmor",
        "side": "side sidearmour sidearmor",
        "rear": "rear reararmour reararmor",
        "vehicle": "vehicle isvehicle",
    }.items()
}
_COSTS: Final = ("total", "points", "each")  # a sheet needs one; the earlier outranks the later
_SEPARATORS: Final = "\t;,|"
_LINES_ABOVE: Final = 50  # that the headings may come after
_NOTHING: Final = {"", "-", "–", "—", "n/a", "na", "none", "null"}
_YES: Final = {"yes", "y", "true", "1", "x", "✓", "vehicle"}
_NO: Final = {"no", "n", "false", "0"}
_TOTAL: Final = re.compile(rf"{TOTAL} ?:?")
_WORKINGS: Final = re.compile(
    r"(?:.*\bsub-? ?totals?\b.*|(?:points |pts )?(?:limit|remaining|left)|remaining points):?"
)
# Points are whole, so 1,200 and 1.200 are both twelve hundred, and 85.0 and 85,00 are 85.
_WHOLE: Final = re.compile(
    r"'?(?P<whole>[1-9][,.'’\s][0-9]{3}|[0-9]{1,9})(?:[.,]00?)?\s*"
    rf"(?:{CURRENCY}|models?)?",
    re.I,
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
    rows = [
        (line, row, {column: row[place] for column, place in places.items() if place < len(row)})
        for line, row in _rows(text, header)
    ]
    if _is_running_total([cells for _, _, cells in rows]):
        rows = [(line, row, _less_running_total(cells)) for line, row, cells in rows]
    units: list[Unit] = []
    stated, points, subtotal, role, unclear, remarks = None, 0, 0, "", [], []
    for line, row, cells in rows:
        filled = [cell for cell in row if cell]
        label = cells.get("name") or filled[0]
        figure = cells.get("total") or cells.get("points", "")
        if _TOTAL.fullmatch(label.casefold()):
            figure = figure or next(filter(_WHOLE.fullmatch, reversed(filled)), "")
            stated = _number(line, "points", figure.split("/")[0].strip()) if figure else stated
        elif _is_workings(label.casefold()):
            continue
        elif usual_role(label) in ROLES and len(filled) == 1:
            role = label
        elif usual_role(label) in ROLES and "role" not in places:
            role = label
            remarks.append(f"Line {line}, “{clean(label)}”, is taken as a heading, not a unit.")
        elif not cells.get("name") and _value(figure) in (points, points - subtotal):
            subtotal = points  # a total with no label
        elif len(filled) == 1 or not (cells.get("name") or cells.get("role")):
            unclear.append(Line(line, " ".join(filled)))
        else:
            if cells.get("total") == "" and cells.get("points"):
                remarks.append(f"Line {line}, “{clean(label)}”, has no total, so its cost is used.")
            units += (copies := _units(line, cells, role))
            points += sum(unit.points for unit in copies)
            if places.get("role") == 0:  # a cell merged down the side is saved in its first row
                role = cells["role"] or role
    if not units:
        raise ListError("It has headings, but no units under them.")
    return army_list(header.title, units, stated, unclear=unclear, remarks=remarks)


def _is_running_total(rows: Sequence[Mapping[str, str]]) -> bool:
    """Whether the Total column grows by each unit's cost."""
    named = (cells for cells in rows if cells.get("name") and not _is_sum(cells["name"]))
    figures = [(_value(each.get("points", "")), _value(each.get("total", ""))) for each in named]
    known = [(cost, total) for cost, total in figures if cost and total]
    steps = pairwise([(0, 0), *known])
    return len(known) > 1 and all(total == before + cost for (_, before), (cost, total) in steps)


def _less_running_total(cells: dict[str, str]) -> dict[str, str]:
    return {key: cell for key, cell in cells.items() if key != "total" or not cells.get("points")}


def _is_sum(label: str) -> bool:
    return bool(_TOTAL.fullmatch(label.casefold())) or _is_workings(label.casefold())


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
    if "models" not in places and "quantity" in places:
        places["models"] = places.pop("quantity")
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


def _units(line: int, cells: Mapping[str, str], role: str) -> list[Unit]:
    """Beside Models, a quantity is of whole units."""
    if not cells.get("name"):
        raise ListError(f"Line {line} has no name.")
    given = {column: cell for column, cell in cells.items() if cell.casefold() not in _NOTHING}
    models = _number(line, "models", given.get("models", "1"))
    copies = _number(line, "quantity", given.get("quantity", "1"))
    if not 1 <= copies <= MOST_UNITS:
        raise _bad_cell(line, "quantity", cells["quantity"], f"from 1 to {MOST_UNITS}")
    points, save = _points(line, cells, models, copies), _save(line, given.get("save", ""))
    armour = _armour(line, given)
    unit = Unit(
        name=cells["name"],
        role=given.get("role", role),
        points=points,
        models=models,
        save=save,
        armour=armour,
        vehicle=_is_ticked(line, given.get("vehicle", "no")) or is_hull(armour, save, models),
    )
    share, odd = divmod(points, copies)
    return [replace(unit, points=share + odd), *[replace(unit, points=share)] * (copies - 1)]


def _points(line: int, cells: Mapping[str, str], models: int, copies: int) -> int:
    """Of all the copies."""
    column = next((each for each in _COSTS if cells.get(each)), "")
    if not column:
        raise ListError(
            f"Line {line}, “{clean(cells['name'])}”, has no points, or is cut short. A formula "
            "counts once a spreadsheet program has worked it out and saved it."
        )
    times = {"total": 1, "points": copies, "each": copies * models}[column]
    return _number(line, "points", cells[column]) * times


def _value(cell: str) -> int | None:
    return whole_number(found["whole"]) if (found := _WHOLE.fullmatch(cell)) else None


def _number(line: int, column: str, cell: str) -> int:
    if (number := _value(cell)) is None:
        raise _bad_cell(line, column, cell, "a whole number")
    return number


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
