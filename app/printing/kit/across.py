"""Blocks that share the width of the page."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.printing.kit.blocks import Block, Cut, Drawing

TOP, MIDDLE, BOTTOM = 0.0, 0.5, 1.0
GUTTER = 26


class Cell(Struct, frozen=True):
    block: Block
    width: float | None = None  # None: a share of what the fixed cells leave
    share: float = 1


def snug(block: Block, most: float = 200) -> Cell:
    """A cell no wider than its contents."""
    return Cell(block, min(block.natural_width, most))


class Row(Block):
    """Blocks side by side. Unless they are aligned, each is given the row's whole height."""

    def __init__(
        self, cells: Iterable[Cell | Block | None], gap: float = 8, align: float = TOP
    ) -> None:
        super().__init__()
        self._cells = [cell if isinstance(cell, Cell) else Cell(cell) for cell in cells if cell]
        self._gap, self._align = gap, align
        self._spreads: dict[float, list[tuple[Block, float]]] = {}

    @property
    def natural_width(self) -> float:
        return self._gap * (len(self._cells) - 1) + sum(
            cell.block.natural_width if cell.width is None else cell.width for cell in self._cells
        )

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        left, top, height = rect.left(), rect.top(), rect.height()
        for block, width in self._spread(rect.width()):
            drop = (height - block.height(width)) * self._align
            block.paint(painter, QRectF(left, top + drop, width, height - drop))
            left += width + self._gap

    def _measure(self, width: float) -> float:
        return max([0, *[block.height(each) for block, each in self._spread(width)]])

    def _divide(self, width: float, room: float) -> Cut:
        cuts = [block.cut(each, room) for block, each in self._spread(width)]
        if any(cut.head is None for cut in cuts):
            return Cut(None, self)
        return Cut(self._with(cut.head for cut in cuts), self._with(cut.tail for cut in cuts))

    def _with(self, blocks: Iterable[Block | None]) -> "Row":
        pairs = zip(self._cells, blocks, strict=True)
        return Row((replace(cell, block=block or Drawing(0)) for cell, block in pairs), self._gap)

    def _spread(self, width: float) -> list[tuple[Block, float]]:
        if width not in self._spreads:
            fixed, shares = self._gap * (len(self._cells) - 1), 0.0
            for cell in self._cells:
                if cell.width is None:
                    shares += cell.share
                else:
                    fixed += cell.width
            spare = width - fixed
            self._spreads[width] = [
                (cell.block, spare * cell.share / shares if cell.width is None else cell.width)
                for cell in self._cells
            ]
        return self._spreads[width]


class Columns(Block):
    """One block poured down several columns, as in a newspaper, which end about level."""

    def __init__(self, inner: Block, count: int = 2) -> None:
        super().__init__()
        self._inner, self._count = inner, count
        self._balanced: dict[float, Block] = {}

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        self._balance(rect.width()).paint(painter, rect)

    def _measure(self, width: float) -> float:
        return self._balance(width).height(width)

    def _divide(self, width: float, room: float) -> Cut:
        head, tail = self._pour(width, room)
        return Cut(head, tail and Columns(tail, self._count))

    def _balance(self, width: float) -> Block:
        if width not in self._balanced:
            best = self._row([self._inner])
            tall = best.height(width)
            short = 0.9 * tall / self._count  # a little less, as gaps are dropped at the cuts
            while tall - short > 2:
                room = (short + tall) / 2
                head, tail = self._pour(width, room)
                if head and not tail:
                    best, tall = head, room
                else:
                    short = room
            self._balanced[width] = best
        return self._balanced[width]

    def _pour(self, width: float, room: float) -> Cut:
        each = (width - GUTTER * (self._count - 1)) / self._count
        columns: list[Block] = []
        rest: Block | None = self._inner
        while rest and len(columns) < self._count:
            head, rest = rest.cut(each, room)
            if head is None:
                break
            columns.append(head)
        return Cut(self._row(columns) if columns else None, rest)

    def _row(self, columns: list[Block]) -> Block:
        return Row([*columns, *[Drawing(0)] * (self._count - len(columns))], GUTTER)


class Wrap(Block):
    """Small blocks set like words in a paragraph."""

    def __init__(self, blocks: Iterable[Block | None], gap: float = 14, leading: float = 3) -> None:
        super().__init__()
        self._blocks = [block for block in blocks if block]
        self._gap, self._leading = gap, leading
        self._widths = [block.natural_width for block in self._blocks]
        self._places: dict[float, list[tuple[Block, QRectF]]] = {}

    @property
    def natural_width(self) -> float:
        return sum(self._widths) + self._gap * (len(self._widths) - 1)

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        for block, box in self._boxes(rect.width()):
            block.paint(painter, box.translated(rect.topLeft()))

    def _measure(self, width: float) -> float:
        return max((box.bottom() for _, box in self._boxes(width)), default=0)

    def _divide(self, width: float, room: float) -> Cut:
        boxes = [box for _, box in self._boxes(width)]
        line = min((box.top() for box in boxes if box.bottom() > room), default=0)
        count = sum(box.top() < line for box in boxes)
        parts = self._blocks[:count], self._blocks[count:]
        return Cut(*(Wrap(part, self._gap, self._leading) if part else None for part in parts))

    def _boxes(self, width: float) -> list[tuple[Block, QRectF]]:
        if width not in self._places:
            self._places[width] = list(self._place(width))
        return self._places[width]

    def _place(self, width: float) -> Iterator[tuple[Block, QRectF]]:
        left = top = bottom = 0.0
        for block, natural_width in zip(self._blocks, self._widths, strict=True):
            needed = min(width, natural_width)
            if left and left + needed > width:
                left, top = 0, bottom + self._leading
            box = QRectF(left, top, needed, block.height(needed))
            yield block, box
            left, bottom = box.right() + self._gap, max(bottom, box.bottom())
