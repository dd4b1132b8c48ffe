"""Where everything goes. Worked out once for each map, whatever is played on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache, wraps
from statistics import median  # numpy's would add the import of numpy.ma to every launch
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainterPath
from shapely.geometry.base import BaseGeometry

from forlorn.app.painting.fonts import sans, serif
from forlorn.app.painting.map_parts.paths import (
    Patchwork,
    bounds_of,
    grown,
    path_of,
    rect_of,
    square,
)
from forlorn.app.painting.map_parts.picture import picture_bounds
from forlorn.map.direction import isolated
from forlorn.map.model import Body, Map, Territory

P = ParamSpec("P")
T = TypeVar("T")

# Sizes in this package are written for a hex with this much room from centre to edge, on a map
# this wide, and are then scaled to the territory or the map at hand.
HEX_ROOM = 26
HEX_LINE = 48  # the width of a hex where its name is
_LEAST_TITLE = 220
MAP_WIDTH = 950

INK_FROM = 0.6  # pixels to the unit: any smaller, fine lines in ink run together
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
    def ground(self) -> Patchwork:
        return Patchwork(self.land)

    @property
    def at_sea(self) -> bool:
        return self.body.look == "ocean" or _is_island(self.body, self.map)


def _is_island(body: Body, map: Map) -> bool:
    return body.kind == "flat" and body.look != "space" and map.theme != "space"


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
        cells = [territory.cell for territory in map.territories.values()]
        gridded = any(cells)
        self.unit = max(span / MAP_WIDTH, 0.75 * self.size * gridded)
        # How far a piece may stray outside its territory: hardly at all from a hex.
        self.reach = (6 if all(cells) else 36) * max(self.sizes.values())
        self.worlds = [self._world(body) for body in map.bodies.values() if map.on_body(body.id)]
        self.pictured = {world.body.id for world in self.worlds if world.pictured}
        self.in_space = not all(_is_island(world.body, map) for world in self.worlds)
        # A hex of each body, whose shape the rest share.
        self.models = {each.body: each.id for each in map.territories.values() if each.cell}

        scene = picture_bounds(map.picture) if map.picture else QRectF()
        for world in self.worlds:
            scene = scene.united(world.extent).united(world.title)
        self.storm_label = self._storm_label(scene) if map.storm else QRectF()
        self.scene = grown(scene.united(self.storm_label), 6 * self.unit)

        self.figures: dict[object, Any] = {}  # see `charted`
        self._paths: dict[str, QPainterPath] = {}
        self.room = lru_cache(maxsize=4096)(self._room)
        # Most answers change one player's holdings at most, so the rest are merged only once.
        self.merged = lru_cache(maxsize=192)(self._merged)
        self._outlines = lru_cache(maxsize=64)(self._joined)

    def centre(self, territory: str) -> QPointF:
        return QPointF(*self.map.territories[territory].centre)

    def path(self, territory: str) -> QPainterPath:
        if territory not in self._paths:
            self._paths[territory] = path_of(self.map.territories[territory].shape)
        return self._paths[territory]

    def span(self, a: str, b: str) -> QRectF:
        """The rectangle round two territories."""
        return self.path(a).boundingRect() | self.path(b).boundingRect()

    def visible(self, area: QRectF) -> list[str]:
        return self.map.near(bounds_of(area))

    def shows(self, scale: float, least: float) -> bool:
        """Is a detail that needs `least` pixels to the unit worth drawing at this scale?"""
        return len(self.sizes) <= _ALWAYS_DETAILED or scale * self.size >= least

    def _room(self, territory: str) -> float:
        """The width that its name may take, at the scale of what stands in it."""
        place = self.map.territories[territory]
        if place.cell:
            return HEX_LINE
        x, y, size = *place.centre, self.sizes[territory]
        left, _, right, _ = place.shape.bounds
        lines = shapely.MultiLineString(
            [[(left, y + n * size), (right, y + n * size)] for n in (4, 13)]
        )
        edges = shapely.get_coordinates(shapely.intersection(place.shape.boundary, lines))
        return max(HEX_LINE, 1.8 * min(np.abs(edges[:, 0] - x).tolist(), default=0) / size)

    def _merged(self, territories: frozenset[str], inset: float) -> Patchwork:
        """One outline round some territories, drawn in a little to leave room for a line."""
        inside = shapely.buffer(self._outlines(territories), -inset, join_style="mitre")
        return Patchwork(shapely.MultiPolygon(list(shapely.get_parts(inside))))

    def _joined(self, territories: frozenset[str]) -> np.ndarray:
        return np.asarray(
            shapely.get_parts([self.map.outline(ids) for ids in self._by_body(territories)])
        )

    def _by_body(self, territories: Iterable[str]) -> list[list[str]]:
        groups = defaultdict(list)
        for territory in sorted(territories):
            groups[self.map.territories[territory].body].append(territory)
        return list(groups.values())

    def _world(self, body: Body) -> World:
        members = self.map.on_body(body.id)
        hull = _hull([self.map.territories[each] for each in members])
        size = median(self.sizes[each] for each in members)
        extent = grown(rect_of(hull.bounds), (20 if _is_island(body, self.map) else 12) * size)
        disc, picture = None, self.map.picture
        pictured = picture is not None and picture_bounds(picture).contains(extent.center())
        if body.kind in ("planet", "moon") and not pictured:
            circle = shapely.minimum_bounding_circle(hull)
            margin = size * (17 if body.look == "ocean" else 10)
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


def charted(work_out: Callable[Concatenate[Chart, P], T]) -> Callable[Concatenate[Chart, P], T]:
    """Remember what depends on the map alone. An `lru_cache` would keep every edited map alive."""

    @wraps(work_out)
    def recall(chart: Chart, /, *args: P.args, **keywords: P.kwargs) -> T:
        if (key := (work_out, *args, *keywords.items())) not in chart.figures:
            chart.figures[key] = work_out(chart, *args, **keywords)
        figure: T = chart.figures[key]
        return figure

    return recall


def _hull(territories: list[Territory]) -> BaseGeometry:
    """Hexes are all alike, so only the outermost of them count."""
    hexes = {each.centre: each.shape for each in territories if each.cell}
    shapes = [each.shape for each in territories if not each.cell]
    if len(hexes) > 2:
        outermost = shapely.convex_hull(shapely.linestrings(np.array(list(hexes))))
        shapes += [hexes[x, y] for x, y in shapely.get_coordinates(outermost).tolist()]
    else:
        shapes += hexes.values()
    return shapely.convex_hull(shapely.LineString(shapely.get_coordinates(shapes)))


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
