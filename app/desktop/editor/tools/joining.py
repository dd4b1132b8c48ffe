"""The tools that work between territories."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from forlorn.app.desktop.editor.tools.base import Tool, draw_outline
from forlorn.app.painting.map_parts.colours import GLOW, SOOT
from forlorn.app.painting.map_parts.strokes import pen
from forlorn.app.painting.palette import DARK
from forlorn.map.editing import territories
from forlorn.map.model import Point


class Merge(Tool):
    name, icon, key, step = "Merge", "vector-union", "M", "Merge or split"
    hint = (
        "Drag from a territory across others to make them one region. Click a region to split it."
    )
    _keeper = ""
    _left = False  # the pointer has been outside the territory where it began

    def press(self, at: Point) -> None:
        self._keeper, self._left = self.bench.at(at), False

    def drag(self, at: Point) -> None:
        other = self.bench.at(at)
        if other != self._keeper:
            self._left = True
            if other and self._keeper:
                territories.merge(self.bench.draft, self._keeper, other)

    def release(self, at: Point) -> None:
        if self._keeper and not self._left and self.bench.draft.plots[self._keeper].table.hexes:
            territories.split(self.bench.draft, self._keeper)


class Borders(Tool):
    name, icon, key, step = "Borders", "vector-line", "L", "Change a border"
    hint = (
        "Drag from one territory to another, or click each in turn. "
        "If they border, that is cut; if they do not, a border is added."
    )
    _first = ""

    def press(self, at: Point) -> None:
        here = self.bench.at(at)
        if self._first not in self.bench.draft.plots:
            self._first = here
        elif here in ("", self._first):
            self.cancel()

    def release(self, at: Point) -> None:
        draft, first, second = self.bench.draft, self._first, self.bench.at(at)
        if first and second and first != second:
            joined = not territories.borders(draft, first, second)
            territories.set_border(draft, first, second, joined)
            self.bench.said.emit(
                f"{first} {'now' if joined else 'no longer'} borders {second}.", False
            )
            self.cancel()

    def cancel(self) -> None:
        self._first = ""

    def draw(self, painter: QPainter, at: Point, pixel: float) -> None:
        draft, map, here = self.bench.draft, self.bench.map, self.bench.at(at)
        first = self._first if self._first in draft.plots else ""
        subject = first or here
        if map and subject in map.territories:
            for neighbour in map.neighbours(subject):
                draw_outline(painter, map.territories[neighbour].shape, pixel / 2, GLOW)
        if not first:
            super().draw(painter, at, pixel)
            return
        shape = territories.shape(draft, first)
        draw_outline(painter, shape, pixel)
        colour = GLOW
        if here and here != first:
            colour = DARK.bad if territories.borders(draft, first, here) else DARK.good
            draw_outline(painter, territories.shape(draft, here), pixel, colour)
        middle = shape.representative_point()
        for stroke in (pen(SOOT, 5 * pixel), pen(colour, 2.5 * pixel)):
            painter.setPen(stroke)
            painter.drawLine(QPointF(middle.x, middle.y), QPointF(*at))
