"""The choice being made on the map: what may be picked, and what has been."""

from collections import Counter

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPainterPath, QRadialGradient

from forlorn.app.painting.fonts import sans
from forlorn.app.painting.map_parts.chart import Chart, charted
from forlorn.app.painting.map_parts.colours import GLOW, SOOT
from forlorn.app.painting.map_parts.strokes import (
    draw_arrow,
    draw_patchwork,
    fill_roughly,
    fine_pen,
    pen,
    placed,
    write,
)
from forlorn.app.painting.palette import faded

_GLOW_FROM = 0.5  # pixels to the unit
_ATTACK = "#FF9A7A"
_FAINT = 0.6


class OrderMark(Struct, frozen=True):
    """An order's number, on an arrow or, if its way is one territory, inside that."""

    number: int
    way: tuple[str, ...]
    fights: bool = False
    faint: bool = False  # a fallback, or an order that may not happen


class Highlight(Struct, frozen=True):
    lit: frozenset[str] = frozenset()
    selected: str = ""
    origin: str = ""
    path: tuple[str, ...] = ()  # the steps after the origin
    pins: tuple[str, ...] = ()  # numbered from 1; "" for one that is not placed yet
    orders: tuple[OrderMark, ...] = ()

    @property
    def route(self) -> tuple[str, ...]:
        """The path from its start, if it goes anywhere."""
        begun = not self.origin or self.path[:1] == (self.origin,)
        way = self.path if begun else (self.origin, *self.path)
        return way if len(way) > 1 else ()

    def unlike(self, other: "Highlight") -> set[str]:
        """The territories that glow or are ringed in one, and not just so in the other."""
        rings = [{*enumerate((h.origin, h.selected, *h.path[-1:]))} for h in (self, other)]
        return {territory for _, territory in rings[0] ^ rings[1] if territory} | (
            self.lit ^ other.lit
        )


def draw_dusk(
    painter: QPainter, chart: Chart, highlight: Highlight, area: QRectF, scale: float
) -> None:
    """Goes under the holdings: all that cannot be picked dims."""
    if highlight.lit and chart.shows(scale, _GLOW_FROM):
        dark = QPainterPath()
        dark.addRect(area)
        for territory in chart.visible(area):
            if territory in highlight.lit or territory == highlight.origin:
                dark.addPath(chart.path(territory))  # a hole
        fill_roughly(painter, [dark], faded(SOOT, 0.42))


def draw_glow(
    painter: QPainter,
    chart: Chart,
    highlight: Highlight,
    area: QRectF,
    scale: float,
    *,
    paper: bool = False,
) -> None:
    """Goes under the pieces."""
    lit = highlight.lit
    if lit and chart.shows(scale, _GLOW_FROM):
        edge = fine_pen(GLOW, 1.1 * chart.size)
        for territory in chart.visible(area):
            if territory in lit:
                fill_roughly(painter, [chart.path(territory)], _glow(chart, territory))
                painter.strokePath(chart.path(territory), edge)
    elif lit:
        draw_patchwork(painter, chart.merged(lit, 0), area, faded(GLOW, 0.6))
    if highlight.origin:
        draw_ring(painter, chart, highlight.origin, 1.6 * chart.size)
    if chosen := highlight.path[-1] if highlight.path else "":
        draw_ring(painter, chart, chosen, 3 * chart.size)
    if highlight.selected and paper:
        painter.strokePath(chart.path(highlight.selected), pen(SOOT, 4 * chart.size))
    elif highlight.selected:
        draw_ring(painter, chart, highlight.selected, max(3 * chart.size, 2 / scale))


@charted
def _glow(chart: Chart, territory: str) -> QBrush:
    box = chart.path(territory).boundingRect()
    glow = QRadialGradient(box.center(), max(box.width(), box.height()) / 2)
    glow.setColorAt(0.55, faded(GLOW, 0))
    glow.setColorAt(1, faded(GLOW, 0.5))
    return QBrush(glow)


def draw_ring(painter: QPainter, chart: Chart, territory: str, width: float) -> None:
    painter.strokePath(chart.path(territory), pen(faded(SOOT, 0.7), 1.9 * width))
    painter.strokePath(chart.path(territory), pen("#FFFFFF", width))


def draw_route(painter: QPainter, chart: Chart, highlight: Highlight) -> None:
    """Goes over the pieces: an arrow along the path, with each step on the way numbered."""
    if not (way := highlight.route):
        return
    size = chart.size
    points = [chart.centre(territory) for territory in way]
    start = _towards(points[0], points[1], 16 * size)
    tip = _towards(points[-1], points[-2], 11 * size)
    draw_arrow(painter, [start, *points[1:-1], tip], 1.1 * size, GLOW, faded(SOOT, 0.85))
    for number, point in enumerate(points[1:-1], start=1):
        with placed(painter, point, size):
            _draw_number(painter, number)


def draw_pins(painter: QPainter, chart: Chart, highlight: Highlight) -> None:
    for territory in filter(None, dict.fromkeys(highlight.pins)):
        numbers = [n for n, pin in enumerate(highlight.pins, start=1) if pin == territory]
        with placed(painter, chart.centre(territory), chart.size):
            for place, number in enumerate(numbers):
                _draw_number(painter, number, 13 * (place - (len(numbers) - 1) / 2))


def draw_orders(painter: QPainter, chart: Chart, highlight: Highlight, scale: float) -> None:
    """Goes over the pieces. Drawn back from the map, the numbers stay large enough to read."""
    size = _number_size(chart, scale)
    discs: list[tuple[QPointF, OrderMark, str]] = []
    for mark in highlight.orders:
        colour = _ATTACK if mark.fights else GLOW
        points = [chart.centre(territory) for territory in mark.way]
        painter.setOpacity(_FAINT if mark.faint else 1)
        if len(points) > 1:
            # Short, to leave the counters and names at either end in sight.
            start = _towards(points[0], points[1], 17 * chart.size)
            tip = _towards(points[-1], points[-2], 13 * chart.size)
            draw_arrow(painter, [start, *points[1:-1], tip], 0.95 * chart.size, colour, SOOT)
            spot = QLineF(points[0], points[1]).pointAt(0.41)
        else:
            outline = chart.path(mark.way[0])
            painter.strokePath(outline, pen(SOOT, 4.4 * chart.size))
            painter.strokePath(outline, pen(colour, 2.2 * chart.size, (2, 2.4)))
            spot = points[0] + QPointF(-17, -10) * chart.size
        while any(spot == taken for taken, _, _ in discs):
            spot = spot + QPointF(14 * size, 0)
        discs.append((spot, mark, colour))
    for spot, mark, colour in discs:
        painter.setOpacity(_FAINT if mark.faint else 1)
        with placed(painter, spot, size):
            _draw_number(painter, mark.number, colour=colour)
    painter.setOpacity(1)


def orders_reach(chart: Chart, highlight: Highlight, scale: float) -> float:
    """How far past their territories the numbers may stand, in a row where they share a spot."""
    crowd = max(Counter(mark.way[:2] for mark in highlight.orders).values(), default=1)
    return 14 * crowd * _number_size(chart, scale)


def _number_size(chart: Chart, scale: float) -> float:
    return max(0.72 * chart.size, 1.1 / scale)


def _draw_number(painter: QPainter, number: int, x: float = 0, colour: str = GLOW) -> None:
    painter.setPen(pen(SOOT, 1.2))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(QPointF(x, 0), 7.6, 7.6)
    write(painter, str(number), x, 0, sans(11, QFont.Weight.Bold), SOOT)


def _towards(start: QPointF, end: QPointF, distance: float) -> QPointF:
    line = QLineF(start, end)
    return line.pointAt(distance / max(line.length(), 2.5 * distance))
