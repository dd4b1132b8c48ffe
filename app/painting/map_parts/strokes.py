"""Pens, text and arrows."""

import math
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTransform,
)

from forlorn.app.painting.map_parts.paths import Patchwork
from forlorn.app.painting.palette import faded
from forlorn.app.painting.terse import Terse, in_pdf, part

Colour = str | QColor

NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
_ROUND_CAP, _ROUND_JOIN = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
_STEPS_A_PIXEL = 12  # in a PDF, which is about 1,200 to the inch
_SMOOTH_EDGES = QPainter.RenderHint.Antialiasing
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine


def pen(colour: Colour, width: float, dashes: Sequence[float] = ()) -> QPen:
    result = QPen(QColor(colour), width)
    result.setCapStyle(_ROUND_CAP)
    result.setJoinStyle(_ROUND_JOIN)
    if dashes:
        result.setDashPattern(list(dashes))
    return result


def fine_pen(colour: Colour, width: float, dashes: Sequence[float] = ()) -> QPen:
    """Several times quicker, for a line too thin or too smooth for round corners to show."""
    result = QPen(QColor(colour), width)
    if dashes:
        result.setDashPattern(list(dashes))
    return result


def faint_pen(
    painter: QPainter, colour: QColor, width: float, dashes: Sequence[float] = ()
) -> QPen:
    """Qt has a far quicker way with a line of one pixel, so one of under two is as much darker."""
    camera = painter.deviceTransform()
    pixels = 1.001 * width * math.hypot(camera.m11(), camera.m12())
    if 1 < pixels < 2 and on_pixels(painter):
        colour, width = faded(colour, min(1, colour.alphaF() * pixels)), width / pixels
        dashes = [each * pixels for each in dashes]
    return fine_pen(colour, width, dashes)


def on_pixels(painter: QPainter) -> bool:
    """As against a PDF, an SVG or a printer."""
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


class placed:
    """Draw about a new origin. Lighter than saving the painter, as only the transform returns.

    A map enters hundreds of these, and a `contextmanager` would double their cost.
    """

    def __init__(self, painter: QPainter, at: QPointF, scale: float = 1, turn: float = 0) -> None:
        self._painter, self._at, self._scale, self._turn = painter, at, scale, turn

    def __enter__(self) -> None:
        painter = self._painter
        self._before = painter.worldTransform()
        painter.translate(self._at)
        if self._scale != 1:
            painter.scale(self._scale, self._scale)
        if self._turn:
            painter.rotate(self._turn)

    def __exit__(self, *_: object) -> None:
        self._painter.setWorldTransform(self._before)


def write(painter: QPainter, text: str, x: float, y: float, font: QFont, colour: Colour) -> None:
    """One line of text, centred on a point."""
    if painter.paintEngine().type() == QPaintEngine.Type.SVG:  # where Qt writes no spacing
        font = QFont(font)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(QRectF(x - 100, y - 50, 200, 100), _CENTRED, text)


def fill_roughly(painter: QPainter, paths: Iterable[QPainterPath], fill: QBrush | QColor) -> None:
    """Twice as quick, for a shape whose edge is clear or will lie under a line."""
    hints = painter.renderHints()
    painter.setRenderHint(_SMOOTH_EDGES, False)
    for path in paths:
        painter.fillPath(path, fill)
    painter.setRenderHints(hints)


def draw_patchwork(
    painter: QPainter,
    patchwork: Patchwork,
    area: QRectF,
    fill: Colour | None,
    edge: QPen | None = None,
) -> None:
    paths = patchwork.within(area)
    if in_pdf(painter):
        zoom = painter.worldTransform()
        fineness = _STEPS_A_PIXEL * math.hypot(zoom.m11(), zoom.m12())
        Terse((part(path, fill, edge) for path in paths), fineness).draw(painter)
        return
    for path in paths:
        painter.setPen(NO_PEN if edge is None else edge)
        painter.setBrush(NO_BRUSH if fill is None else QBrush(QColor(fill)))
        painter.drawPath(path)


def draw_arrow(
    painter: QPainter, points: Sequence[QPointF], size: float, colour: Colour, casing: Colour
) -> None:
    """An arrow through some points, cased so that it stands out on any ground."""
    last = QLineF(points[-2], points[-1])
    angle = math.degrees(math.atan2(last.dy(), last.dx()))
    to_tip = QTransform().translate(last.x2(), last.y2()).rotate(angle).scale(size, size)
    head = to_tip.map(QPolygonF([QPointF(0, 0), QPointF(-9, -5.2), QPointF(-9, 5.2)]))
    shaft = QPolygonF([*points[:-1], to_tip.map(QPointF(-8, 0))])
    for ink, extra in ((casing, 2.6), (colour, 0.0)):
        painter.setPen(pen(ink, (3.2 + extra) * size))
        painter.drawPolyline(shaft)
        painter.setPen(pen(ink, (0.6 + extra) * size))
        painter.setBrush(QColor(ink))
        painter.drawPolygon(head)
