"""A region that two sides contest: its name, and each side's points there."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.map_parts.lettering import Words, draw_words, enlargement
from forlorn.app.painting.map_parts.paths import square
from forlorn.app.painting.map_parts.pieces import Pieces
from forlorn.app.painting.map_parts.strokes import pen, placed, write
from forlorn.app.painting.palette import faded, ink_on
from forlorn.rules.mechanics.display.board import Board

_PILL = QRectF(-18, -10, 36, 20)


def draw_plaque(painter: QPainter, territory: str, name: str, board: Board, pieces: Pieces) -> None:
    """About the origin. The top right is left for battles' numbers."""
    if pieces.printed:
        painter.scale(grow := enlargement(painter, 14), grow)
    for feature in board.features.get(territory, ())[:1]:
        with placed(painter, QPointF(-12, -21), 1.9):
            pieces.badge(painter, feature.icon)
    draw_words(painter, Words(name, 2, 17), ink=pieces.paper)
    points = board.points[territory]
    for index, (side, amount) in enumerate(points.items()):
        banner = board.banners[side]
        colour = pieces.ink if pieces.paper else banner.colour
        leads = amount == max(points.values()) > min(points.values())
        ink = ink_on(colour) if leads else colour
        with placed(painter, QPointF(40 * index - 20 * (len(points) - 1), 25)):
            painter.setPen(pen(colour, 1))
            painter.setBrush(QColor(colour) if leads else faded(pieces.casing, 0.92))
            painter.drawRoundedRect(_PILL, 10, 10)
            draw_crest(painter, banner, square(-8, 0, 14), ink=pieces.paper)
            write(painter, str(amount), 7, 0, sans(14, QFont.Weight.Bold), ink)
