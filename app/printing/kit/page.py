"""Paper, and how blocks flow down it under a running header."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from forlorn.app.painting.map_painter import SMOOTH, fit
from forlorn.app.printing.kit.across import Cell, Row
from forlorn.app.printing.kit.blocks import Block
from forlorn.app.printing.kit.text import FINE, RIGHT, Text

# Fonts come in whole units. At this many to the inch, text of size 13 is 8.5 points.
UNITS_PER_INCH = 110

OVERLEAF = "Continued overleaf"

_SIDE, _TOP, _BOTTOM = 46, 36, 32
_CLEARANCE = 10  # under the header and over the footer


class Paper(Enum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def page_size(self) -> QPageSize:
        sizes = QPageSize.PageSizeId
        return QPageSize(sizes.A4 if self is Paper.A4 else sizes.Letter)


@dataclass(frozen=True)
class Page:
    size: QSizeF
    placed: Sequence[tuple[Block, QRectF]]
    one_sided: bool = False  # it is to be cut up, so nothing may go on its back

    @property
    def landscape(self) -> bool:
        return self.size.width() > self.size.height()

    def paint(self, painter: QPainter, target: QRectF) -> None:
        """Fit the whole sheet, margins included, in a rectangle."""
        painter.save()
        painter.setRenderHints(SMOOTH)
        painter.setWorldTransform(fit(QRectF(0, 0, *self.size.toTuple()), target), True)
        for block, rect in self.placed:
            block.paint(painter, rect)
        painter.restore()


class Stationery:
    """What the pages of one document share. `header` is given the words "Page 1 of 2"."""

    def __init__(
        self, paper: Paper, header: Callable[[str], Block], footer: str, *, landscape: bool = False
    ) -> None:
        size = paper.page_size.size(QPageSize.Unit.Inch) * UNITS_PER_INCH
        self._size = size.transposed() if landscape else size
        self._header, self._footer = header, footer
        # A whole number, so that halves and thirds of it measure the same each time.
        self.width = round(self._size.width()) - 2 * _SIDE
        self._top = _TOP + header("Page 1 of 1").height(self.width) + _CLEARANCE
        self._foot = self._size.height() - _BOTTOM - self._foot_line("").height(self.width)
        self.room = self._foot - _CLEARANCE - self._top

    def flow(self, block: Block | None) -> list[Block]:
        """Cut a block into pagefuls."""
        bodies = []
        while block:
            head, block = block.cut(self.width, self.room)
            if head is None:
                raise ValueError("A block that cannot be cut is taller than a page.")
            bodies.append(head)
        return bodies

    def pages(self, bodies: Sequence[Block], overleaf: str = OVERLEAF) -> list[Page]:
        pages = []
        for number, body in enumerate(bodies, 1):
            onward = overleaf if number == 1 else f"Continued on page {number + 1}"
            parts = (
                (self._header(f"Page {number} of {len(bodies)}"), _TOP),
                (body, self._top),
                (self._foot_line(onward if number < len(bodies) else ""), self._foot),
            )
            placed = [(b, QRectF(_SIDE, top, self.width, b.height(self.width))) for b, top in parts]
            pages.append(Page(self._size, placed))
        return pages

    def _foot_line(self, onward: str) -> Block:
        return Row([Text(self._footer, FINE), Cell(Text(onward, FINE, RIGHT), 200)])
