"""Words on the page. They wrap, are never shortened, and are cut only between lines."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from functools import cache, partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QTextDocument,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from forlorn.app.look.fonts import sans, serif
from forlorn.app.look.palette import PAPER
from forlorn.app.printing.kit.blocks import Block, Cut, Drawing, Stack

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight

_PARAGRAPH_GAP = 5


@dataclass(frozen=True)
class Style:
    size: int
    leading: float
    weight: QFont.Weight = QFont.Weight.Normal
    colour: str = PAPER.text
    serif: bool = False
    tracking: float = 0


BODY = Style(13, 16)
STRONG = Style(13, 16, QFont.Weight.Bold)
MEDIUM = Style(13, 16, QFont.Weight.DemiBold)
LABEL = Style(13, 16, QFont.Weight.DemiBold, PAPER.muted)
QUIET = Style(12, 16, colour=PAPER.muted)
LEAD = Style(16, 20, QFont.Weight.Bold)
KICKER = Style(11, 15, QFont.Weight.DemiBold, PAPER.muted, tracking=1)
HEADING = Style(16, 20, QFont.Weight.Bold, serif=True)
HEADLINE = Style(20, 25, QFont.Weight.Bold, serif=True)


@cache
def font_of(style: Style) -> QFont:
    font = (serif if style.serif else sans)(style.size, style.weight)
    if style.tracking:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, style.tracking)
    return font


class _Words(Block):
    def __init__(self, style: Style, align: Qt.AlignmentFlag = LEFT) -> None:
        super().__init__()
        self._style = style
        self._option = QTextOption(align)
        self._option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._option.setUseDesignMetrics(True)
        self._set: dict[float, Block] = {}
        self._owners: list[QTextLayout | QTextDocument] = []  # a QTextLine is only a pointer

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        self._lines(rect.width()).paint(painter, rect)

    @abstractmethod
    def _paragraphs(self, width: float) -> list[QTextLayout]: ...

    def _measure(self, width: float) -> float:
        return self._lines(width).height(width)

    def _divide(self, width: float, room: float) -> Cut:
        return self._lines(width).cut(width, room)

    def _lines(self, width: float) -> Block:
        if width not in self._set:
            self._set[width] = Stack(map(self._stack, self._paragraphs(width)), _PARAGRAPH_GAP)
        return self._set[width]

    def _stack(self, paragraph: QTextLayout) -> Block:
        lines = map(paragraph.lineAt, range(paragraph.lineCount()))
        return Stack(Drawing(self._style.leading, partial(self._draw, line)) for line in lines)

    def _draw(self, line: QTextLine, painter: QPainter, rect: QRectF) -> None:
        baseline = rect.center().y() + round(self._style.size / 3)
        painter.setPen(QColor(self._style.colour))
        line.draw(painter, QPointF(rect.left(), baseline - line.ascent() - line.y()))


class Text(_Words):
    """Plain text in one style."""

    def __init__(self, text: str, style: Style = BODY, align: Qt.AlignmentFlag = LEFT) -> None:
        super().__init__(style, align)
        self._text = text
        self.natural_width = math.ceil(QFontMetricsF(font_of(style)).horizontalAdvance(text)) + 1

    def _paragraphs(self, width: float) -> list[QTextLayout]:
        layouts = [QTextLayout(text, font_of(self._style)) for text in self._text.splitlines()]
        for layout in layouts:
            layout.setTextOption(self._option)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(width)
            layout.endLayout()
        self._owners += layouts
        return layouts


class Prose(_Words):
    """Flowing paragraphs, from HTML that a template has escaped."""

    def __init__(self, html: str) -> None:
        super().__init__(BODY)
        self._html = html

    def _paragraphs(self, width: float) -> list[QTextLayout]:
        document = QTextDocument()
        document.setDefaultFont(font_of(self._style))
        document.setDefaultTextOption(self._option)
        document.setDocumentMargin(0)
        document.setHtml(self._html)
        document.setTextWidth(width)
        document.size()  # makes it break its lines now
        self._owners.append(document)
        return [document.findBlockByNumber(n).layout() for n in range(document.blockCount())]


def optional(text: str, style: Style = BODY, align: Qt.AlignmentFlag = LEFT) -> Text | None:
    return Text(text, style, align) if text else None
