"""Where a world's dry land ends: its beach or its quays, and the shallows beyond."""

from functools import cached_property, lru_cache
from typing import Final

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.map_parts.chart import World
from forlorn.app.painting.map_parts.colours import SHALLOWS, SURFACES
from forlorn.app.painting.map_parts.paths import Patchwork, roughened
from forlorn.app.painting.map_parts.strokes import draw_patchwork, fine_pen, pen
from forlorn.app.painting.palette import PAPER, faded
from forlorn.app.painting.scenery.stamps import lit

_BEACH: Final = 7.5
_DEPTHS: Final = ((4.5, 0.34), (7, 0.17), (11, 0.09), (16, 0.05))  # each band's width and opacity
_LONG: Final = 12_000  # a coast, in units, past which it has only its nearest bands
_PIERS_APART: Final = 23


class Coast:
    def __init__(self, world: World, wet: frozenset[str]) -> None:
        self._world, self._wet = world, wet
        self._built = world.map.theme == "city"
        self._at_sea = world.at_sea

    @cached_property
    def shore(self) -> Patchwork:
        world = self._world
        dry = world.land
        if self._wet:
            dry = world.map.outline(
                t for t in world.map.on_body(world.body.id) if t not in self._wet
            )
        if self._built:
            return Patchwork(shapely.buffer(dry, 4 * world.size, join_style="mitre"))
        return Patchwork(
            roughened(shapely.buffer(dry, _BEACH * world.size, quad_segs=3), world.size)
        )

    @cached_property
    def bands(self) -> list[tuple[Patchwork, float]]:
        """From the shore outwards, with their opacities."""
        world, edge, bands = self._world, self.shore.shape, []
        if not (self._at_sea or self._wet):
            return []
        globe = None
        if disc := world.disc:
            middle = shapely.Point(disc.center().x(), disc.center().y())
            shapely.prepare(globe := middle.buffer(disc.width() / 2, quad_segs=32))
        count = 1 if not self._at_sea or shapely.length(edge) > _LONG * world.size else len(_DEPTHS)
        for width, opacity in _DEPTHS[:count]:
            edge = shapely.simplify(edge, 0.3 * world.size, preserve_topology=False)
            edge = shapely.buffer(edge, width * world.size, quad_segs=4)  # which strays no further
            if globe and not globe.contains(edge):
                edge = shapely.intersection(edge, globe)
            bands.append((Patchwork(edge), opacity))
        return bands

    def draw(self, painter: QPainter, area: QRectF) -> None:
        surface, size = SURFACES[self._world.body.look], self._world.size
        for band, opacity in self.bands:
            draw_patchwork(painter, band, area, faded(SHALLOWS, opacity))
        if self._built:
            draw_patchwork(painter, self._piers, area, "#A9825A", pen("#4A3624", 0.5 * size))
        edge = fine_pen(lit(surface.shore, -62 if self._at_sea else -35), 0.8 * size)
        draw_patchwork(painter, self.shore, area, surface.shore, edge)

    def draw_in_ink(self, painter: QPainter, area: QRectF) -> None:
        size = self._world.size
        for band, _ in self.bands[:2]:
            draw_patchwork(painter, band, area, None, pen("#C4C4C4", 0.4 * size))
        edge = pen(PAPER.muted, 0.6 * size)
        if self._built:
            draw_patchwork(painter, self._piers, area, PAPER.background, edge)
        draw_patchwork(painter, self.shore, area, PAPER.background, edge)

    @cached_property
    def _piers(self) -> Patchwork:
        """None faces another shore, where it would look like a bridge."""
        size, piers = self._world.size, []
        for ring in shapely.get_rings(shapely.get_parts(self.shore.shape)):
            along = np.arange(0, ring.length, _PIERS_APART * size / 3)
            along = along[np.sin(along / size / 21) > 0.55]  # in groups, as docks
            feet = shapely.get_coordinates(shapely.line_interpolate_point(ring, along))
            onward = shapely.get_coordinates(shapely.line_interpolate_point(ring, along + size))
            out = 7 * (onward - feet)[:, ::-1] * (1, -1)
            ashore = [shapely.contains_xy(self.shore.shape, feet + n * out) for n in (-2.5, 2.5)]
            piers += list(np.stack((feet - out, feet + out), axis=1)[~np.all(ashore, axis=0)])
        return Patchwork(shapely.buffer(shapely.MultiLineString(piers), size, cap_style="flat"))


coast_of = lru_cache(maxsize=12)(Coast)
