"""Edits to whole bodies."""

from itertools import count
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from forlorn.map.editing.draft import Draft
from forlorn.map.editing.territories import with_cells
from forlorn.map.hexes import Orientation
from forlorn.map.limits import MapError
from forlorn.map.model import Point
from forlorn.map.schema import BodyTable, Ring


def add_body(draft: Draft, origin: Point) -> str:
    bodies = draft.head.bodies
    taken = {word for body in bodies for word in (body.id, body.name)}
    number = next(n for n in count(1) if taken.isdisjoint({f"moon{n}", f"Moon {n}"}))
    last = bodies[-1]
    body = BodyTable(
        f"moon{number}",
        f"Moon {number}",
        [],
        "moon",
        grid=last.grid,
        hex_size=last.hex_size,
        origin=origin,
    )
    draft.set_head(bodies=[*bodies, body])
    return body.id


def remove_body(draft: Draft, id: str) -> None:
    if len(draft.head.bodies) == 1:
        raise MapError("A map needs at least one body.")
    draft.remove(*(each.id for each in draft.on_body(id)))
    draft.set_head(bodies=[body for body in draft.head.bodies if body.id != id])


def change_body(draft: Draft, id: str, /, **values: Any) -> None:
    bodies = [replace(body, **values) if body.id == id else body for body in draft.head.bodies]
    draft.set_head(bodies=bodies)


def move_body(draft: Draft, id: str, dx: float, dy: float) -> None:
    def moved(ring: Ring) -> Ring:
        return [(round(x + dx, 6), round(y + dy, 6)) for x, y in ring]

    [origin] = moved([draft.body(id).origin])
    change_body(draft, id, origin=origin)
    for each in draft.on_body(id):
        if each.polygon:
            islands, holes = [*map(moved, each.islands)], [*map(moved, each.holes)]
            draft.put(id, replace(each, polygon=moved(each.polygon), islands=islands, holes=holes))


def regrid(draft: Draft, id: str, orientation: Orientation, size: float) -> None:
    """Turn or resize a body's hexes about their middle. Each keeps its neighbours."""
    grid, before = draft.body(id).hex_grid, _middle(draft, id)
    if orientation != grid.orientation:
        hexes = [each for each in draft.on_body(id) if each.cells]
        overrides = dict(draft.overrides)
        draft.remove(*(each.id for each in hexes))
        for each in hexes:
            draft.put(id, with_cells(each, [*map(grid.on_other_grid, each.cells)]))
        for (a, b), added in overrides.items():
            draft.override(a, b, added)
    change_body(draft, id, grid=orientation, hex_size=size)
    (x, y), after = grid.origin, _middle(draft, id)
    origin = round(x + before[0] - after[0], 3), round(y + before[1] - after[1], 3)
    if (orientation, size) != (grid.orientation, grid.size):
        change_body(draft, id, origin=origin)


def _middle(draft: Draft, id: str) -> Point:
    grid = draft.body(id).hex_grid
    centres = [grid.centre(cell) for body, cell in draft.on_cell if body == id] or [grid.origin]
    return fmean(x for x, _ in centres), fmean(y for _, y in centres)
