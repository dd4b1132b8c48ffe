"""The charges on crests, which tell players apart without colour."""

import math
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from forlorn.app.painting.icons import icon_path

# Corners on a square of side 20.
_CORNERS = {
    "shield": "2,1 18,1 18,12 10,20 2,12",
    "triangle": "10,1 20,18.5 0,18.5",
    "diamond": "10,0 18,10 10,20 2,10",
    "cross": "7,0 13,0 13,7 20,7 20,13 13,13 13,20 7,20 7,13 0,13 0,7 7,7",
    "square": "2,2 18,2 18,18 2,18",
    "chevron": "10,1 20,10 20,19 10,10 0,19 0,10",
    "bolt": "8,0 17,0 12,7 18,7 5,20 8,11.5 2,11.5",
    "hourglass": "2,1 18,1 12,10 18,19 2,19 8,10",
    "saltire": "4,0.5 10,6.5 16,0.5 19.5,4 13.5,10 19.5,16 16,19.5 10,13.5 4,19.5 0.5,16 6.5,10 "
    "0.5,4",
    "crown": "0,2 6,9 10,1 14,9 20,2 18,18 2,18",
    "tower": "2,0.5 6,0.5 6,3.5 8,3.5 8,0.5 12,0.5 12,3.5 14,3.5 14,0.5 18,0.5 18,7 15.5,9 "
    "15.5,16 18,19.5 2,19.5 4.5,16 4.5,9 2,7",
}
_ICONS = {
    **{each: each for each in ("skull", "anchor", "paw", "sword", "eye", "hammer", "cog")},
    **{each: each for each in ("spider", "leaf", "bird", "rocket")},
    **{"flame": "fire", "tree": "pine-tree", "lily": "fleur-de-lis", "horse": "chess-knight"},
}


@cache
def emblem_path(emblem: str) -> QPainterPath:
    """The emblem in the unit square."""
    if emblem in _ICONS:
        return _filling_the_square(icon_path(_ICONS[emblem]))
    path = QPainterPath()
    middle = QPointF(10, 10)
    match emblem:
        case "circle":
            path.addEllipse(middle, 8.8, 8.8)
        case "ring":
            path.addEllipse(middle, 9.8, 9.8)
            path.addEllipse(middle, 5, 5)
        case "crescent":
            path.arcMoveTo(QRectF(1.5, 0.5, 19, 19), 50)
            path.arcTo(QRectF(1.5, 0.5, 19, 19), 50, 260)
            path.cubicTo(5.5, 18.5, 5.5, 1.5, path.elementAt(0).x, path.elementAt(0).y)
        case "drop":
            path.moveTo(10, 0)
            path.arcTo(QRectF(3.3, 6.6, 13.4, 13.4), 150, 240)
        case "bars":
            path.addRect(1, 2, 18, 6)
            path.addRect(1, 12, 18, 6)
        case "star":
            path.addPolygon(QPolygonF([_star_corner(corner) for corner in range(10)]))
        case _:
            corners = (corner.split(",") for corner in _CORNERS[emblem].split())
            path.addPolygon(QPolygonF([QPointF(float(x), float(y)) for x, y in corners]))
    path.closeSubpath()
    return QTransform.fromScale(1 / 20, 1 / 20).map(path)


def _filling_the_square(icon: QPainterPath) -> QPainterPath:
    box = icon.boundingRect()
    scale = 1.04 / max(box.width(), box.height())
    shift = QPointF(0.5, 0.5) - box.center() * scale
    return QTransform(scale, 0, 0, scale, shift.x(), shift.y()).map(icon)


def _star_corner(corner: int) -> QPointF:
    reach, angle = (4.6 if corner % 2 else 10.5), corner * math.pi / 5
    return QPointF(10 + reach * math.sin(angle), 11 - reach * math.cos(angle))
