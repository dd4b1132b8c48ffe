"""Battles on the map: a numbered marker, and an arrow from where the attack came."""

from collections import Counter

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.map_parts.chart import Chart
from forlorn.app.painting.map_parts.lettering import enlargement
from forlorn.app.painting.map_parts.pieces import Pieces
from forlorn.app.painting.map_parts.strokes import draw_arrow, pen, placed
from forlorn.rules.mechanics.display.board import Clash


def draw_battlefields(
    painter: QPainter, chart: Chart, clashes: tuple[Clash, ...], pieces: Pieces, area: QRectF
) -> None:
    """Goes under the pieces: a broken line, which no player's border can be mistaken for."""
    for territory in dict.fromkeys(clash.territory for clash in clashes if not clash.played):
        path, width = chart.path(territory), 2.4 * chart.sizes[territory]
        if area.intersects(path.boundingRect()):
            painter.strokePath(path, pen(pieces.ink, width))
            painter.strokePath(path, pen(pieces.palette.battle, width, (1.6, 2.2)))


def draw_battles(
    painter: QPainter, chart: Chart, clashes: tuple[Clash, ...], pieces: Pieces, scale: float
) -> None:
    for clash in clashes:
        if clash.origin and clash.origin != clash.territory:
            _draw_attack(painter, chart, clash, pieces)

    earlier: Counter[str] = Counter()
    for clash in clashes:
        size = max(chart.sizes[clash.territory], chart.size)  # however small the territory
        if not chart.shows(scale, 0.8):
            size = 0.8 / scale  # a battle must be found from any height
        grow = enlargement(painter, 12 * 0.8 * size) if pieces.printed else 1
        corner = QPointF(14 + 14 * grow * earlier[clash.territory], -21.5)
        spot = chart.centre(clash.territory) + corner * max(
            chart.sizes[clash.territory], 0.8 * chart.size
        )
        earlier[clash.territory] += 1
        mine = pieces.viewer in clash.players
        with placed(painter, spot, 0.8 * size * grow):
            pieces.battle(
                painter, clash.number, solid=mine or not pieces.viewer, played=clash.played
            )


def _draw_attack(painter: QPainter, chart: Chart, clash: Clash, pieces: Pieces) -> None:
    size = chart.sizes[clash.territory]
    line = QLineF(chart.centre(clash.origin), chart.centre(clash.territory))
    clear = min(0.37, 22 * size / max(line.length(), size))
    ends = [line.pointAt(clear), line.pointAt(1 - clear)]
    if abs(line.dx()) < size:
        # Straight up or down would cover an id and a flag.
        ends = [end - QPointF(18 * size, 0) for end in ends]
    else:  # its point goes between the counters and the name
        drop = line.y2() + 4 * size - ends[1].y()
        ends = [end + QPointF(0, max(-14 * size, min(drop, 14 * size))) for end in ends]
    draw_arrow(painter, ends, 0.9 * size, pieces.ink, pieces.casing)
