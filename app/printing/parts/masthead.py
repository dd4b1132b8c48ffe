"""The running header and footer of every document."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from forlorn.app.painting.map_parts.paths import path_of
from forlorn.app.painting.map_parts.strokes import placed
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.across import BOTTOM, MIDDLE, Cell, Row, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Stack
from forlorn.app.printing.kit.ink import rule
from forlorn.app.printing.kit.page import Paper, Stationery
from forlorn.app.printing.kit.text import KICKER, QUIET, RIGHT, STRONG, Style, Text
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.qr import paint_qr
from forlorn.map.hexes import Grid
from forlorn.rules.mechanics.display.sheets import Heading
from forlorn.rules.mechanics.words import listed

CREST = 30  # the size of the picture in the hexagon

_TITLES = [Style(size, size + 6, QFont.Weight.DemiBold, serif=True) for size in (34, 28, 23, 19)]
_TITLE_ROOM = 540
_MARKED = 152  # room for the word PRIVATE and the page's number
_CODE = 88  # 20 mm, which leaves half a millimetre to a module
_TURN = Style(23, 34, QFont.Weight.DemiBold, serif=True)
_HEXAGON = path_of(Grid(size=31).shapes([(0, 0)])[0])
_DOT = "  ·  "


def stationery(
    paper: Paper,
    heading: Heading,
    kind: str,
    title: str,
    crest: Block,
    *,
    landscape: bool = False,
    private_to: Sequence[str] = (),
    link: str = "",
) -> Stationery:
    """`kind` says what the document is, and `title` whose or which it is.

    `private_to` names its only readers, and marks every page at the head and the foot.
    `link` is their own address, which goes beside that as a code.
    """
    room_for_title = _TITLE_ROOM - (_CODE + 13) * bool(link)
    sizes = [Text(title, style) for style in _TITLES]
    name = next((text for text in sizes if text.natural_width <= room_for_title), sizes[-1])
    left = Stack([Text(f"{heading.campaign}{_DOT}{kind}".upper(), KICKER), name], 1)
    turn = Text(heading.turn, _TURN, RIGHT)

    def header(page: str) -> Block:
        number = Text(page, QUIET, RIGHT)
        mark = [snug(marks.icon("lock", 14)), snug(Text("PRIVATE", STRONG))] if private_to else []
        right = Stack([Row([*mark, number], 3, MIDDLE), turn], 5)
        room = max(_MARKED if private_to else 90, turn.natural_width)
        words = Row([left, Cell(right, room)], 12, BOTTOM)
        code = [snug(Drawing(_CODE, partial(paint_qr, link), _CODE))] if link else []
        return Stack([Row([snug(_hexagon(crest)), words, *code], 13, MIDDLE), rule(2)], 9)

    whose = f"Private to {listed(private_to)}" if private_to else title
    whose += f"{_DOT}The code opens your seat on a phone" * bool(link)
    footer = _DOT.join(dict.fromkeys((heading.campaign, heading.turn, heading.phase, whose)))
    return Stationery(paper, header, footer, landscape=landscape)


def _hexagon(crest: Block) -> Block:
    def draw(painter: QPainter, rect: QRectF) -> None:
        with placed(painter, rect.center()):
            painter.strokePath(_HEXAGON, QPen(QColor(PAPER.text), 2))
        corner = rect.center() - QPointF(CREST, CREST) / 2
        crest.paint(painter, QRectF(corner.x(), corner.y(), CREST, CREST))

    return Drawing(56, draw, 63)
