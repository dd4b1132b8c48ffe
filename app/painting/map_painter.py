"""Draws a map and what is on it, to anything that Qt can paint on."""

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from functools import reduce

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QTransform

from forlorn.app.painting.map_parts import legend, sky, worlds
from forlorn.app.painting.map_parts.battles import (
    attacks,
    draw_attacks,
    draw_battlefields,
    draw_battles,
)
from forlorn.app.painting.map_parts.chart import chart_of
from forlorn.app.painting.map_parts.colours import sea_colour
from forlorn.app.painting.map_parts.contents import Contents
from forlorn.app.painting.map_parts.highlight import (
    Highlight,
    draw_dusk,
    draw_glow,
    draw_orders,
    draw_pins,
    draw_route,
    orders_reach,
)
from forlorn.app.painting.map_parts.holdings import Holdings
from forlorn.app.painting.map_parts.legend import TEXT, Entry
from forlorn.app.painting.map_parts.passages import draw_crossings_and_walls, draw_lines
from forlorn.app.painting.map_parts.paths import grown
from forlorn.app.painting.map_parts.picture import draw_picture
from forlorn.app.painting.map_parts.pieces import Pieces
from forlorn.app.painting.map_parts.strokes import placed
from forlorn.app.painting.palette import COLOUR_PAPER, PAPER, Palette
from forlorn.app.painting.scenery.land import OVERHANG, land_of
from forlorn.map.model import Map
from forlorn.map.progress import report
from forlorn.rules.mechanics.display.board import Board


class Layer(Enum):
    GRAPH = "Territory graph"
    SUPPLY = "Supply lines"
    YIELDS = "Yields"
    IDS = "Territory ids"


DEFAULT_LAYERS = frozenset({Layer.IDS})
NO_HIGHLIGHT = Highlight()
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing

# On a large map each detail waits for this many pixels to the unit. A hex is 60 units across.
_BORDERS_FROM = 0.3
_FEW_BORDERS_FROM = 0.12  # on paper, or where there are too few to slow a frame
_FEW = 3000
_PIECES_FROM = 0.45
_LABELS_FROM = 0.65

_SURROUNDINGS = 44
_STORM_REACH = 110  # of its wisps in ink, past its label


def fit(scene: QRectF, target: QRectF) -> QTransform:
    """Shows all of a scene, as large as it can be, in the middle of a target."""
    scale = min(target.width() / scene.width(), target.height() / scene.height())
    offset = target.center() - scene.center() * scale
    return QTransform(scale, 0, 0, scale, offset.x(), offset.y())


@contextmanager
def _looking_at(painter: QPainter, part: QRectF, target: QRectF) -> Iterator[tuple[QRectF, float]]:
    """Gives the area of the map that fills the target, and its pixels to the unit."""
    camera = fit(part, target)
    page = painter.worldTransform()  # which a printer may have turned on its side
    painter.save()
    painter.setRenderHints(SMOOTH)
    painter.setClipRect(target, Qt.ClipOperation.IntersectClip)
    painter.setWorldTransform(camera, True)
    scale = camera.m11() * math.hypot(page.m11(), page.m12())
    try:
        yield camera.inverted()[0].mapRect(target), scale
    finally:  # it may be cancelled
        painter.restore()


class MapPainter:
    """Cheap to make: all that depends on the map alone is kept from one board to the next."""

    def __init__(
        self,
        map: Map,
        board: Board,
        palette: Palette,
        *,
        viewer: str = "",
        layers: frozenset[Layer] = DEFAULT_LAYERS,
    ) -> None:
        self.chart = chart_of(map)
        self.scene = QRectF(self.chart.scene)
        self.board = board
        self.palette = palette
        self.layers = layers
        self.pieces = Pieces(palette, viewer)
        self.land = land_of(self.chart, board)
        self._holdings = Holdings(self.chart, board, self.pieces)
        self.contents = Contents(self.chart, board, self.pieces)

    def paint(self, painter: QPainter, target: QRectF) -> None:
        """Fit the whole map in a rectangle."""
        self.paint_part(painter, self.scene, target)

    def around(self, territories: Collection[str]) -> QRectF:
        """The part of the map that shows some territories, with a little of their neighbours."""
        boxes = (self.chart.path(each).boundingRect() for each in territories)
        return grown(reduce(QRectF.united, boxes), _SURROUNDINGS * self.chart.size)

    def paint_close_up(
        self, painter: QPainter, part: QRectF, target: QRectF, ringed: str = ""
    ) -> None:
        """An area enlarged, without the names and pieces that the frame would slice."""
        if target.isEmpty():
            return
        highlight = Highlight(selected=ringed)
        with _looking_at(painter, part, target) as (area, scale):
            self._paint_land_under_sky(painter, area, scale)
            self.paint_ground(painter, area, scale, highlight)
            chart = self.chart
            inside = [each for each in chart.visible(area) if area.contains(self._label_box(each))]
            self._paint_contents(painter, inside, scale)
            clashes = tuple(each for each in self.board.clashes if each.territory in inside)
            draw_battles(painter, chart, clashes, self.pieces, scale)

    def paint_part(self, painter: QPainter, part: QRectF, target: QRectF) -> None:
        """Fit an area of the map in a rectangle."""
        if not target.isEmpty():
            with _looking_at(painter, part, target) as (area, scale):
                self.paint_all(painter, area, scale)

    def paint_all(self, painter: QPainter, area: QRectF, scale: float) -> None:
        report()
        self.paint_backdrop(painter, area, scale)
        report()
        self.paint_play(painter, area, scale)
        report()

    def paint_backdrop(self, painter: QPainter, area: QRectF, scale: float) -> None:
        """The sky and the bare land in an area of the map, at `scale` pixels to the map unit."""
        self._paint_land_under_sky(painter, area, scale)
        self.paint_titles(painter, area)

    def paint_sky(self, painter: QPainter, area: QRectF, scale: float) -> None:
        chart, area = self.chart, grown(area, self.chart.reach)
        if self.palette not in (PAPER, COLOUR_PAPER):
            sky.draw_sky(painter, chart, self.palette, area, scale)
        elif not (self.pieces.paper or chart.in_space or chart.pictured):
            painter.fillRect(area, sea_colour(self.palette))

    def paint_titles(self, painter: QPainter, area: QRectF) -> None:
        chart = self.chart
        storm = grown(chart.storm_label, _STORM_REACH * chart.unit)
        if self.palette in (PAPER, COLOUR_PAPER) and chart.map.storm and area.intersects(storm):
            sky.draw_storm_in_ink(painter, chart, self.palette)
        worlds.draw_titles(painter, chart, self.palette, area)

    def paint_land(self, painter: QPainter, area: QRectF, scale: float) -> None:
        chart, paper = self.chart, self.pieces.paper
        area = grown(area, chart.reach)
        if paper:
            worlds.draw_worlds_in_ink(painter, chart)
        else:
            worlds.draw_worlds(painter, chart, area, pale=self.pieces.printed)
        self.land.draw(painter, area, scale, ink=paper)
        if self._shows_borders(scale):
            worlds.draw_borders(painter, chart, area, paper)
            draw_crossings_and_walls(painter, chart, area, self.pieces)
        elif paper:
            worlds.draw_coasts_in_ink(painter, chart, area, scale)

    def paint_play(
        self, painter: QPainter, area: QRectF, scale: float, highlight: Highlight = NO_HIGHLIGHT
    ) -> None:
        """The state of play, which goes over the backdrop."""
        self.paint_ground(painter, area, scale, highlight)
        self.paint_pieces(painter, area, scale)
        self.paint_markers(painter, scale, highlight)

    def paint_ground(
        self, painter: QPainter, area: QRectF, scale: float, highlight: Highlight = NO_HIGHLIGHT
    ) -> None:
        """All that lies flat."""
        self.paint_dusk(painter, area, scale, highlight)
        self.paint_holdings(painter, area, scale)
        self.paint_tracks(painter, area, scale, highlight)

    def paint_dusk(
        self, painter: QPainter, area: QRectF, scale: float, highlight: Highlight
    ) -> None:
        draw_dusk(painter, self.chart, highlight, grown(area, self.chart.reach), scale)

    def paint_holdings(self, painter: QPainter, area: QRectF, scale: float) -> None:
        self._holdings.draw(painter, grown(area, self.chart.reach), scale)

    def paint_tracks(
        self, painter: QPainter, area: QRectF, scale: float, highlight: Highlight
    ) -> None:
        """What lies on the holdings: battlefields, the glow and the lines across the land."""
        chart = self.chart
        area = grown(area, chart.reach)
        if not self.pieces.paper:
            draw_battlefields(painter, chart, self.board.clashes, self.pieces, area)
        draw_glow(painter, chart, highlight, area, scale, paper=self.pieces.paper)
        draw_lines(painter, chart, self.board.lines, self.pieces, area)
        if Layer.GRAPH in self.layers and self._shows_borders(scale):
            self._holdings.draw_graph(painter, area, scale)
        if Layer.SUPPLY in self.layers:
            self._holdings.draw_supply_lines(painter)
        draw_attacks(painter, chart, self.board.clashes, self.pieces, area)

    def paint_pieces(self, painter: QPainter, area: QRectF, scale: float) -> None:
        self._paint_contents(painter, self.chart.visible(grown(area, self.chart.reach)), scale)

    def paint_markers(self, painter: QPainter, scale: float, highlight: Highlight) -> None:
        draw_battles(painter, self.chart, self.board.clashes, self.pieces, scale)
        draw_orders(painter, self.chart, highlight, scale)
        draw_route(painter, self.chart, highlight)
        draw_pins(painter, self.chart, highlight)

    def backdrop_unlike(self, other: "MapPainter") -> list[QRectF] | None:
        """Where another board on the same map shows other terrain. None is everywhere."""
        unlike = set() if self.land is other.land else self.land.unlike(other.land)
        margin = OVERHANG * self.chart.size
        return None if unlike is None else [grown(each, margin) for each in self._boxes(unlike)]

    def holdings_unlike(self, other: "MapPainter") -> list[QRectF] | None:
        """Where another board on the same map, in the same style, has other owners."""
        if self._liveries() != other._liveries():
            return None
        changed = self.board.owners.items() ^ other.board.owners.items()
        return self._boxes({territory for territory, _ in changed})

    def tracks_unlike(
        self, other: "MapPainter", ours: Highlight, theirs: Highlight
    ) -> list[QRectF] | None:
        """Where it has other tracks, or another dusk."""
        if (self._lines(), bool(ours.lit)) != (other._lines(), bool(theirs.lit)):
            return None
        fields = [
            {c.territory for c in each.board.clashes if not c.played} for each in (self, other)
        ]
        unlike = fields[0] ^ fields[1]
        arrows = attacks(self.board.clashes) ^ attacks(other.board.clashes)
        spans = [grown(self.chart.span(*ends), self.chart.reach) for ends in arrows]
        return self._boxes(unlike | ours.unlike(theirs)) + spans

    def markers_unlike(
        self, other: "MapPainter", ours: Highlight, theirs: Highlight, scale: float
    ) -> list[QRectF] | None:
        """Where it has other battles' numbers, orders, pins or route."""
        if (self.board.clashes, ours.pins) != (other.board.clashes, theirs.pins):
            return None
        ways = [*(mark.way for mark in {*ours.orders} ^ {*theirs.orders})]
        if ours.route != theirs.route:
            ways += [each.route for each in (ours, theirs) if each.route]
        if not ways:
            return []
        margin = max(orders_reach(self.chart, each, scale) for each in (ours, theirs))
        return [grown(reduce(QRectF.united, self._boxes({*way})), margin) for way in ways]

    def pieces_unlike(self, other: "MapPainter") -> list[QRectF]:
        """Where another board on the same map, in the same style, has other pieces."""
        return self._boxes(self.contents.unlike(other.contents))

    def legend(self, *, players: bool = False) -> list[Entry]:
        """What is on this board. With `players`, whose flag is whose comes first."""
        return [
            *(legend.player_entries(self.board, self.pieces) if players else ()),
            *legend.feature_entries(self.board, self.pieces),
            *legend.piece_entries(self.board, self.pieces),
        ]

    def legend_height(self, width: float, *, px: float = TEXT, players: bool = False) -> float:
        """The height of the legend when wrapped to a width, with text `px` pixels high."""
        zoom = px / TEXT
        return zoom * legend.flow_height(self.legend(players=players), width / zoom)

    def draw_legend(
        self, painter: QPainter, rect: QRectF, *, px: float = TEXT, players: bool = False
    ) -> None:
        """The legend, from the top left of a rectangle, with no frame or margin."""
        zoom = px / TEXT
        boxes = legend.flow(self.legend(players=players), rect.width() / zoom)
        painter.save()
        painter.setRenderHints(SMOOTH)
        with placed(painter, QPointF(rect.topLeft()), zoom):
            legend.draw_entries(painter, boxes, self.palette.text)
        painter.restore()

    def _paint_land_under_sky(self, painter: QPainter, area: QRectF, scale: float) -> None:
        self.paint_sky(painter, area, scale)
        if picture := self.chart.map.picture:
            draw_picture(painter, picture, paper=self.pieces.paper)
        self.paint_land(painter, area, scale)

    def _paint_contents(self, painter: QPainter, territories: Sequence[str], scale: float) -> None:
        if not self.chart.shows(scale, _PIECES_FROM):
            self.contents.draw_from_afar(painter, territories, scale)
            return
        labels = self.chart.shows(scale, _LABELS_FROM)
        ids, yields = Layer.IDS in self.layers, Layer.YIELDS in self.layers
        for each in territories:
            self.contents.draw(painter, each, scale, labels=labels, ids=ids, yields=yields)

    def _label_box(self, territory: str) -> QRectF:
        """About what its name and pieces cover."""
        chart, centre = self.chart, self.chart.centre(territory)
        half = QPointF(chart.room(territory) / 2 - 1, 23) * chart.sizes[territory]
        return QRectF(centre - half, centre + half)

    def _boxes(self, territories: set[str]) -> list[QRectF]:
        chart = self.chart
        return [grown(chart.path(each).boundingRect(), chart.reach) for each in territories]

    def _liveries(self) -> object:
        """What a change to would show in every holding."""
        return self.pieces.paper and self.pieces.viewer, self.board.banners, self.board.teams

    def _lines(self) -> object:
        return self.board.lines, Layer.SUPPLY in self.layers and self.board.supply_lines

    def _shows_borders(self, scale: float) -> bool:
        cheap = self.pieces.paper or len(self.chart.sizes) <= _FEW
        return self.chart.shows(scale, _FEW_BORDERS_FROM if cheap else _BORDERS_FROM)
