"""Words and small pictures in rows and columns, as plain values that one widget can paint.

Making, styling and measuring a widget for each word was most of the cost of an answer. A sketch
is hashable, so one that has been shown before is not measured again.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Final, Literal, NamedTuple

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QStaticText, QTextOption

from forlorn.app.desktop.widgets.layout import Margins
from forlorn.app.desktop.widgets.lettering import ROLES, role_font
from forlorn.app.desktop.widgets.theme import current_palette, tone_colour
from forlorn.app.painting.palette import Palette
from forlorn.map.direction import isolated

Align = Literal["left", "centre", "right"]

_REMEMBERED: Final = 1500  # of each kind of measurement: a few screens' worth
_LETTER: Final = 7  # pixels, roughly
_ALIGNMENTS: Final = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}


class Placed(Struct, frozen=True, gc=False):
    leaf: "Leaf"
    x: int
    y: int
    width: int
    height: int


class Arranged(NamedTuple):
    height: int
    leaves: Sequence[Placed]


class Sketch(Struct, frozen=True, cache_hash=True):
    @property
    def gives(self) -> bool:
        """Whether it makes do with any width. If not, it is always its natural one."""
        return True

    def natural_width(self) -> int:
        return 0

    def arrange(self, width: int) -> Arranged:
        return Arranged(0, ())

    def words(self) -> Iterator[str]:
        """What a screen reader is told."""
        return iter(())


class Leaf(Sketch, frozen=True):
    def height(self, width: int) -> int:
        raise NotImplementedError

    def paint(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError

    def arrange(self, width: int) -> Arranged:
        height = self.height(width)
        return Arranged(height, [Placed(self, 0, 0, width, height)])


class Words(Leaf, frozen=True):
    """Plain text. Short of room it wraps, or is cut with an ellipsis; a tag is never short."""

    text: str
    role: str = ""
    tone: str = ""
    fit: Literal["wrap", "cut", "tag"] = "wrap"
    align: Align = "left"

    @property
    def gives(self) -> bool:
        return self.fit != "tag"

    def natural_width(self) -> int:
        return _set(self.text, self.role).width

    def height(self, width: int) -> int:
        return (self._within(width) if self.fit == "wrap" else _set(self.text, self.role)).height

    def is_cut(self, width: int) -> bool:
        return self.fit == "cut" and self.natural_width() > width

    def words(self) -> Iterator[str]:
        yield self.text

    def paint(self, painter: QPainter, box: QRectF) -> None:
        text = self._within(width := round(box.width()))
        spare = 0 if self.align == "left" else max(0, width - self.natural_width())
        font, pen = _ink(self.role, self.tone, current_palette())
        painter.setFont(font)
        painter.setPen(pen)
        indent = spare // 2 if self.align == "centre" else spare
        painter.drawStaticText(QPointF(box.x() + indent, box.y()), text.lines)

    def _within(self, width: int) -> "_Set":
        if self.fit == "wrap" and self.align == "left" and len(self.text) * _LETTER > width:
            return _set(self.text, self.role, width)  # it is not worth trying on one line first
        whole = _set(self.text, self.role)
        if whole.width <= width or self.fit == "tag":
            return whole
        if self.fit == "wrap":
            return _set(self.text, self.role, width, self.align)
        return _cut(self.text, self.role, width)


class Rule(Leaf, frozen=True):
    def height(self, width: int) -> int:
        return 1

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(box, QColor(current_palette().line))


class Box(Sketch, frozen=True):
    """Margins round a sketch, and a fixed width if it is given one."""

    inner: Sketch
    margins: Margins = (0, 0, 0, 0)
    width: int = 0

    @property
    def gives(self) -> bool:
        return not self.width and self.inner.gives

    def natural_width(self) -> int:
        return self.width or self.margins[0] + self.inner.natural_width() + self.margins[2]

    def arrange(self, width: int) -> Arranged:
        left, top, right, bottom = self.margins
        inner = arranged(self.inner, max(1, width - left - right))
        return Arranged(top + inner.height + bottom, _moved(inner, left, top))

    def words(self) -> Iterator[str]:
        return self.inner.words()


class Down(Sketch, frozen=True):
    items: tuple[Sketch, ...]
    gap: int

    def natural_width(self) -> int:
        return max((item.natural_width() for item in self.items), default=0)

    def arrange(self, width: int) -> Arranged:
        top, leaves = 0, []
        for item in self.items:
            inner = arranged(item, width)
            leaves += _moved(inner, 0, top)
            top += inner.height + self.gap
        return Arranged(max(0, top - self.gap), leaves)

    def words(self) -> Iterator[str]:
        return (text for item in self.items for text in item.words())


class Across(Sketch, frozen=True):
    """The first item that gives has what the others leave. Springs take any that it cannot use."""

    items: tuple[Sketch | None, ...]  # None is a spring
    gap: int
    top: bool  # level with the first line, and not the middle

    @property
    def gives(self) -> bool:
        return any(item is None or item.gives for item in self.items)

    def natural_width(self) -> int:
        shown = [item.natural_width() for item in self.items if item]
        return sum(shown) + self.gap * max(0, len(shown) - 1)

    def arrange(self, width: int) -> Arranged:
        shown, springs = [item for item in self.items if item], self.items.count(None)
        giver = next((item for item in shown if item.gives), None)
        taken = sum(item.natural_width() for item in shown if item is not giver)
        spare = max(1, width - taken - self.gap * (len(shown) - 1))
        given = (min(spare, giver.natural_width()) if springs else spare) if giver else 0
        left, placed = 0, []
        for item in self.items:
            if item is None:
                left += (spare - given) // springs
                continue
            share = given if item is giver else item.natural_width()
            placed.append((arranged(item, share), left))
            left += share + self.gap
        height = max((inner.height for inner, _ in placed), default=0)
        leaves = []
        for inner, left in placed:
            leaves += _moved(inner, left, 0 if self.top else (height - inner.height) // 2)
        return Arranged(height, leaves)

    def words(self) -> Iterator[str]:
        return (text for item in self.items if item for text in item.words())


class Reserved(Sketch, frozen=True):
    """One sketch, with room for any of those that may take its place."""

    shown: Sketch
    others: tuple[Sketch, ...]

    def arrange(self, width: int) -> Arranged:
        height = max(arranged(each, width).height for each in (self.shown, *self.others))
        return Arranged(height, arranged(self.shown, width).leaves)

    def words(self) -> Iterator[str]:
        return self.shown.words()


def down(*items: Sketch, gap: int = 8) -> Down:
    return Down(items, gap)


def across(*items: Sketch | None, gap: int = 8, top: bool = False) -> Across:
    return Across(items, gap, top)


@lru_cache(maxsize=_REMEMBERED)
def arranged(sketch: Sketch, width: int) -> Arranged:
    return sketch.arrange(width)


def _moved(inner: Arranged, right: int, lower: int) -> list[Placed]:
    return [Placed(p.leaf, p.x + right, p.y + lower, p.width, p.height) for p in inner.leaves]


@cache
def _ink(role: str, tone: str, _: Palette) -> tuple[QFont, QPen]:
    return role_font(role), QPen(QColor(tone_colour(tone or ROLES[role].tone)))


class _Set(NamedTuple):
    lines: QStaticText
    width: int
    height: int


@lru_cache(maxsize=_REMEMBERED)
def _set(text: str, role: str, width: int = -1, align: Align = "left") -> _Set:
    lines = QStaticText(isolated(text).replace("\n", "\N{LINE SEPARATOR}") or " ")
    lines.setTextFormat(Qt.TextFormat.PlainText)
    if width > 0:
        option = QTextOption(_ALIGNMENTS[align])
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        lines.setTextOption(option)
        lines.setTextWidth(width)
    lines.prepare(font=role_font(role))
    size = lines.size()
    return _Set(lines, math.ceil(size.width()), math.ceil(size.height()))


@lru_cache(maxsize=_REMEMBERED)
def _cut(text: str, role: str, width: int) -> _Set:
    metrics = QFontMetricsF(role_font(role))
    return _set(metrics.elidedText(text, Qt.TextElideMode.ElideRight, width), role)
