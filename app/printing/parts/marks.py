"""The small pictures that stand beside a line of text."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.map_parts.pieces import Pieces
from forlorn.app.painting.map_parts.strokes import placed
from forlorn.app.painting.palette import PAPER, Palette
from forlorn.app.printing.kit.across import Row, snug
from forlorn.app.printing.kit.blocks import Block, Drawing
from forlorn.app.printing.kit.text import BODY, CENTRE, STRONG, Style, Text
from forlorn.rules.mechanics.display.board import Banner


def emblem(
    banner: Banner, palette: Palette = PAPER, *, hollow: bool = False, side: float = 15
) -> Block:
    def draw(painter: QPainter, rect: QRectF) -> None:
        draw_crest(painter, banner, rect, ink=palette == PAPER, solid=not hollow)

    return Drawing(max(side, BODY.leading), draw, side)


def icon(name: str, side: float = 17, colour: str = PAPER.text) -> Block:
    return Drawing(side, lambda painter, rect: draw_icon(painter, name, rect, colour), side)


def counter(banner: Banner, name: str, palette: Palette) -> Block:
    """One of a player's own pieces, as their map shows it."""

    def draw(painter: QPainter, rect: QRectF) -> None:
        with placed(painter, rect.center(), 0.88):
            Pieces(palette, banner.id).counter(painter, banner, name)

    return Drawing(18, draw, 31)


def disc(number: int, side: int = 22, palette: Palette = PAPER) -> Block:
    style = Style(
        max(11, round(side * (0.62 if number < 100 else 0.46))), side, QFont.Weight.Bold, "#FFF"
    )
    figure = Text(str(number), style, CENTRE)

    def draw(painter: QPainter, rect: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(palette.battle))
        painter.drawEllipse(rect)
        figure.paint(painter, rect)

    return Drawing(side, draw, side)


def named(banner: Banner, palette: Palette) -> Block:
    return Row([snug(emblem(banner, palette, hollow=True)), Text(banner.name, STRONG)], 5)
