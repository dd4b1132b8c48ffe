"""The map in ink: whole, with its legend, or just the ground around one territory."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from forlorn.app.look.palette import PAPER
from forlorn.app.mapview.drawing.paths import grown, rect_of
from forlorn.app.mapview.drawing.worlds import draw_borders
from forlorn.app.mapview.painter import MapPainter, fit
from forlorn.app.printing.kit.blocks import Block, Drawing, Panel
from forlorn.app.printing.kit.ink import outline
from forlorn.map.model import Map
from forlorn.rules.reports.board import Board

_LEGEND_TEXT = 11
_READABLE = 1400  # map units across a page, at the scale of hexes, which are 60 wide
_BEYOND = 130


def own_map(map: Map, board: Board, viewer: str) -> MapPainter:
    """For a briefing. Of a map that is too large to read there, only the viewer's part."""
    drawn = MapPainter(map, board, PAPER, viewer=viewer)
    theirs = [
        *(territory for territory, owner in board.owners.items() if owner == viewer),
        *(counter.territory for counter in board.counters if counter.owner == viewer),
        *(clash.territory for clash in board.clashes if viewer in clash.players),
    ]
    size = drawn.chart.size
    if theirs and max(drawn.scene.width(), 1.6 * drawn.scene.height()) > _READABLE * size:
        part = grown(rect_of(map.outline(theirs).bounds), _BEYOND * size)
        least = QRectF(0, 0, 0.7 * _READABLE * size, 0.35 * _READABLE * size)
        least.moveCenter(part.center())
        drawn.scene &= part | least
    return drawn


def full_height(drawn: MapPainter, width: float) -> float:
    """The height at which the map fills a width."""
    return width * drawn.scene.height() / drawn.scene.width()


def legend(drawn: MapPainter) -> Block:
    return Panel(_Legend(drawn), 12, 4, partial(outline, corner=4, weight=0.8, colour=PAPER.muted))


def close_up(map: Map, board: Board, territory: str, height: float) -> Block:
    drawn = MapPainter(map, board, PAPER)
    ground = rect_of(map.territories[territory].shape.bounds)
    margin = 0.95 if map.territories[territory].cell else 0.12  # a region is large already
    surroundings = grown(ground, margin * max(ground.width(), ground.height()))

    def draw(painter: QPainter, rect: QRectF) -> None:
        camera = fit(surroundings, rect)
        area = camera.inverted()[0].mapRect(rect)
        painter.save()
        painter.setClipRect(rect)
        painter.setWorldTransform(camera, True)
        painter.fillPath(drawn.chart.path(territory), QColor(PAPER.card))
        draw_borders(painter, drawn.chart, area, True)
        painter.strokePath(drawn.chart.path(territory), QPen(QColor(PAPER.text), 3 / camera.m11()))
        # The painter draws a little beyond its area, and the frame would slice through that.
        drawn.paint_play(painter, grown(area, -1.3 * drawn.chart.reach), camera.m11())
        painter.restore()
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
