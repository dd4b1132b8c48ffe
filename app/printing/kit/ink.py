"""Rules, frames and boxes, in black and greys that a laser printer can hold."""

from functools import cache, lru_cache, partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from forlorn.app.painting.palette import PAPER
from forlorn.app.painting.terse import Terse, part
from forlorn.app.printing.kit.across import BOTTOM, Cell, Row, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Stack
from forlorn.app.printing.kit.text import HEADING, MEDIUM, QUIET, RIGHT, Text

SPACE = 15  # between the parts of a page
_LEAST_PART = 56  # of a section that is cut: more than three lines


def outline(
    painter: QPainter,
    rect: QRectF,
    corner: float = 2,
    weight: float = 1,
    colour: str = PAPER.text,
) -> None:
    _box(rect.width(), rect.height(), corner, weight, colour).draw(painter, rect.x(), rect.y())


@lru_cache(maxsize=64)  # a form has hundreds, in a few sizes
def _box(width: float, height: float, corner: float, weight: float, colour: str) -> Terse:
    path = QPainterPath()
    path.addRoundedRect(0, 0, width, height, corner, corner)
    return Terse([part(path, None, QPen(QColor(colour), weight))], 20)


def underline(
    painter: QPainter, rect: QRectF, weight: float = 0.7, colour: str = PAPER.line
) -> None:
    painter.setPen(_ruling(weight, colour))
    painter.drawLine(rect.bottomLeft(), rect.bottomRight())


@cache
def _ruling(weight: float, colour: str) -> QPen:
    return QPen(QColor(colour), weight, c=Qt.PenCapStyle.FlatCap)


def shade(painter: QPainter, rect: QRectF) -> None:
    painter.fillRect(rect, QColor(PAPER.card))


def rule(weight: float = 1, colour: str = PAPER.text) -> Block:
    return Drawing(weight, partial(underline, weight=weight, colour=colour))


def card(inner: Block) -> Block:
    return Panel(inner, 11, 7, partial(outline, corner=6, weight=1.4))


def ruled(inner: Block, padding: float = 3) -> Block:
    """A row of a table, with a hairline under it."""
    return Panel(inner, 0, padding, underline)


def band(title: str) -> Block:
    """The heading of a run of rows."""
    return Panel(Text(title, MEDIUM), 5, 1, shade)


def titled(title: str, body: Block, *captions: Cell | str) -> Block:
    """A body under a ruled heading. Captions go to the heading's right."""

    def heading(words: str) -> Block:
        cells = [snug(Text(c, QUIET, RIGHT), 380) if isinstance(c, str) else c for c in captions]
        line = Row([Text(words, HEADING), *cells], align=BOTTOM)
        return Stack([line, Drawing(3), rule(), Drawing(2)])

    return Headed(heading(title), body, heading(f"{title}, continued"), _LEAST_PART)
