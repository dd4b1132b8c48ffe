"""Dice, shown as faces."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from forlorn.app.painting.fonts import sans

# Each face's pips, as places in a three-by-three grid read like a page.
_PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


def draw_die(
    painter: QPainter, face: int, rect: QRectF | QRect, fill: str | QColor, ink: str | QColor
) -> None:
    """A face of 1 to 6 has pips, and any other its number."""
    side = min(rect.width(), rect.height())
    square = QRectF(0, 0, side, side)
    square.moveCenter(QRectF(rect).center())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(square, side * 0.2, side * 0.2)
    if face in _PIPS:
        painter.setBrush(QColor(ink))
        for place in _PIPS[face]:
            offset = QPointF(place % 3 - 1, place // 3 - 1) * side * 0.26
            painter.drawEllipse(square.center() + offset, side * 0.1, side * 0.1)
    else:
        painter.setPen(QColor(ink))
        painter.setFont(sans(side * 0.6, QFont.Weight.Bold))
        painter.drawText(square, Qt.AlignmentFlag.AlignCenter, str(face))
    painter.restore()
