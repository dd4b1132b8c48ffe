"""A deployment diagram, told apart by shade and dash so that it needs no colour."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from forlorn.app.painting.fonts import sans
from forlorn.app.painting.palette import Palette, faded
from forlorn.rules.mechanics.display.figure import Figure

_WEIGHTS = {"table": 1.6, "guide": 0.6}
_DASHES = {"section": [5.0, 4.0], "ring": [3.0, 2.0], "guide": [1.0, 4.0]}
_SIZES = {"name": 16, "numeral": 13, "initial": 11, "inches": 11}


def paint_figure(painter: QPainter, figure: Figure, palette: Palette) -> None:
    def take_up(kind: str) -> None:
        pen = QPen(QColor(palette.text), _WEIGHTS.get(kind, 1))
        if kind in _DASHES:
            pen.setDashPattern(_DASHES[kind])
        painter.setPen(pen)

    for line in figure.lines:
        take_up(line.kind)
        points = [QPointF(*point) for point in line.points]
        if line.kind == "zone":
            painter.setBrush(faded(palette.text, 0.15))
            painter.drawPolygon(points)
        else:
            painter.drawPolyline(points)
    for circle in figure.circles:
        take_up(circle.kind)
        painter.setBrush(faded(palette.text, 1 if circle.kind == "marker" else 0))
        painter.drawEllipse(QPointF(*circle.at), circle.radius, circle.radius)
    for letters in figure.letters:
        bold = letters.kind in ("name", "initial")
        painter.setFont(sans(_SIZES[letters.kind], QFont.Weight(700 if bold else 400)))
        painter.setPen(QColor(palette.panel if letters.kind == "initial" else palette.text))
        box = QRectF(letters.at[0] - 100, letters.at[1] - 15, 200, 30)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, letters.text)
