"""Blocks measure and paint themselves, and say where they may be cut by the end of a page."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

Draw = Callable[[QPainter, QRectF], None]

# Anything taller may be cut after all, or it might never find a page with room for it.
TALLEST_KEPT = 420


class Cut(NamedTuple):
    head: "Block | None"  # what fits
    tail: "Block | None"  # what is left over


class Block(ABC):
    def __init__(self) -> None:
        self._heights: dict[float, float] = {}

    @property
    def natural_width(self) -> float:
        """What it would take if it did not have to wrap."""
        return math.inf

    def height(self, width: float) -> float:
        height = self._heights.get(width)
        if height is None:
            height = self._heights[width] = self._measure(width)
        return height

    def cut(self, width: float, room: float) -> Cut:
        return Cut(self, None) if self.height(width) <= room else self._divide(width, room)

    @abstractmethod
    def paint(self, painter: QPainter, rect: QRectF) -> None:
        """The rectangle is at least as tall as the block."""

    @abstractmethod
    def _measure(self, width: float) -> float: ...

    def _divide(self, width: float, room: float) -> Cut:
        return Cut(None, self)


class Drawing(Block):
    """A picture of a fixed height. With nothing to draw, it is a space."""

    def __init__(self, height: float, draw: Draw | None = None, width: float = math.inf) -> None:
        super().__init__()
        self._height, self._draw, self._width = height, draw, width

    @property
    def natural_width(self) -> float:
        return self._width

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        if self._draw:
            width = min(rect.width(), self._width)
            painter.save()
            self._draw(painter, QRectF(rect.left(), rect.top(), width, self._height))
            painter.restore()

    def _measure(self, width: float) -> float:
        return self._height


class Stack(Block):
    """Blocks one under another. A gap that falls at a cut is dropped."""

    def __init__(self, blocks: Iterable[Block | None], gap: float = 0) -> None:
        super().__init__()
        self.blocks = [*filter(None, blocks)]
        self.gap = gap

    @property
    def natural_width(self) -> float:
        return max((block.natural_width for block in self.blocks), default=0)

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        left, top, width = rect.left(), rect.top(), rect.width()
        for block in self.blocks:
            height = block.height(width)
            block.paint(painter, QRectF(left, top, width, height))
            top += height + self.gap

    def _measure(self, width: float) -> float:
        heights = [block.height(width) for block in self.blocks]
        return sum(heights) + self.gap * (len(heights) - 1) if heights else 0

    def _divide(self, width: float, room: float) -> Cut:
        for index, block in enumerate(self.blocks):
            height = block.height(width)
            head, tail = block.cut(width, room) if height > room else (block, None)
            if tail:
                before = Stack([*self.blocks[:index], head], self.gap)
                after = Stack([tail, *self.blocks[index + 1 :]], self.gap)
                return Cut(before if before.blocks else None, after)
            room -= height + self.gap
        return Cut(self if self.blocks else None, None)


class Panel(Block):
    """A block with padding, and perhaps something drawn behind it. It moves on whole if it can."""

    def __init__(
        self,
        inner: Block,
        x: float = 0,
        y: float = 0,
        backdrop: Draw | None = None,
        *,
        keep_up_to: float = TALLEST_KEPT,
    ) -> None:
        super().__init__()
        self._inner, self._x, self._y, self._backdrop = inner, x, y, backdrop
        self._keep_up_to = keep_up_to

    @property
    def natural_width(self) -> float:
        return self._inner.natural_width + 2 * self._x

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        if self._backdrop:
            painter.save()
            self._backdrop(painter, rect)
            painter.restore()
        self._inner.paint(painter, rect.adjusted(self._x, self._y, -self._x, -self._y))

    def _measure(self, width: float) -> float:
        return self._inner.height(width - 2 * self._x) + 2 * self._y

    def _divide(self, width: float, room: float) -> Cut:
        if self.height(width) <= self._keep_up_to:
            return Cut(None, self)
        parts = self._inner.cut(width - 2 * self._x, room - 2 * self._y)
        # What is left of a long panel is not kept whole: it has been cut once already.
        return Cut(
            *(
                part and Panel(part, self._x, self._y, self._backdrop, keep_up_to=0)
                for part in parts
            )
        )


class Scaled(Block):
    """A block set smaller or larger. Its lines still run the whole width."""

    def __init__(self, inner: Block, scale: float) -> None:
        super().__init__()
        self._inner, self._scale = inner, scale

    @property
    def natural_width(self) -> float:
        return self._inner.natural_width * self._scale

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        scale = self._scale
        painter.save()
        painter.translate(rect.topLeft())
        painter.scale(scale, scale)
        self._inner.paint(painter, QRectF(0, 0, rect.width() / scale, rect.height() / scale))
        painter.restore()

    def _measure(self, width: float) -> float:
        return self._inner.height(width / self._scale) * self._scale

    def _divide(self, width: float, room: float) -> Cut:
        parts = self._inner.cut(width / self._scale, room / self._scale)
        return Cut(*(part and Scaled(part, self._scale) for part in parts))


class Headed(Block):
    """A heading that is never left alone at the foot of a page, and is said again after a cut.

    A cut leaves the `least` height of the body on each side of it.
    """

    def __init__(
        self, heading: Block, body: Block, again: Block | None = None, least: float = 0
    ) -> None:
        super().__init__()
        self._least = least
        self._heading, self._body, self._again = heading, body, again or heading
        self._whole = Stack([heading, body])

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        self._whole.paint(painter, rect)

    def _measure(self, width: float) -> float:
        return self._whole.height(width)

    def _divide(self, width: float, room: float) -> Cut:
        under, body = room - self._heading.height(width), self._body
        head, tail = body.cut(width, min(under, body.height(width) - self._least))
        if head is None or head.height(width) < self._least:
            # With most of a page before it, it may never find more room.
            head, tail = body.cut(width, under) if room > TALLEST_KEPT else (None, body)
        if head is None:
            return Cut(None, self)
        rest = tail and Headed(self._again, tail, least=self._least)
        return Cut(Stack([self._heading, head]), rest)
