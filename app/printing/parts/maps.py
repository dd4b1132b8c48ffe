"""The map in ink: whole, with its legend, or just the ground around one territory."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.blocks import Block, Drawing, Panel
from forlorn.app.printing.kit.ink import outline

_LEGEND_TEXT = 11


def legend(drawn: MapPainter) -> Block:
    return Panel(Key(drawn), 12, 4, frame)


def close_up(drawn: MapPainter, territory: str, height: float) -> Block:
    def draw(painter: QPainter, rect: QRectF) -> None:
        drawn.paint_close_up(painter, drawn.around([territory]), rect, ringed=territory)
        frame(painter, rect)

    return Drawing(height, draw)


def frame(painter: QPainter, rect: QRectF) -> None:
    outline(painter, rect, 2, 0.8, PAPER.muted)


class Key(Block):
    def __init__(self, drawn: MapPainter) -> None:
        super().__init__()
        self._drawn = drawn

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        self._drawn.draw_legend(painter, rect, px=_LEGEND_TEXT)

    def _measure(self, width: float) -> float:
        return self._drawn.legend_height(width, px=_LEGEND_TEXT)
