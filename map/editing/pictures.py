"""Lining a picture up with a grid. Points are complex numbers here, so a product turns one."""

import cmath
import math
from collections.abc import Iterator

from msgspec.structs import replace

from forlorn.map.hexes import Grid, Orientation
from forlorn.map.limits import MapError, check_count
from forlorn.map.model import Cell, Point
from forlorn.map.schema import PictureTable

_SMALLEST, _LARGEST = 1, 1e6


def orientation_along(first: Point, second: Point) -> Orientation:
    """The kind of grid whose lines of hexes run nearest to the line between two points."""
    degrees = math.degrees(cmath.phase(complex(*second) - complex(*first)))
    return "flat" if 15 <= degrees % 60 < 45 else "pointy"


def lined_up(
    picture: PictureTable, grid: Grid, first: Point, second: Point, steps: int
) -> PictureTable:
    """The picture moved so that two points on it are the middles of hexes in a straight line."""
    seen = complex(*second) - complex(*first)
    if abs(seen) < min(picture.size) / 200:
        raise MapError("Those two clicks are in the same place. Click two different hexes.")
    cell = grid.cell_at(*first)
    anchor = complex(*grid.centre(cell))
    ways = [complex(*grid.centre(other)) - anchor for other in grid.neighbours(cell)]
    factor = min((steps * way / seen for way in ways), key=lambda each: abs(cmath.phase(each)))
    centre = anchor + (complex(*picture.centre) - complex(*first)) * factor
    width, height = (round(side * abs(factor), 3) for side in picture.size)
    if not _SMALLEST <= min(width, height) <= max(width, height) <= _LARGEST:
        raise MapError("That would make the picture far too large or too small.")
    return replace(
        picture,
        centre=(round(centre.real, 3), round(centre.imag, 3)),
        size=(width, height),
        turn=round(math.remainder(picture.turn + math.degrees(cmath.phase(factor)), 360), 3),
    )


def cells_under(picture: PictureTable, grid: Grid) -> Iterator[Cell]:
    """The cells whose middles are on the picture."""
    width, height = picture.size
    check_count(int(width * height / (1.5 * grid.size * grid.spacing)))
    centre, turn = complex(*picture.centre), cmath.rect(1, math.radians(picture.turn))
    corners = [centre + complex(x * width, y * height) / 2 * turn for x in (-1, 1) for y in (-1, 1)]
    columns, rows = zip(*(grid.cell_at(each.real, each.imag) for each in corners), strict=True)
    for column in range(min(columns) - 1, max(columns) + 2):
        for row in range(min(rows) - 1, max(rows) + 2):
            spot = (complex(*grid.centre((column, row))) - centre) / turn
            if abs(spot.real) < width / 2 and abs(spot.imag) < height / 2:
                yield column, row
