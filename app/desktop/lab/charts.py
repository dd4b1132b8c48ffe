"""The report's charts."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.chart import round_step
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.map_painter import SMOOTH
from forlorn.app.painting.map_parts.strokes import NO_PEN, pen, write
from forlorn.app.painting.palette import faded, mixed
from forlorn.rules.tools.lab.findings import TOLERANCE, Findings, is_stray

Draw = Callable[[QPainter, QRectF], None]

ROW, AXIS = 20, 22  # the least height of a place's bar, and the height of the figures under a plot
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Chart(QWidget):
    """Drawn afresh each time, so that it follows the theme."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._draw: Draw = lambda *_: None
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(84)

    def plot(self, draw: Draw, in_words: str) -> None:
        self._draw = draw
        self.setAccessibleDescription(in_words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            self._draw(painter, QRectF(self.rect()))


def draw_win_rates(found: Findings, painter: QPainter, rect: QRectF) -> None:
    """A bar and its interval for each place, over the band that counts as fair."""
    palette, even = current_palette(), found.even_share
    painter.setFont(sans(14))
    metrics = painter.fontMetrics()
    names = min(max(metrics.horizontalAdvance(place.name) for place in found.seats) + 12, 110)
    plot = rect.adjusted(names, 0, -58, -AXIS)
    span = 100 * max(even + TOLERANCE, *(place.high for place in found.seats))
    step = round_step(span, 5)
    top = -(-span // step) * step

    def x(rate: float) -> float:
        return plot.left() + plot.width() * max(rate, 0) * 100 / top

    for mark in range(0, int(top) + 1, step):
        painter.setPen(pen(palette.line, 0.8))
        painter.drawLine(QLineF(x(mark / 100), plot.top(), x(mark / 100), plot.bottom()))
        write(painter, f"{mark}%", x(mark / 100), plot.bottom() + 13, sans(12), palette.muted)
    band = QPointF(x(even - TOLERANCE), plot.top()), QPointF(x(even + TOLERANCE), plot.bottom())
    painter.fillRect(QRectF(*band), faded(palette.good, 0.14))
    painter.setPen(pen(palette.good, 1.2, (3, 3)))
    painter.drawLine(QLineF(x(even), plot.top(), x(even), plot.bottom()))

    pitch = plot.height() / len(found.seats)
    for number, place in enumerate(found.seats):
        y, half = plot.top() + pitch * (number + 0.5), min(pitch * 0.3, 11)
        stray = found.verdict == "uneven" and is_stray(place.rate, even)
        painter.setPen(NO_PEN)
        painter.setBrush(mixed(palette.bad if stray else palette.accent, palette.card, 0.42))
        painter.drawRoundedRect(QRectF(x(0), y - half, x(place.rate) - x(0), 2 * half), 3, 3)
        painter.setPen(pen(palette.text, 1.4))
        painter.drawLine(QLineF(x(place.low), y, x(place.high), y))
        for end in (place.low, place.high):
            painter.drawLine(QLineF(x(end), y - 4, x(end), y + 4))
        line = QRectF(rect.left(), y - ROW / 2, rect.width(), ROW)
        painter.setFont(sans(14))
        name = metrics.elidedText(place.name, Qt.TextElideMode.ElideRight, names - 8)
        painter.drawText(line, _LEFT, name)
        painter.setFont(sans(15, QFont.Weight.DemiBold))
        painter.setPen(QColor(palette.bad if stray else palette.text))
        painter.drawText(line, _RIGHT, f"{place.rate:.1%}")


def draw_columns(
    shares: Sequence[float], first: int, whole: float, painter: QPainter, rect: QRectF
) -> None:
    """A column for each number from `first` on, on a scale that reaches the share `whole`."""
    palette, plot = current_palette(), rect.adjusted(34, 7, -4, -AXIS)
    step = round_step(100 * whole, 2)
    top = -(-100 * whole // step) * step
    painter.setFont(sans(12))
    for mark in range(0, int(top) + 1, step):
        y = plot.bottom() - plot.height() * mark / top
        painter.setPen(pen(palette.line, 0.8))
        painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
        painter.setPen(QColor(palette.muted))
        painter.drawText(QRectF(rect.left(), y - 9, 30, 18), _RIGHT, f"{mark}%")
    pitch = plot.width() / len(shares)
    every, half = round_step(len(shares), int(plot.width() // 19)), min(pitch * 0.38, 16)
    for place, share in enumerate(shares):
        x, height = plot.left() + pitch * (place + 0.5), plot.height() * 100 * share / top
        column = QRectF(x - half, plot.bottom() - height, 2 * half, height)
        painter.fillRect(column, mixed(palette.accent, palette.card, 0.42))
        if (first + place) % every == 0:
            write(painter, str(first + place), x, plot.bottom() + 13, sans(12), palette.muted)
