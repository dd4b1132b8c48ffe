"""What every tool has in common."""

from typing import ClassVar

import shapely
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.editor.bench import Bench
from forlorn.app.painting.map_parts.colours import SOOT
from forlorn.app.painting.map_parts.paths import path_of
from forlorn.app.painting.map_parts.strokes import pen
from forlorn.app.painting.palette import faded
from forlorn.map.editing.territories import shape
from forlorn.map.model import Point


class Tool:
    """From a press to its release is one step of undo. A `MapError` is shown as a refusal."""

    name: ClassVar[str]
    icon: ClassVar[str]
    key: ClassVar[str]
    hint: ClassVar[str]
    step: ClassVar[str] = ""  # what Undo calls a stroke. With none, a drag pans the map
    shows_grid: ClassVar[bool] = False

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    def options(self) -> QWidget:
        """Its part of the side panel, made once."""
        return QWidget()

    def hover(self, at: Point) -> None:
        pass

    def press(self, at: Point) -> None:
        self.drag(at)

    def drag(self, at: Point) -> None:
        pass

    def release(self, at: Point) -> None:
        pass

    def cancel(self) -> None:
        """Forget anything half done."""

    def draw(self, painter: QPainter, at: Point, pixel: float) -> None:
        """Show what a press here would act on. `pixel` is one pixel, in map units."""
        if territory := self.bench.at(at):
            draw_outline(painter, shape(self.bench.draft, territory), pixel)


def draw_outline(
    painter: QPainter, shape: shapely.Geometry, pixel: float, colour: str = "#FFFFFF"
) -> None:
    path = path_of(shape)
    painter.fillPath(path, faded(colour, 0.14))
    painter.strokePath(path, pen(faded(SOOT, 0.7), 4 * pixel))
    painter.strokePath(path, pen(colour, 2 * pixel))
