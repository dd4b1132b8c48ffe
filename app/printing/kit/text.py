"""Words on the page. They wrap, are never shortened, and are cut only between lines."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextDocument,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from forlorn.app.painting.fonts import sans, serif
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.blocks import Block, Cut, Drawing, Stack
from forlorn.map.direction import isolated

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_PARAGRAPH_GAP = 5
_ENDLESS = 1e6  # a width at which no line is broken

_WRAPPING = QTextOption()
_WRAPPING.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
_WRAPPING.setUseDesignMetrics(True)
_WRAPPING.setTextDirection(Qt.LayoutDirection.LeftToRight)  # though a Hebrew name opens it


class Style(Struct, frozen=True, cache_hash=True):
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
QUIET = Style(13, 16, colour=PAPER.muted)
FINE = Style(11, 15, colour=PAPER.muted)
LEAD = Style(16, 20, QFont.Weight.Bold)
KICKER = Style(11, 15, QFont.Weight.DemiBold, PAPER.muted, tracking=1)
HEADING = Style(16, 20, QFont.Weight.DemiBold, serif=True)
HEADLINE = Style(20, 25, QFont.Weight.DemiBold, serif=True)

# A full page is scaled down by steps, until BODY is 7 points. FINE and KICKER are that already.
SCALES = (1, 0.91, 0.83)

Span = tuple[str, Style]


@cache
def font_of(style: Style) -> QFont:
    font = (serif if style.serif else sans)(style.size, style.weight)
    if style.tracking:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, style.tracking)
    return font


@cache
def _ink_of(style: Style) -> QPen:
    return QPen(QColor(style.colour))


class _Line(Struct, frozen=True):
    """A line that is ready to draw, anywhere and any number of times."""

    glyphs: QTextLine
    owner: QTextLayout | QTextDocument  # a QTextLine is only a pointer
    width: float
    drop: float  # from the top of its place on the page to its layout's origin


_Paragraph = tuple[_Line, ...]


class _Words(Block):
    def __init__(self, style: Style, align: float = LEFT) -> None:
        super().__init__()
        self._style, self._align = style, align
        self._broken: dict[float, Sequence[_Paragraph]] = {}

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        left, top, width = rect.left(), rect.top(), rect.width()
        for paragraph in self._paragraphs(width):
            for line in paragraph:
                self._draw(painter, line, left, top, width)
                top += self._style.leading
            top += _PARAGRAPH_GAP

    @abstractmethod
    def _break(self, width: float) -> Sequence[_Paragraph]: ...

    def _paragraphs(self, width: float) -> Sequence[_Paragraph]:
        if width not in self._broken:
            self._broken[width] = self._break(width)
        return self._broken[width]

    def _measure(self, width: float) -> float:
        paragraphs = self._paragraphs(width)
        gaps = _PARAGRAPH_GAP * max(0, len(paragraphs) - 1)
        return gaps + self._style.leading * sum(map(len, paragraphs))

    def _divide(self, width: float, room: float) -> Cut:
        paragraphs = (Stack(map(self._alone, lines)) for lines in self._paragraphs(width))
        return Stack(paragraphs, _PARAGRAPH_GAP).cut(width, room)

    def _alone(self, line: _Line) -> Block:
        def draw(painter: QPainter, rect: QRectF) -> None:
            self._draw(painter, line, rect.left(), rect.top(), rect.width())

        return Drawing(self._style.leading, draw)

    def _draw(self, painter: QPainter, line: _Line, left: float, top: float, width: float) -> None:
        indent = (width - line.width) * self._align
        painter.setPen(_ink_of(self._style))
        line.glyphs.draw(painter, QPointF(left + indent, top + line.drop))


class Text(_Words):
    """Plain text in one style."""

    def __init__(self, text: str, style: Style = BODY, align: float = LEFT) -> None:
        super().__init__(style, align)
        self._texts = isolated(text).splitlines()

    @property
    def natural_width(self) -> float:
        widths = [_set(text, self._style, _ENDLESS)[0].width for text in self._texts]
        return math.ceil(max(widths, default=0)) + 1

    def _break(self, width: float) -> Sequence[_Paragraph]:
        paragraphs = []
        for text in self._texts:
            # Most fit on one line, and that line then serves for every width.
            lines = _set(text, self._style, _ENDLESS)
            paragraphs.append(lines if lines[0].width <= width else _set(text, self._style, width))
        return paragraphs


class Phrase(_Words):
    """One paragraph, in several styles of the body's size."""

    def __init__(self, spans: Iterable[Span]) -> None:
        super().__init__(BODY)
        self._spans = tuple((isolated(text), style) for text, style in spans if text)

    def _break(self, width: float) -> Sequence[_Paragraph]:
        return [_set_spans(self._spans, width)]


class Prose(_Words):
    """Flowing paragraphs, from HTML that a template has escaped."""

    def __init__(self, html: str) -> None:
        super().__init__(BODY)
        self._html = html

    def _break(self, width: float) -> Sequence[_Paragraph]:
        return _set_html(self._html, width)


def optional(text: str, style: Style = BODY, align: float = LEFT) -> Text | None:
    return Text(text, style, align) if text else None


# Shaping letters is the dearest part of a layout, and the documents of a pack share most words.
@lru_cache(maxsize=2048)
def _set(text: str, style: Style, width: float) -> _Paragraph:
    return _broken(QTextLayout(text, font_of(style)), style, width)


@lru_cache(maxsize=512)
def _set_spans(spans: tuple[Span, ...], width: float) -> _Paragraph:
    layout, ranges, start = QTextLayout("".join(text for text, _ in spans), font_of(BODY)), [], 0
    for text, style in spans:
        part = QTextLayout.FormatRange()
        part.start, part.length = start, len(text.encode("utf-16-le")) // 2  # as Qt counts
        part.format = _format_of(style)
        ranges += [] if style == BODY else [part]
        start += part.length
    layout.setFormats(ranges)
    return _broken(layout, BODY, width)


@cache
def _format_of(style: Style) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFontWeight(style.weight)
    look.setForeground(QColor(style.colour))
    return look


def _broken(layout: QTextLayout, style: Style, width: float) -> _Paragraph:
    layout.setTextOption(_WRAPPING)
    layout.setCacheEnabled(True)  # or drawing would shape it again
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return _lines_of(layout, layout, style)


@lru_cache(maxsize=64)
def _set_html(html: str, width: float) -> Sequence[_Paragraph]:
    document = QTextDocument()
    document.setDefaultFont(font_of(BODY))
    document.setDefaultTextOption(_WRAPPING)
    document.setDocumentMargin(0)
    document.setHtml(html)
    document.setTextWidth(width)
    document.size()  # makes it break its lines now
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return [_lines_of(block.layout(), document, BODY) for block in blocks]


def _lines_of(layout: QTextLayout, owner: QTextLayout | QTextDocument, style: Style) -> _Paragraph:
    baseline = style.leading / 2 + round(style.size / 3)
    return tuple(
        _Line(line, owner, line.horizontalAdvance(), baseline - line.ascent() - line.y())
        for line in map(layout.lineAt, range(layout.lineCount()))
    )
