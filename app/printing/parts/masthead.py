"""The running header and footer of every document."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from forlorn.app.look.palette import PAPER
from forlorn.app.mapview.drawing.paths import path_of
from forlorn.app.mapview.drawing.strokes import placed
from forlorn.app.printing.kit.across import BOTTOM, MIDDLE, Cell, Row, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Stack
from forlorn.app.printing.kit.ink import rule
from forlorn.app.printing.kit.page import Paper, Stationery
from forlorn.app.printing.kit.text import KICKER, QUIET, RIGHT, Style, Text
from forlorn.map.hexes import Grid
from forlorn.rules.reports.sheets import Heading

CREST = 30  # the size of the picture in the hexagon

_TITLES = [Style(size, size + 6, QFont.Weight.DemiBold, serif=True) for size in (34, 28, 23, 19)]
_TITLE_ROOM = 540
_TURN = Style(23, 34, QFont.Weight.DemiBold, serif=True)
_DOT = "  ·  "


def stationery(
    paper: Paper, heading: Heading, kind: str, title: str, crest: Block, *, landscape: bool = False
) -> Stationery:
    """`kind` says what the document is, and `title` whose or which it is."""
    sizes = [Text(title, style) for style in _TITLES]
    name = next((text for text in sizes if text.natural_width <= _TITLE_ROOM), sizes[-1])
    left = Stack([Text(f"{heading.campaign}{_DOT}{kind}".upper(), KICKER), name], 1)
    turn = Text(heading.turn, _TURN, RIGHT)

    def header(page: str) -> Block:
        right = Stack([Text(page, QUIET, RIGHT), turn], 5)
        words = Row([left, Cell(right, max(90, turn.natural_width))], 12, BOTTOM)
        return Stack([Row([snug(_hexagon(crest)), words], 13, MIDDLE), rule(2)], 9)

    footer = _DOT.join(dict.fromkeys((heading.campaign, heading.turn, heading.phase, title)))
    return Stationery(paper, header, footer, landscape=landscape)


def _hexagon(crest: Block) -> Block:
    def draw(painter: QPainter, rect: QRectF) -> None:
        with placed(painter, rect.center()):
            hexagon = path_of(Grid(size=31).shapes([(0, 0)])[0])
            painter.strokePath(hexagon, QPen(QColor(PAPER.text), 2))
        corner = rect.center() - QPointF(CREST, CREST) / 2
        crest.paint(painter, QRectF(corner.x(), corner.y(), CREST, CREST))

    return Drawing(56, draw, 63)
