"""A large map across several sheets, to be trimmed and glued into one."""

from dataclasses import dataclass
from functools import partial
from itertools import product

from PySide6.QtCore import QLineF, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from forlorn.app.painting.map_painter import MapPainter, fit
from forlorn.app.painting.map_parts.strokes import pen
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.across import Cell, Row
from forlorn.app.printing.kit.blocks import Drawing
from forlorn.app.printing.kit.ink import shade
from forlorn.app.printing.kit.page import UNITS_PER_INCH, Page, Paper
from forlorn.app.printing.kit.text import FINE, RIGHT, STRONG, Text

MOST_SHEETS = 400

_LEGIBLE = 0.85  # page units to the map unit of a usual territory, whose id can then be read
_MARGIN = 34  # which no printer can reach
_FOOT = 24
_FLAP = 22  # printed on both of two neighbouring sheets


@dataclass(frozen=True)
class Tiling:
    sheet: QSizeF
    across: int
    down: int

    @property
    def count(self) -> int:
        return self.across * self.down

    @property
    def step(self) -> QSizeF:
        """How much of the poster each sheet adds."""
        return self.sheet - QSizeF(2 * _MARGIN + _FLAP, 2 * _MARGIN + _FOOT + _FLAP)

    @property
    def whole(self) -> QRectF:
        width, height = self.step.width() * self.across, self.step.height() * self.down
        return QRectF(0, 0, width + _FLAP, height + _FLAP)

    def scale(self, drawn: MapPainter) -> float:
        return fit(drawn.scene, self.whole).m11()


def is_legible(drawn: MapPainter, tiling: Tiling) -> bool:
    return tiling.scale(drawn) * drawn.chart.size >= _LEGIBLE


def tilings(drawn: MapPainter, paper: Paper, most: int = MOST_SHEETS) -> list[Tiling]:
    """The layouts that are worth their paper: each has more sheets, and a clearly larger map."""
    sheet = paper.page_size.size(QPageSize.Unit.Inch).transposed() * UNITS_PER_INCH
    every = [
        Tiling(sheet, across, down)
        for across in range(1, most + 1)
        for down in range(1, most // across + 1)
    ]
    worthwhile: list[Tiling] = []
    for tiling in sorted(every, key=lambda each: (each.count, -each.scale(drawn))):
        if not worthwhile or tiling.scale(drawn) > 1.1 * worthwhile[-1].scale(drawn):
            worthwhile.append(tiling)
    return worthwhile


def legible_tiling(drawn: MapPainter, paper: Paper, most: int) -> Tiling:
    """The fewest sheets on which the ids can be read, or else the most that are allowed."""
    choices = tilings(drawn, paper, most)
    return next((each for each in choices if is_legible(drawn, each)), choices[-1])


def wall_pages(drawn: MapPainter, tiling: Tiling, title: str) -> list[Page]:
    window = QRectF(_MARGIN, _MARGIN, tiling.step.width() + _FLAP, tiling.step.height() + _FLAP)
    foot = QRectF(_MARGIN, window.bottom() + 6, window.width(), _FOOT)
    how = "Cut along the dashed edges, and glue over the neighbouring sheet."
    pages = []
    for row, column in product(range(tiling.down), range(tiling.across)):
        part = Drawing(window.height(), partial(_draw_part, drawn, tiling, row, column))
        place = f"Row {row + 1} of {tiling.down}, column {column + 1} of {tiling.across}"
        caption = Row(
            [
                Cell(Drawing(18, partial(_draw_index, tiling, row, column)), 30),
                Cell(Text(place, STRONG), 190),
                Text(title[:60], FINE),
                Cell(Text(how if row or column else "", FINE, RIGHT), 350),
            ]
        )
        pages.append(Page(tiling.sheet, [(part, window), (caption, foot)], one_sided=True))
    return pages


def _draw_part(
    drawn: MapPainter, tiling: Tiling, row: int, column: int, painter: QPainter, rect: QRectF
) -> None:
    left, top = column * tiling.step.width(), row * tiling.step.height()
    to_map = fit(drawn.scene, tiling.whole).inverted()[0]
    drawn.paint_part(painter, to_map.mapRect(QRectF(left, top, rect.width(), rect.height())), rect)
    painter.setPen(pen(PAPER.muted, 0.6, (8, 6)))
    if column:
        painter.drawLine(QLineF(rect.topLeft(), rect.bottomLeft()))
    if row:
        painter.drawLine(QLineF(rect.topLeft(), rect.topRight()))


def _draw_index(tiling: Tiling, row: int, column: int, painter: QPainter, rect: QRectF) -> None:
    """Where this sheet goes."""
    painter.setWorldTransform(fit(QRectF(0, 0, tiling.across, tiling.down), rect), True)
    shade(painter, QRectF(0, 0, tiling.across, tiling.down))
    painter.fillRect(QRectF(column, row, 1, 1), PAPER.text)
