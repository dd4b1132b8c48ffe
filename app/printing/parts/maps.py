"""The map in ink: whole, with its legend, or just the ground around one territory."""

import math
from functools import partial

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.map_parts.paths import rect_of, square
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.blocks import Block, Drawing, Panel
from forlorn.app.printing.kit.ink import outline
from forlorn.map.geometry import polygons
from forlorn.map.model import Map
from forlorn.rules.mechanics.display.board import Board

_LEGEND_TEXT = 11

# In map units, at the scale of hexes, which are 60 wide.
_READABLE = 1400  # across a page
_BEYOND = 80  # shown round a player's ground
_SMALLEST_PANEL = 250
_MOST_PANELS = 6
_PANEL_GAP = 6


def own_map(map: Map, board: Board, viewer: str) -> MapPainter:
    """For a briefing. Of a map that is too large to read there, only the viewer's parts."""
    drawn = MapPainter(map, board, PAPER, viewer=viewer)
    theirs = [
        *(territory for territory, owner in board.owners.items() if owner == viewer),
        *(counter.territory for counter in board.counters if counter.owner == viewer),
        *(clash.territory for clash in board.clashes if viewer in clash.players),
    ]
    span = max(drawn.scene.width(), 1.6 * drawn.scene.height())
    if theirs and span > _READABLE * drawn.chart.size:
        return _Fronts(map, board, viewer, theirs)
    return drawn


def full_height(drawn: MapPainter, width: float) -> float:
    """The height at which the map fills a width."""
    return width * drawn.scene.height() / drawn.scene.width()


def legend(drawn: MapPainter) -> Block:
    return Panel(_Legend(drawn), 12, 4, partial(outline, corner=4, weight=0.8, colour=PAPER.muted))


def close_up(map: Map, board: Board, territory: str, height: float) -> Block:
    drawn = MapPainter(map, board, PAPER)

    def draw(painter: QPainter, rect: QRectF) -> None:
        drawn.paint_close_up(painter, [territory], rect, ringed=territory)
        outline(painter, rect, 2, 0.8, PAPER.muted)

    return Drawing(height, draw)


class _Legend(Block):
    def __init__(self, drawn: MapPainter) -> None:
        super().__init__()
        self._drawn = drawn

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        self._drawn.draw_legend(painter, rect, px=_LEGEND_TEXT)

    def _measure(self, width: float) -> float:
        return self._drawn.legend_height(width, px=_LEGEND_TEXT)


class _Fronts(MapPainter):
    """A panel for each cluster of some territories, the largest first."""

    def __init__(self, map: Map, board: Board, viewer: str, territories: list[str]) -> None:
        super().__init__(map, board, PAPER, viewer=viewer)
        size = self.chart.size
        boxes = [map.territories[each].shape.envelope for each in territories]
        near = shapely.union_all(shapely.buffer(boxes, _BEYOND * size, join_style="mitre"))
        clusters = sorted(polygons(near), key=lambda each: -each.area)[:_MOST_PANELS]
        self._parts = [
            part | square(part.center().x(), part.center().y(), _SMALLEST_PANEL * size)
            for part in (rect_of(each.bounds) for each in clusters)
        ]
        self._rows = 1 if len(clusters) <= 3 else 2
        self.scene = QRectF(0, 0, 1, 0.42 if self._rows == 1 else 0.62)  # the shape it asks for

    def paint(self, painter: QPainter, target: QRectF) -> None:
        across = math.ceil(len(self._parts) / self._rows)
        width = (target.width() + _PANEL_GAP) / across
        height = (target.height() + _PANEL_GAP) / self._rows
        for index, part in enumerate(self._parts):
            row, column = divmod(index, across)
            panel = QRectF(column * width, row * height, width - _PANEL_GAP, height - _PANEL_GAP)
            panel.translate(target.topLeft())
            self.paint_part(painter, part, panel)
            outline(painter, panel, 2, 0.8, PAPER.muted)
