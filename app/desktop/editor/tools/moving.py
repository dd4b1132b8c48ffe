"""The tool that moves a whole body."""

from PySide6.QtGui import QPainter
from shapely.affinity import translate

from forlorn.app.desktop.editor.tools.base import Tool, draw_outline
from forlorn.app.painting.map_parts.chart import chart_of
from forlorn.map.editing.bodies import move_body
from forlorn.map.model import Point


class MoveBody(Tool):
    name, icon, key, step = "Move", "cursor-move", "G", "Move a body"
    hint = "Drag a body by any of its territories."
    _grip: Point | None = None

    def press(self, at: Point) -> None:
        if territory := self.bench.at(at):
            self.bench.work_on(self.bench.draft.plots[territory].body)
            self._grip = at

    def release(self, at: Point) -> None:
        if self._grip and self._grip != at:
            move_body(self.bench.draft, self.bench.body.id, *self._shift(at))
        self.cancel()

    def cancel(self) -> None:
        self._grip = None

    def draw(self, painter: QPainter, at: Point, pixel: float) -> None:
        bench = self.bench
        plot = bench.draft.plots.get(bench.at(at))
        body = bench.body.id if self._grip else plot and plot.body
        for world in chart_of(bench.map).worlds if bench.map else ():
            if world.body.id == body:
                draw_outline(painter, translate(world.land, *self._shift(at)), pixel)

    def _shift(self, at: Point) -> Point:
        x, y = self._grip or at
        return round(at[0] - x, 2), round(at[1] - y, 2)
