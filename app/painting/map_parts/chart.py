"""Where everything goes. Worked out once for each map, whatever is played on it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import median  # numpy's would add the import of numpy.ma to every launch

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainterPath

from forlorn.app.painting.fonts import sans, serif
from forlorn.app.painting.map_parts.paths import (
    Patchwork,
    bounds_of,
    grown,
    path_of,
    rect_of,
    roughened,
    square,
)
from forlorn.app.painting.map_parts.picture import picture_bounds
from forlorn.map.direction import isolated
from forlorn.map.model import Body, Map

# Sizes in this package are written for a hex with this much room from centre to edge, on a map
# this wide, and are then scaled to the territory or the map at hand.
HEX_ROOM = 26
_LEAST_TITLE = 220
MAP_WIDTH = 950

_ALWAYS_DETAILED = 400  # territories


@dataclass(frozen=True, eq=False)
class World:
    """A body as it is drawn."""

    body: Body
    map: Map
    size: float  # of its usual territory
    disc: QRectF | None  # None for a body that is not round
    extent: QRectF
    title: QRectF  # empty if it has none
    pictured: bool  # the map's picture shows it, so it needs no scenery
    name: str  # as its title shows it
    epithet: str

    @cached_property
    def land(self) -> shapely.Geometry:
        land = self.map.outline(self.map.on_body(self.body.id))
        shapely.prepare(land)  # for the many points that are tested against it
        return land

    @cached_property
    def shore(self) -> Patchwork | None:
        return self._fringe(5.5) if self.body.look == "ocean" or self.disc is None else None

    @cached_property
    def shallows(self) -> Patchwork | None:
        return self._fringe(12) if self.body.look == "ocean" else None

    def _fringe(self, width: float) -> Patchwork:
        wider = shapely.buffer(self.land, width * self.size, quad_segs=3)
        return Patchwork(roughened(wider, self.size))


def _cut(text: str, font: QFont, room: float) -> str:
    return QFontMetricsF(font).elidedText(isolated(text), Qt.TextElideMode.ElideRight, room)


def title_font(body: Body) -> QFont:
    font = serif(18 if body.kind == "planet" else 13)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1.8)
    return font


class Chart:
    def __init__(self, map: Map) -> None:
        self.map = map
        land = rect_of(map.bounds)
        span = max(land.width(), land.height())
        self.sizes = _sizes(map, span)  # the scale of what stands in each territory
        self.size = median(self.sizes.values())
        # The scale of titles and scenery, which must not shrink to nothing beside a few hexes.
        gridded = any(territory.cell for territory in map.territories.values())
        self.unit = max(span / MAP_WIDTH, 0.75 * self.size * gridded)
        # How far a piece may stray outside its territory: hardly at all from a hex.
        hexes = all(territory.cell for territory in map.territories.values())
        self.reach = (6 if hexes else 36) * max(self.sizes.values())
        self.worlds = [self._world(body) for body in map.bodies.values() if map.on_body(body.id)]
        self.pictured = {world.body.id for world in self.worlds if world.pictured}
        self.in_space = any(w.body.kind != "flat" or w.body.look == "space" for w in self.worlds)

        scene = picture_bounds(map.picture) if map.picture else QRectF()
        for world in self.worlds:
            scene = scene.united(world.extent).united(world.title)
        self.storm_label = self._storm_label(scene) if map.storm else QRectF()
        self.scene = grown(scene.united(self.storm_label), 6 * self.unit)

        self._paths: dict[str, QPainterPath] = {}
        # Most answers change one player's holdings at most, so the rest are merged only once.
        self.merged = lru_cache(maxsize=128)(self._merged)

    def coasts(self) -> list[Patchwork]:
        """On a large map these take several frames' time to work out."""
        drawn = [world for world in self.worlds if not world.pictured]
        return [coast for world in drawn for coast in (world.shallows, world.shore) if coast]

    def centre(self, territory: str) -> QPointF:
        return QPointF(*self.map.territories[territory].centre)

    def path(self, territory: str) -> QPainterPath:
        if territory not in self._paths:
            self._paths[territory] = path_of(self.map.territories[territory].shape)
        return self._paths[territory]

    def visible(self, area: QRectF) -> list[str]:
        return self.map.near(bounds_of(area))

    def shows(self, scale: float, least: float) -> bool:
        """Is a detail that needs `least` pixels to the unit worth drawing at this scale?"""
        return len(self.sizes) <= _ALWAYS_DETAILED or scale * self.size >= least

    @cached_property
    def terrains(self) -> dict[tuple[str, str], Patchwork]:
        """The land of each body and terrain."""
        groups = defaultdict(list)
        for territory in self.map.territories.values():
            groups[territory.body, territory.terrain].append(territory.id)
        return {key: Patchwork(self.map.outline(ids)) for key, ids in groups.items()}

    def _merged(self, territories: frozenset[str], inset: float) -> Patchwork:
        """One outline round some territories, drawn in a little to leave room for a line."""
        parts = [self.map.outline(ids) for ids in self._by_body(territories)]
        inside = shapely.buffer(shapely.get_parts(parts), -inset, join_style="mitre")
        return Patchwork(shapely.MultiPolygon(list(shapely.get_parts(inside))))

    def _by_body(self, territories: Iterable[str]) -> list[list[str]]:
        groups = defaultdict(list)
        for territory in sorted(territories):
            groups[self.map.territories[territory].body].append(territory)
        return list(groups.values())

    def _world(self, body: Body) -> World:
        members = self.map.on_body(body.id)
        corners = shapely.get_coordinates([self.map.territories[each].shape for each in members])
        hull = shapely.convex_hull(shapely.LineString(corners))
        size = median(self.sizes[each] for each in members)
        extent = grown(rect_of(hull.bounds), 12 * size)
        disc, picture = None, self.map.picture
        pictured = picture is not None and picture_bounds(picture).contains(extent.center())
        if body.kind in ("planet", "moon") and not pictured:
            circle = shapely.minimum_bounding_circle(hull)
            margin = size * (17 if body.look == "ocean" else 8)
            disc = extent = square(
                circle.centroid.x, circle.centroid.y, rect_of(circle.bounds).width() + 2 * margin
            )
        title, font = QRectF(), title_font(body)
        room = max(_LEAST_TITLE, extent.width() / self.unit)  # or it runs over its neighbours
        name, epithet = _cut(body.name.upper(), font, room), _cut(body.epithet, sans(12), room)
        if not pictured and (body.kind != "flat" or len(self.map.bodies) > 1):
            width = self.unit * max(
                QFontMetricsF(font).horizontalAdvance(name),
                QFontMetricsF(sans(12)).horizontalAdvance(epithet),
            )
            height = self.unit * (font.pixelSize() + (26 if body.epithet else 10))
            title = QRectF(extent.center().x() - width / 2, extent.bottom(), width, height)
        return World(body, self.map, size, disc, extent, title, pictured, name, epithet)

    def _storm_label(self, scene: QRectF) -> QRectF:
        width = (40 + 10 * len(self.map.storm)) * self.unit
        label = QRectF(scene.left(), scene.center().y() - 50 * self.unit, width, 24 * self.unit)
        if any(label.intersects(world.extent.united(world.title)) for world in self.worlds):
            label.moveRight(scene.left())
        return label


@lru_cache(maxsize=2)
def chart_of(map: Map) -> Chart:
    return Chart(map)


def _sizes(map: Map, span: float) -> dict[str, float]:
    territories = list(map.territories.values())
    # The hexes of a body are all alike, so one is measured for the rest.
    sample = {each.body: each.id for each in territories if each.cell}
    models = [sample[each.body] if each.cell else each.id for each in territories]
    measured = [map.territories[each] for each in set(models)]
    edges = shapely.boundary([each.shape for each in measured])
    rooms = shapely.distance(edges, shapely.points([each.centre for each in measured])) / HEX_ROOM
    room_in = {each.id: room for each, room in zip(measured, rooms.tolist(), strict=True)}
    room = np.array([room_in[each] for each in models])
    # A vast region needs no vast counters, and a sliver must still show its own.
    regions = np.array([territory.cell is None for territory in territories])
    usual = median((np.minimum(room, span / 550) if regions.all() else room[~regions]).tolist())
    sizes = np.where(regions, np.clip(room, 0.6 * usual, 1.25 * usual), room)
    return dict(zip(map.territories, sizes.tolist(), strict=True))
