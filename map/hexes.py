"""Hex grids. A cell is (column, row), with every odd column or row shifted by half a hex."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

import numpy as np
import shapely
from shapely import Polygon

from forlorn.map.model import Cell, Point

T = TypeVar("T")
Orientation = Literal["flat", "pointy"]

# Centres and corners all lie on one lattice of whole numbers. Working on it gives neighbours
# exactly the same corners, so their outlines merge with no slivers between them.
_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


@dataclass(frozen=True)
class Grid:
    orientation: Orientation = "flat"
    size: float = 30  # from a hex's centre to a corner
    origin: Point = (0, 0)  # the centre of cell (0, 0)

    def centre(self, cell: Cell) -> Point:
        line, place = self._turned(cell)
        x, y = self._turned((3 * line, 2 * place + line % 2))
        step_x, step_y = self._step
        return self.origin[0] + x * step_x, self.origin[1] + y * step_y

    def shapes(self, cells: Sequence[Cell]) -> list[Polygon]:
        lines, places = np.array([self._turned(cell) for cell in cells]).reshape(-1, 2).T
        centres = np.column_stack(self._turned((3 * lines, 2 * places + lines % 2)))
        corners = centres[:, None, :] + np.array([self._turned(each) for each in _CORNERS])
        return list(np.asarray(shapely.polygons(corners * self._step + self.origin)))

    def neighbours(self, cell: Cell) -> list[Cell]:
        line, place = self._turned(cell)
        across = place + line % 2
        around = [(line, place - 1), (line, place + 1)]
        around += [(line + side, across - back) for side in (-1, 1) for back in (0, 1)]
        return [self._turned(each) for each in around]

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

    def _turned(self, pair: tuple[T, T]) -> tuple[T, T]:
        """A pointy grid is a flat one with its axes swapped."""
        return pair if self.orientation == "flat" else (pair[1], pair[0])
