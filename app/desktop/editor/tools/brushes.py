"""The tools that act on everything that they are dragged over."""

from collections.abc import Iterator
from functools import partial

import shapely
from PySide6.QtGui import QPainter

from forlorn.app.desktop.editor.bench import Bench
from forlorn.app.desktop.editor.fields import Fields
from forlorn.app.desktop.editor.tools.base import Tool, draw_outline
from forlorn.app.painting.palette import DARK
from forlorn.map.editing import territories
from forlorn.map.model import Cell, Point
from forlorn.map.schema import MAX_YIELD
from forlorn.map.terrain import TERRAINS

_SIZES = {0: "1 hex", 1: "7 hexes", 2: "19 hexes", 4: "61 hexes"}  # by the steps that they reach


class Brush(Tool):
    colour = "#FFFFFF"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.reach = 0
        self.body = bench.body.id

    def options(self) -> Fields:
        fields = Fields()
        self.add_options(fields)
        fields.choice("Brush", _SIZES, lambda: self.reach, partial(setattr, self, "reach"))
        fields.refresh()
        return fields

    def add_options(self, fields: Fields) -> None:
        pass

    def hover(self, at: Point) -> None:
        """Takes up the grid of whichever body it is over, or right beside."""
        bench, draft = self.bench, self.bench.draft
        if territory := bench.at(at):
            self.body = draft.plots[territory].body
            return
        beside = (
            body.id
            for body in (bench.body, *draft.head.bodies)
            for cell in body.hex_grid.neighbours(body.hex_grid.cell_at(*at))
            if (body.id, cell) in draft.on_cell
        )
        self.body = next(beside, bench.body.id)

    def press(self, at: Point) -> None:
        self.hover(at)
        self.bench.work_on(self.body)
        self.drag(at)

    def cells(self, at: Point) -> list[Cell]:
        grid = self.bench.draft.body(self.body).hex_grid
        return grid.around(grid.cell_at(*at), self.reach)

    def under(self, at: Point) -> list[str]:
        """The territories that the brush touches."""
        grid = self.bench.draft.body(self.body).hex_grid
        points = [at, *(map(grid.centre, self.cells(at)) if self.reach else ())]
        return list(dict.fromkeys(filter(None, map(self.bench.at, points))))

    def draw(self, painter: QPainter, at: Point, pixel: float) -> None:
        draft, territory = self.bench.draft, self.bench.at(at)
        if territory and not self.reach and draft.plots[territory].table.polygon:
            draw_outline(painter, territories.shape(draft, territory), pixel, self.colour)
        else:
            hexes = draft.body(self.body).hex_grid.shapes(self.cells(at))
            draw_outline(painter, shapely.coverage_union_all(hexes), pixel, self.colour)


class Terrain(Brush):
    name, icon, key, step = "Terrain", "pine-tree", "T", "Set terrain"
    hint = "Drag over territories to set their terrain. With none, nature chooses."
    terrain = "forest"

    def add_options(self, fields: Fields) -> None:
        fields.word("Terrain", TERRAINS, lambda: self.terrain, partial(setattr, self, "terrain"))

    def drag(self, at: Point) -> None:
        for id in self.under(at):
            territories.change(self.bench.draft, id, terrain=self.terrain)


class Paint(Terrain):
    name, icon, key, step = "Paint", "brush", "B", "Paint hexes"
    hint = "Click or drag to add hexes. They join the body beside them, or else the one in hand."
    shows_grid = True
    terrain = ""
    _ids: Iterator[str] | None = None

    def press(self, at: Point) -> None:
        self._ids = None
        super().press(at)

    def drag(self, at: Point) -> None:
        draft, grid = self.bench.draft, self.bench.body.hex_grid
        self._ids = self._ids or territories.fresh_ids(draft, self.body)
        free = [cell for cell in self.cells(at) if not self.bench.at(grid.centre(cell))]
        territories.paint(draft, self.body, free, self._ids, self.terrain)


class Erase(Brush):
    name, icon, key, step = "Erase", "eraser", "E", "Erase"
    hint = "Click or drag to remove hexes. A territory that is not made of hexes goes whole."
    colour = DARK.bad

    def drag(self, at: Point) -> None:
        draft = self.bench.draft
        draft.remove(*(id for id in self.under(at) if draft.plots[id].table.polygon))
        for cell in self.cells(at):
            territories.erase(draft, self.body, cell)


class Yield(Brush):
    name, icon, key, step = "Yield", "sack", "Y", "Set yields"
    hint = "Drag over territories to set their resource points a turn. Any yield but 1 is shown."
    amount = 2.0

    def add_options(self, fields: Fields) -> None:
        fields.number(
            "Yield", (0, MAX_YIELD), lambda: self.amount, partial(setattr, self, "amount")
        )

    def drag(self, at: Point) -> None:
        for id in self.under(at):
            territories.change(self.bench.draft, id, yields=int(self.amount))
