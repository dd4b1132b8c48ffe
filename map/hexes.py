"""Hex grids. A cell is (column, row), with every odd column or row shifted by half a hex."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain, product
from typing import Literal, TypeVar

import numpy as np
import shapely
from msgspec import Struct
from shapely import Polygon

from forlorn.map.model import Cell, Point

T = TypeVar("T")
Orientation = Literal["flat", "pointy"]

# Centres and corners all lie on one lattice of whole numbers. Working on it gives neighbours
# exactly the same corners, so their outlines merge with no slivers between them.
_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


def cell_name(cell: Cell) -> str:
    """A1, B1 ... Z1, AA1, as in a spreadsheet."""
    (column, row), letters = cell, ""
    while column >= 0:
        column, letters = column // 26 - 1, chr(ord("A") + column % 26) + letters
    return f"{letters}{row + 1}"


class Grid(Struct, frozen=True):
    orientation: Orientation = "flat"
    size: float = 30  # from a hex's centre to a corner
    origin: Point = (0, 0)  # the centre of cell (0, 0)

    def centre(self, cell: Cell) -> Point:
        line, place = self._turned(cell)
        x, y = self._turned((3 * line, 2 * place + line % 2))
        step_x, step_y = self._step
        return self.origin[0] + x * step_x, self.origin[1] + y * step_y

    def centres(self, cells: Sequence[Cell]) -> list[Point]:
        """As `centre`, but much quicker for many."""
        xs, ys = (self._on_lattice(cells) * self._step + self.origin).T.tolist()
        return list(zip(xs, ys, strict=True))

    def shapes(self, cells: Sequence[Cell]) -> list[Polygon]:
        ring = np.array([self._turned(each) for each in (*_CORNERS, _CORNERS[0])])
        corners = (self._on_lattice(cells)[:, None, :] + ring) * self._step + self.origin
        starts = np.arange(len(cells) + 1)
        offsets = starts * len(ring), starts  # a third of the time that `shapely.polygons` takes
        kind = shapely.GeometryType.POLYGON
        return list(shapely.from_ragged_array(kind, corners.reshape(-1, 2), offsets).tolist())

    def neighbours(self, cell: Cell) -> list[Cell]:
        line, place = self._turned(cell)
        across = place + line % 2
        around = [(line, place - 1), (line, place + 1)]
        around += [(line + side, across - back) for side in (-1, 1) for back in (0, 1)]
        return [self._turned(each) for each in around]

    def adjoining(self, cells: Mapping[Cell, T]) -> list[tuple[T, T]]:
        """What is on each pair of cells that are neighbours, once for each pair."""
        # The steps to the later neighbours depend only on whether column and row are odd.
        steps = {
            (x, y): [(a - x, b - y) for a, b in self.neighbours((x, y)) if (a, b) > (x, y)]
            for x, y in product((0, 1), repeat=2)
        }
        return [
            (here, there)
            for (x, y), here in cells.items()
            for across, down in steps[x % 2, y % 2]
            if (there := cells.get((x + across, y + down))) is not None
        ]

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell that a point is in, which is the one whose centre is nearest."""
        step_x, step_y = self._step
        along, down = self._turned(((x - self.origin[0]) / step_x, (y - self.origin[1]) / step_y))
        first = math.floor(along / 3)
        near = [self._turned((line, round((down - line % 2) / 2))) for line in (first, first + 1)]
        return min(near, key=lambda cell: math.dist(self.centre(cell), (x, y)))

    def around(self, cell: Cell, steps: int) -> list[Cell]:
        """A cell, and all within some steps of it."""
        found = {cell: None}
        for _ in range(steps):
            found |= dict.fromkeys(other for each in found for other in self.neighbours(each))
        return list(found)

    def on_other_grid(self, cell: Cell) -> Cell:
        """The cell of the other orientation that keeps the same neighbours: a turn of 30°."""
        line, place = self._turned(cell)
        slanted = place - line // 2
        return self._turned((line + slanted // 2, slanted))

    @property
    def spacing(self) -> float:
        """From one centre to the next."""
        return self.size * math.sqrt(3)

    @property
    def _step(self) -> Point:
        return self._turned((self.size / 2, self.size * math.sqrt(3) / 2))

    def _on_lattice(self, cells: Sequence[Cell]) -> np.ndarray:
        columns, rows = np.fromiter(chain.from_iterable(cells), int).reshape(-1, 2).T
        lines, places = self._turned((columns, rows))
        return np.column_stack(self._turned((3 * lines, 2 * places + lines % 2)))

    def _turned(self, pair: tuple[T, T]) -> tuple[T, T]:
        """A pointy grid is a flat one with its axes swapped."""
        return pair if self.orientation == "flat" else (pair[1], pair[0])
