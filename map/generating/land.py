"""The land of one body: continents grown over noisy ground."""

import heapq
import math
from random import Random

import numpy as np

from forlorn.map.hexes import Grid
from forlorn.map.model import Cell
from forlorn.map.noise import noise
from forlorn.map.progress import report


def grow_land(random: Random, hexes: int, continents: int) -> list[list[Cell]]:
    """Just so many hexes, round cell (0, 0), with sea between one continent and the next."""
    cover = 0.5 if continents > 1 else 0.72 if hexes < 100 else 0.6
    while True:
        ground = _Ground(random, math.sqrt(hexes / cover * math.sqrt(3) / 2 / math.pi) + 0.5)
        if grown := ground.grow(hexes, continents):
            return grown
        cover *= 0.9  # the continents hemmed each other in


class _Ground:
    """A disc of cells. Its radius is in steps, and places are on the unit disc."""

    def __init__(self, random: Random, radius: float) -> None:
        self._random, self._radius, self._grid = random, radius, Grid()
        span = range(-math.ceil(1.2 * radius), math.ceil(1.2 * radius) + 1)
        cells = [(column, row) for column in span for row in span]
        places = np.array([self._grid.centre(cell) for cell in cells]) / self._grid.spacing / radius
        inside = np.hypot(*places.T) <= 1
        self._cells = [cell for cell, kept in zip(cells, inside, strict=True) if kept]
        self._places = places[inside]

    def grow(self, hexes: int, count: int) -> list[list[Cell]] | None:
        """Each continent takes the highest ground beside it, and the highest of all goes first."""
        height, hearts = self._relief(count)
        depth = dict(zip(self._cells, np.round(-height, 9).tolist(), strict=True))
        owner: dict[Cell, int] = {}
        continents: list[list[Cell]] = [[] for _ in hearts]
        shore = [(-math.inf, self._cells[heart], index) for index, heart in enumerate(hearts)]
        heapq.heapify(shore)
        while shore and len(owner) < hexes:
            _, cell, index = heapq.heappop(shore)
            if cell in owner:
                continue
            around = self._grid.neighbours(cell)
            if any(owner.get(other, index) != index for other in around):
                continue
            if len(owner) % 5000 == 0:
                report("Raising the land…", len(owner), hexes)
            owner[cell] = index
            continents[index].append(cell)
            for other in around:
                if other in depth and other not in owner:
                    heapq.heappush(shore, (depth[other], other, index))
        viable = len(owner) == hexes and min(map(len, continents)) >= hexes // (4 * count)
        return continents if viable else None

    def _relief(self, count: int) -> tuple[np.ndarray, list[int]]:
        """The height of each cell, and the cell at the heart of each continent."""
        places, uniform = self._places, self._random.uniform
        rim = np.hypot(*places.T)
        if count == 1:
            return 0.16 * self._noise(places, 4) - rim**3, [int(rim.argmin())]
        turn = uniform(0, math.tau)
        angles = [turn + math.tau * (each + uniform(-0.15, 0.15)) / count for each in range(count)]
        hearts = np.array([(math.cos(a), math.sin(a)) for a in angles]) * 0.55
        if count > 4:
            hearts[0] = 0
        bent = places + 0.09 * np.column_stack((self._noise(places, 3), self._noise(places, 3)))
        distances = np.linalg.norm(bent[:, None] - hearts, axis=2)
        nearest, second = np.sort(distances).T[:2]
        inland = np.minimum(np.minimum(second - nearest, 1.7 * (1 - rim)), 0.42)
        return inland + 0.085 * self._noise(places, 6), distances.argmin(axis=0).tolist()

    def _noise(self, places: np.ndarray, frequency: float) -> np.ndarray:
        return noise(self._random, places, frequency, self._radius)
