"""The land as one seat knows it. A territory's scenery is worked out when it is first in view."""

import zlib
from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import compress
from operator import itemgetter
from random import Random
from typing import Final

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.map_parts.chart import INK_FROM, Chart
from forlorn.app.painting.map_parts.colours import SHALLOWS
from forlorn.app.painting.map_parts.paths import Patchwork, bounds_of, grown
from forlorn.app.painting.map_parts.strokes import draw_patchwork, on_pixels, pen
from forlorn.app.painting.palette import faded
from forlorn.app.painting.scenery.coasts import Coast, coast_of
from forlorn.app.painting.scenery.covers import Cover, cover_of
from forlorn.app.painting.scenery.plots import scattered, wash
from forlorn.app.painting.scenery.stamps import Spot, Stamp, draw_stamps
from forlorn.app.painting.scenery.streets import district
from forlorn.app.painting.scenery.ways import Ways, ways_of
from forlorn.map.model import Territory
from forlorn.map.terrain import UNKNOWN, terrain_of
from forlorn.rules.mechanics.display.board import Board

# Pixels to the unit, on a large map.
_COASTS_FROM: Final = 0.3
_DRAWINGS_FROM: Final = 0.45
_VAST, _VAST_DRAWINGS_FROM = 3000, 0.7  # territories, whose drawings would be slow to export
_MOST_AS_VECTORS: Final = 600  # territories in view: more would swell a PDF or an SVG
OVERHANG: Final = 10  # of a drawing, past its territory
_VARIANTS: Final = 6  # of each terrain, which the hexes of a world share
_CLEARANCE: Final = 2.4  # from a drawing to a river or a track

# A centre, with what lies flat about it and what stands on that.
_Plot = tuple[float, float, Stamp | None, list[Spot]]


def land_of(chart: Chart, board: Board) -> "Land":
    # Where rivers or roads have rules, or may yet be found, there are no others.
    bare = bool(board.lines) or UNKNOWN in board.terrain.values()
    return _land(chart, frozenset(board.terrain.items()), not bare)


class Land:
    def __init__(self, chart: Chart, known: frozenset[tuple[str, str]], with_ways: bool) -> None:
        self._chart, self._with_ways = chart, with_ways
        self._terrain = terrain_of(chart.map, dict(known))
        self._worlds = {world.body.id: world for world in chart.worlds if not world.pictured}
        self._plots: dict[tuple[str, bool], _Plot] = {}

    def prepare(self) -> None:
        """Work out now what would hold up the first zoom that shows it."""
        for coast in self._coasts:
            _ = coast.shore, coast.bands
        _ = self._ways

    def unlike(self, other: "Land") -> set[str] | None:
        """The territories that look different in another, or None if more than they do."""
        if (self._with_ways, self._coasts) != (other._with_ways, other._coasts):
            return None
        return {territory for territory, _ in self._terrain.items() ^ other._terrain.items()}

    def draw(self, painter: QPainter, area: QRectF, scale: float, *, ink: bool) -> None:
        chart = self._chart
        if not ink:
            self._draw_colours(painter, area, wet=True)
        if chart.shows(scale, _COASTS_FROM):
            for coast in self._coasts:
                (coast.draw_in_ink if ink else coast.draw)(painter, area)
        if not ink:
            self._draw_colours(painter, area, wet=False)
        if not chart.shows(
            scale, _VAST_DRAWINGS_FROM if len(chart.sizes) > _VAST else _DRAWINGS_FROM
        ):
            return
        if ink and scale * chart.size < INK_FROM:
            return
        near = grown(area, OVERHANG * chart.size)
        visible = chart.visible(near)
        if len(visible) > _MOST_AS_VECTORS and not on_pixels(painter):
            return
        plots = [self._plot(each, ink) for each in visible]
        draw_stamps(painter, ((x, y, flat) for x, y, flat, _ in plots if flat))
        for each in () if ink else visible:  # a dark border would not show on the sea
            if self._terrain[each] == "water":
                painter.strokePath(chart.path(each), pen(faded(SHALLOWS, 0.4), 1.2 * chart.size))
        for ways in self._ways.values():
            ways.draw(painter, area, ink=ink)
        left, top, right, bottom = bounds_of(near)
        spots = [  # a district is one drawing, which reaches far from its centre
            (x + dx, y + dy, stamp)
            for x, y, _, upright in plots
            for dx, dy, stamp in upright
            if len(upright) == 1 or (left < x + dx < right and top < y + dy < bottom)
        ]
        draw_stamps(painter, sorted(spots, key=itemgetter(1)))  # from the back

    def _draw_colours(self, painter: QPainter, area: QRectF, *, wet: bool) -> None:
        for (body, terrain), patch in self._patches.items():
            if (terrain == "water") == wet:
                open_sea = wet and self._worlds[body].at_sea
                colour = faded(SHALLOWS, 0.16) if open_sea else self._cover(body, terrain).ground
                draw_patchwork(painter, patch, area, colour)

    def _cover(self, body: str, terrain: str) -> Cover:
        return cover_of(self._chart.map.bodies[body], self._chart.map.theme, terrain)

    @cached_property
    def _members(self) -> dict[tuple[str, str], list[str]]:
        """The territories of each body and terrain."""
        groups = defaultdict(list)
        for body in self._worlds:
            for territory in self._chart.map.on_body(body):
                groups[body, self._terrain[territory]].append(territory)
        return dict(groups)

    @cached_property
    def _patches(self) -> dict[tuple[str, str], Patchwork]:
        return {key: Patchwork(self._chart.map.outline(ids)) for key, ids in self._members.items()}

    @cached_property
    def _coasts(self) -> list[Coast]:
        return [
            coast_of(world, frozenset(self._members.get((body, "water"), ())))
            for body, world in self._worlds.items()
        ]

    @cached_property
    def _ways(self) -> dict[str, Ways]:
        return {body: ways_of(world) for body, world in self._worlds.items() if self._with_ways}

    def _plot(self, id: str, ink: bool) -> _Plot:
        if (id, ink) not in self._plots:
            territory = self._chart.map.territories[id]
            shown = territory.body in self._worlds
            self._plots[id, ink] = self._lay_out(territory, ink) if shown else (0, 0, None, [])
        return self._plots[id, ink]

    def _lay_out(self, territory: Territory, ink: bool) -> _Plot:
        chart, (x, y), terrain = self._chart, territory.centre, self._terrain[territory.id]
        size, seed = self._worlds[territory.body].size, zlib.crc32(territory.id.encode())
        model = chart.map.territories[chart.models[territory.body]] if territory.cell else territory
        shape = _shape(model, size)
        cover = self._cover(territory.body, terrain)
        flat = None if ink or terrain == "water" else wash(shape, cover.ground, size)
        upright = _pattern(shape, cover, seed % _VARIANTS if territory.cell else seed, size, ink)
        ways = self._ways.get(territory.body)
        if ways and upright and territory.id in ways.passed:
            feet = shapely.points([(x + dx, y + dy + each.middle / 2) for dx, dy, each in upright])
            room = np.array([_CLEARANCE * size + each.span / 12 for _, _, each in upright])
            upright = list(compress(upright, shapely.distance(ways.course, feet) > room))
        return x, y, flat, upright


_land = lru_cache(maxsize=2)(Land)


@lru_cache(maxsize=64)
def _shape(territory: Territory, size: float) -> shapely.Geometry:
    """About its centre and at the scale of a hex, so that all hexes have the same one."""
    return shapely.transform(
        territory.shape, lambda xy: np.round((xy - territory.centre) / size, 2)
    )


@lru_cache(maxsize=1024)
def _pattern(
    shape: shapely.Geometry, cover: Cover, seed: int, size: float, ink: bool
) -> list[Spot]:
    if cover.streets:
        return [(0, 0, district(shape, Random(seed), size, ink=ink))]
    return scattered(shape, cover, seed, size, ink=ink)
