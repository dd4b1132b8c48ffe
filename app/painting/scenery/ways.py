"""Rivers and tracks that are only scenery.

They wander through territories, where the rivers of a club's rules follow borders.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Final

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.map_parts.chart import World
from forlorn.app.painting.map_parts.paths import Patchwork, polygon_of, rect_of
from forlorn.app.painting.map_parts.strokes import draw_patchwork, fine_pen, pen
from forlorn.app.painting.palette import PAPER, faded
from forlorn.app.painting.scenery.coasts import coast_of
from forlorn.app.painting.scenery.stamps import PENCIL
from forlorn.map.terrain import terrain_of

_MOST_TERRITORIES: Final = 1200  # of a world: they would keep a larger one waiting
_LAND_A_RIVER: Final = 11  # territories
_LONGEST_TRACK: Final = 5
_WATERED: Final = ("ocean", "jungle")


class Ways:
    def __init__(self, world: World) -> None:
        self._world, self._map = world, world.map
        self._terrain: Mapping[str, str] = terrain_of(world.map)
        self._random = Random(f"{world.map.name} {world.body.id}")
        ids = world.map.on_body(world.body.id)
        self._dry = dict.fromkeys(each for each in ids if self._terrain[each] != "water")
        self._gaps = {frozenset(pair) for pair in world.map.crossings}
        self.passed: set[str] = set()  # the territories that any runs through
        rivers, self._tracks = [], []
        if len(ids) <= _MOST_TERRITORIES and world.map.theme != "city" and self._dry:
            if world.body.look in _WATERED:
                rivers = list(self._rivers(frozenset(ids).difference(self._dry)))
            self._tracks = list(self._roads())
        self._water = Patchwork(shapely.union_all(rivers))
        self.course = shapely.GeometryCollection([*rivers, *self._tracks])

    def draw(self, painter: QPainter, area: QRectF, *, ink: bool) -> None:
        size = self._world.size
        fill, bank = (PAPER.background, PENCIL) if ink else ("#6DB4CE", "#3F7690")
        draw_patchwork(painter, self._water, area, fill, fine_pen(bank, 0.45 * size))
        pens = [pen(faded("#F1E2B6", 0.75), 2.2 * size), pen("#8A6A42", 0.6 * size, (3, 3))]
        for track in self._tracks:
            if area.intersects(rect_of(track.bounds)):
                for stroke in [pen(PENCIL, 0.5 * size, (1, 3))] if ink else pens:
                    painter.setPen(stroke)
                    painter.drawPolyline(polygon_of(track))

    def _rivers(self, wet: frozenset[str]) -> Iterator[shapely.Geometry]:
        """From high ground far inland, by the shortest way to the sea."""
        shore = coast_of(self._world, wet).shore.shape
        sea, places = shapely.boundary(shore), [self._map.territories[each] for each in self._dry]
        shapely.prepare(sea)
        near = shapely.dwithin(sea, [each.shape for each in places], 10 * self._world.size)
        downhill = self._spread(each.id for each, by in zip(places, near, strict=True) if by)
        ways = [_followed(downhill, each) for each in downhill]
        high = {"mountains": 2.5, "hills": 1.5, "ice": -9, "desert": -9}
        ways.sort(key=lambda w: -len(w) - high.get(self._terrain[w[0]], 0) - self._random.random())
        banks = shapely.buffer(shore, 0.6 * self._world.size, quad_segs=1)
        left, taken = 1 + len(places) // _LAND_A_RIVER, set[str]()
        for way in ways:
            if left and len(way) > 1 and taken.isdisjoint(way):
                left -= 1
                taken.update(each for step in way for each in (step, *self._map.neighbours(step)))
                points = self._through(way, 11)
                mouth = shapely.get_coordinates(
                    shapely.shortest_line(shapely.Point(points[-1]), sea)
                )
                line = _smoothed(np.array([*points, 1.25 * mouth[1] - 0.25 * mouth[0]]))
                river = _widening(_meandering(line, self._world.size), self._world.size)
                yield shapely.intersection(river, banks)

    def _roads(self) -> Iterator[shapely.LineString]:
        """From each town to the nearest that is joined already."""
        towns = [each for each in self._dry if self._terrain[each] == "city"]
        for count, town in enumerate(towns[1:], 1):
            earlier = set(towns[:count])
            came_from = self._spread([town], _LONGEST_TRACK)
            goal = next((each for each in came_from if each in earlier), None)
            if goal and len(way := _followed(came_from, goal)) > 2:
                yield shapely.LineString(_smoothed(np.array(self._through(way, 7))))

    def _spread(self, sources: Iterable[str], steps: int = _MOST_TERRITORIES) -> dict[str, str]:
        """Overland from some territories: each one reached, and the one that it is reached from."""
        came_from = dict.fromkeys(sources, "")
        front = list(came_from)
        while front and steps:
            reached = {b: a for a in front for b in self._onward(a, came_from)}
            came_from |= reached
            front, steps = list(reached), steps - 1
        return came_from

    def _onward(self, territory: str, seen: Container[str]) -> Iterator[str]:
        for each in self._map.neighbours(territory):
            if each in self._dry and each not in seen and {territory, each} not in self._gaps:
                yield each

    def _through(self, way: list[str], stray: float) -> list[np.ndarray]:
        """A point near the middle of each territory, and one on each border between."""
        self.passed.update(way)
        places, stray = [self._map.territories[each] for each in way], stray * self._world.size
        middles = [
            np.add(each.centre, [self._random.uniform(-stray, stray) for _ in "xy"])
            for each in places
        ]
        points = middles[:1]
        for (a, b), middle in zip(pairwise(places), middles[1:], strict=True):
            border = a.shape.intersection(b.shape.buffer(self._world.size, 1))
            points += [*shapely.get_coordinates(border.centroid), middle]
        return points


ways_of = lru_cache(maxsize=12)(Ways)


def _followed(came_from: Mapping[str, str], start: str) -> list[str]:
    way = [start]
    while came_from[way[-1]]:
        way.append(came_from[way[-1]])
    return way


def _smoothed(points: np.ndarray) -> np.ndarray:
    """By cutting its corners three times over."""
    for _ in range(3):
        a, b = points[:-1], points[1:]
        cut = np.stack((0.75 * a + 0.25 * b, 0.25 * a + 0.75 * b), axis=1).reshape(-1, 2)
        points = np.concatenate((points[:1], cut, points[-1:]))
    return points


def _meandering(points: np.ndarray, size: float) -> np.ndarray:
    return np.asarray(points + 1.6 * size * np.sin(points[:, ::-1] / size / 3.6))


def _widening(points: np.ndarray, size: float) -> shapely.Geometry:
    """A river's banks, from a trickle to its mouth."""
    along = np.gradient(points, axis=0)
    across = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    share = np.linspace(0, 1, len(points))[:, None]
    half = across * size * (0.25 + 1.3 * share**0.6 + 1.4 * share**14)
    return shapely.buffer(shapely.Polygon([*(points + half), *(points - half)[::-1]]), 0)
