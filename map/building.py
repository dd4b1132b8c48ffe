"""From the tables of a map file to a map."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

import shapely

from forlorn.map.geometry import Shape, bordering, inner_point
from forlorn.map.hexes import Grid
from forlorn.map.limits import MapError, check_count
from forlorn.map.model import Body, Cell, Map, Point, Territory
from forlorn.map.progress import report, tracked
from forlorn.map.schema import BodyTable, MapTable, TerritoryTable
from forlorn.map.shapes import shape_of
from forlorn.map.text import to_text

Key = TypeVar("Key", bound=Hashable)


def build_map(table: MapTable, source: str = "") -> Map:
    """`source` is the text that the table was read from, if any."""
    _check_ids(table)
    picture = table.picture.picture if table.picture else None
    if picture and not picture.format:
        raise MapError("This map's picture is neither a PNG nor a JPEG.")
    territories: list[Territory] = []
    grids: list[tuple[Grid, dict[Cell, str]]] = []
    between_regions: list[tuple[str, str]] = []
    for body in table.bodies:
        grids.append((body.hex_grid, _on_cells(body)))
        on_body = list(_territories(body))
        territories += on_body
        between_regions += _borders_of_regions(body, on_body)
    report("Finding the borders…")
    cut = {*table.cut_borders, *((b, a) for a, b in table.cut_borders)}

    def touching() -> list[tuple[str, str]]:
        # Hexes of one grid share a line just when their cells adjoin, which is far quicker to ask.
        pairs = (pair for grid, on_cell in grids for pair in grid.adjoining(on_cell))
        return [*((a, b) for a, b in pairs if a != b), *between_regions]

    return Map(
        table.name,
        map(body_of, table.bodies),
        territories,
        lambda: [border for border in touching() + table.added_borders if border not in cut],
        theme=table.theme,
        storm=table.storm,
        picture=picture,
        crossings=[border for border in table.added_borders if border not in cut],
        walls=[border for border in touching() if border in cut] if cut else (),
        table=table,
        write=lambda: source or to_text(table),
    )


def body_of(body: BodyTable) -> Body:
    return Body(
        id=body.id,
        name=body.name,
        kind=body.kind,
        epithet=body.epithet,
        look=body.look,
        rules=body.rules,
    )


def _check_ids(table: MapTable) -> None:
    ids = [territory.id for body in table.bodies for territory in body.territories]
    check_count(len(ids))
    if twice := _repeated(body.id for body in table.bodies):
        raise MapError(f"Two bodies have the id {twice}. Give each its own.")
    if len(known := set(ids)) < len(ids):
        raise MapError(f"Two territories have the id {_repeated(ids)}. Give each its own.")
    for a, b in table.added_borders + table.cut_borders:
        if a == b or not {a, b} <= known:
            raise MapError(f"The border between {a} and {b} must name two territories of the map.")


def _repeated(keys: Iterable[Key]) -> Key | None:
    return next((key for key, count in Counter(keys).items() if count > 1), None)


def _on_cells(body: BodyTable) -> dict[Cell, str]:
    on_cell: dict[Cell, str] = {}
    for each in body.territories:
        forms = bool(each.hex) + bool(each.hexes) + bool(each.polygon)
        if forms != 1 or (not each.polygon and (each.islands or each.holes)):
            raise MapError(f"Give {each.id} either a hex or a polygon, or a list of hexes.")
        for cell in each.cells:
            if cell in on_cell:
                raise MapError(
                    f"{on_cell[cell]} and {each.id} are both on hex {list(cell)}. Move one of them."
                )
            on_cell[cell] = each.id
    return on_cell


def _territories(body: BodyTable) -> Iterator[Territory]:
    grid = body.hex_grid
    cells = [each.hex for each in body.territories if each.hex]
    hexagons = zip(grid.shapes(cells), grid.centres(cells), strict=True)
    for each in tracked(body.territories, "Drawing the territories…", 5000 if cells else 50):
        shape, centre = next(hexagons) if each.hex else _region(each, grid)
        yield Territory(
            id=each.id,
            name=each.name,
            body=body.id,
            region=each.region,
            terrain=each.terrain,
            shape=shape,
            centre=centre,
            features=each.features,
            yields=each.yields,
            start=each.start,
            cell=each.hex,
        )


def _region(territory: TerritoryTable, grid: Grid) -> tuple[Shape, Point]:
    shape = shape_of(territory, grid)
    return shape, _middle(shape, territory.hexes, grid)


def _middle(shape: Shape, cells: list[Cell], grid: Grid) -> Point:
    point = inner_point(shape)
    if cells and shape.boundary.distance(shapely.Point(point)) < 1.1 * grid.size:
        # A string of hexes is as wide in one as in any other.
        balance = shape.centroid.x, shape.centroid.y
        return min(map(grid.centre, cells), key=lambda centre: math.dist(centre, balance))
    return point


def _borders_of_regions(body: BodyTable, territories: list[Territory]) -> list[tuple[str, str]]:
    regions = [index for index, each in enumerate(body.territories) if each.polygon]
    pairs = bordering([territory.shape for territory in territories], regions)
    return [(territories[a].id, territories[b].id) for a, b in pairs]
