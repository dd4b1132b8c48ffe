"""Edits to territories and their borders."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from operator import itemgetter
from typing import Any

import shapely
from msgspec.structs import replace

from forlorn.map.editing.draft import Draft, pair
from forlorn.map.geometry import Shape, bordering
from forlorn.map.hexes import Grid
from forlorn.map.limits import MapError
from forlorn.map.model import Cell
from forlorn.map.schema import MAX_FEATURES, MAX_INDEX, TerritoryTable
from forlorn.map.shapes import shape_of, with_shape


def shape(draft: Draft, id: str) -> Shape:
    body, table = draft.plots[id]
    return shape_of(table, draft.body(body).hex_grid)


def fresh_ids(draft: Draft, body: str) -> Iterator[str]:
    """Unused ids in the body's own style: after F1 to F37 comes F38."""
    prefix = _prefix(draft, body)
    return (id for number in count(1) if (id := f"{prefix}{number}") not in draft.plots)


def paint(draft: Draft, body: str, cells: Iterable[Cell], ids: Iterator[str], terrain: str) -> None:
    for cell in cells:
        if (body, cell) not in draft.on_cell and max(map(abs, cell)) <= MAX_INDEX:
            draft.put(body, TerritoryTable(next(ids), cell, terrain=terrain))


def erase(draft: Draft, body: str, cell: Cell) -> None:
    """A merged region loses only that hex."""
    if id := draft.on_cell.get((body, cell)):
        table = draft.plots[id].table
        if rest := [each for each in table.cells if each != cell]:
            draft.put(body, with_cells(table, rest))
        else:
            draft.remove(id)


def change(draft: Draft, id: str, /, **values: Any) -> None:
    body, table = draft.plots[id]
    draft.put(body, replace(table, **values))


def set_features(draft: Draft, id: str, features: Iterable[str]) -> None:
    kept = tuple(dict.fromkeys(filter(None, features)))
    if len(kept) > MAX_FEATURES:
        raise MapError(f"{id} can hold only {MAX_FEATURES} features. Take one away first.")
    change(draft, id, features=kept)


def rename(draft: Draft, ids: Mapping[str, str]) -> None:
    """Give territories new ids, all at once, so that two may swap."""
    for new in ids.values():
        if not new:
            raise MapError("A territory needs an id.")
        if new in draft.plots and new not in ids:
            raise MapError(f"Another territory has the id {new}.")
    plots = [draft.plots[old] for old in ids]
    overrides = dict(draft.overrides)
    draft.remove(*ids)
    for body, table in plots:
        draft.put(body, replace(table, id=ids[table.id]))
    for (a, b), added in overrides.items():
        draft.override(ids.get(a, a), ids.get(b, b), added)


def in_lines(grid: Grid) -> Callable[[Cell], Cell]:
    """A sort key: down the columns of flat hexes, and along the rows of pointy ones."""
    return itemgetter(0, 1) if grid.orientation == "flat" else itemgetter(1, 0)


def renumber(draft: Draft, body: str) -> None:
    """Number a body's hexes in lines, whatever order they were painted in."""
    order = in_lines(draft.body(body).hex_grid)
    tables = [each for each in draft.on_body(body) if each.cells]
    tables.sort(key=lambda each: min(map(order, each.cells)))
    ours, prefix = {each.id for each in tables}, _initial(draft, body)
    free = (id for n in count(1) if (id := f"{prefix}{n}") in ours or id not in draft.plots)
    rename(draft, {each.id: next(free) for each in tables})


def merge(draft: Draft, keeper: str, other: str) -> None:
    """The keeper takes the other's ground, features and borders."""
    (body, ours), (other_body, theirs) = draft.plots[keeper], draft.plots[other]
    if body != other_body:
        raise MapError(f"{keeper} and {other} are on different bodies, so they cannot be merged.")
    both = {keeper, other}
    edited = {id for each in draft.overrides if both & set(each) for id in each} - both
    kept = {id: borders(draft, keeper, id) or borders(draft, other, id) for id in edited}
    if ours.cells and theirs.cells:
        merged = with_cells(ours, ours.cells + theirs.cells)
    else:
        merged = with_shape(ours, shapely.union(shape(draft, keeper), shape(draft, other)))
    set_features(draft, keeper, ours.features + theirs.features)  # first, as it may refuse
    features = draft.plots[keeper].table.features
    draft.remove(other)
    draft.put(body, replace(merged, features=features, start=ours.start or theirs.start))
    for id in sorted(kept):
        set_border(draft, keeper, id, kept[id])


def split(draft: Draft, id: str) -> None:
    """Back into hexes. The first keeps the region's id, name and features."""
    body, table = draft.plots[id]
    first, *rest = table.cells
    draft.put(body, with_cells(table, [first]))
    for cell, new in zip(rest, fresh_ids(draft, body), strict=False):
        plain = TerritoryTable(new, cell, region=table.region, terrain=table.terrain)
        draft.put(body, plain)


def borders(draft: Draft, a: str, b: str) -> bool:
    overridden = draft.overrides.get(pair(a, b))
    return _touch(draft, a, b) if overridden is None else overridden


def set_border(draft: Draft, a: str, b: str, wanted: bool) -> None:
    draft.override(a, b, None if wanted == _touch(draft, a, b) else wanted)


def with_cells(table: TerritoryTable, cells: list[Cell]) -> TerritoryTable:
    alone = len(cells) == 1
    return replace(table, hex=cells[0] if alone else None, hexes=[] if alone else cells)


def _touch(draft: Draft, a: str, b: str) -> bool:
    same_body = draft.plots[a].body == draft.plots[b].body
    return same_body and bool(bordering([shape(draft, a), shape(draft, b)], [0]))


def _prefix(draft: Draft, body: str) -> str:
    numbered = (re.fullmatch(r"(\D{1,8})\d+", each.id) for each in draft.on_body(body))
    usual = Counter(found[1] for found in numbered if found).most_common(1)
    return usual[0][0] if usual else _initial(draft, body)


def _initial(draft: Draft, body: str) -> str:
    """As few letters of the body's name as no other body's ids begin with."""
    letters = "".join(filter(str.isalpha, draft.body(body).name)).capitalize() or "H"
    taken = {id.rstrip("0123456789") for id, plot in draft.plots.items() if plot.body != body}
    return next((letters[:n] for n in (1, 2, 3) if letters[:n] not in taken), letters[:4])
