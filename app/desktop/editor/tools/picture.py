"""The tool that puts a picture under the grid, and lines the two up."""

from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFileDialog, QWidget

from forlorn.app.desktop.editor.fields import Fields
from forlorn.app.desktop.editor.picture_file import SUFFIXES, read_picture
from forlorn.app.desktop.editor.tools.base import Tool
from forlorn.app.desktop.widgets.folders import documents_folder
from forlorn.app.desktop.widgets.layout import column, frame, row
from forlorn.app.desktop.widgets.text import button, label
from forlorn.app.painting.map_parts.colours import GLOW, SOOT
from forlorn.app.painting.map_parts.paths import rect_of
from forlorn.app.painting.map_parts.strokes import pen
from forlorn.map.editing import bodies, pictures, territories
from forlorn.map.model import Point
from forlorn.map.schema import PictureTable

_HEXES_ACROSS = 14  # a guess, until it is lined up
_LONGEST = 1e6  # side that a map file allows


class PictureTool(Tool):
    name, icon, key, step = "Picture", "image", "P", "Move the picture"
    hint = "Put a drawing or a photograph under the grid. It is saved inside the map."
    shows_grid = True
    steps = 5.0
    _first: Point | None = None  # of the two clicks that line it up
    _grip: tuple[Point, Point] | None = None  # where a drag began, and the picture's centre then

    def options(self) -> QWidget:
        choose = button("Choose a picture…", icon="folder-open", does=self._choose)
        self._aiming = button("Line up by two hexes", icon="crosshairs")
        self._aiming.setCheckable(True)
        fill = button("Cover with hexes", "tight", does=self._cover)
        remove = button("Remove", "tight", does=self._remove)
        self._aiming.toggled.connect(self._aim)
        apart = Fields()
        apart.number("Steps", (1, 500), lambda: self.steps, partial(setattr, self, "steps"))
        apart.refresh()
        self._fields = fine = Fields()
        for axis, (name, write) in enumerate((("Size", self._scale), ("Height", self._stretch))):
            fine.number(name, (1, _LONGEST), partial(self._side, axis), write, decimals=1, step=2)
        turn = partial(self._change, "turn")
        fine.number(
            "Turn", (-180, 180), lambda: self._picture.turn, turn, decimals=1, step=0.2, suffix="°"
        )
        how = (
            "Count the steps between two of its hexes in a straight line, then click their middles."
        )
        self._form = frame(
            column(
                *(label(how, "small"), apart, self._aiming),
                *(label("Or drag it, and adjust:", "small"), fine, row(fill, remove)),
                gap=6,
            )
        )
        self.bench.changed.connect(self._show)
        self._panel = frame(column(choose, self._form))
        self._show()
        return self._panel

    def use(self, path: Path) -> None:
        bench, body = self.bench, self.bench.body
        centre, side = body.origin, _HEXES_ACROSS * body.hex_grid.spacing
        if bench.map:
            land = rect_of(bench.map.bounds)
            centre, side = (land.center().x(), land.center().y()), max(land.width(), land.height())
        with bench.edit("Choose a picture"):
            bench.draft.set_head(picture=read_picture(path, centre, min(side, _LONGEST)))
        bench.reshaped.emit()

    def press(self, at: Point) -> None:
        if self.bench.draft.head.picture is None:
            return
        if not self._aiming.isChecked():
            self._grip = at, self._picture.centre
        elif self._first is None:
            self._first = at
            self.bench.said.emit(
                f"Now click the middle of the hex {self.steps:.0f} steps on.", False
            )
        else:
            first = self._first
            self.cancel()
            self._line_up(first, at)

    def drag(self, at: Point) -> None:
        if self._grip:
            (from_x, from_y), (x, y) = self._grip
            centre = round(x + at[0] - from_x, 3), round(y + at[1] - from_y, 3)
            self.bench.draft.set_head(picture=replace(self._picture, centre=centre))

    def release(self, at: Point) -> None:
        self._grip = None

    def cancel(self) -> None:
        self._first = self._grip = None
        self._aiming.setChecked(False)

    def draw(self, painter: QPainter, at: Point, pixel: float) -> None:
        if self._first:
            ends = QPointF(*self._first), QPointF(*at)
            for colour, width in ((SOOT, 4), (GLOW, 2)):
                painter.setPen(pen(colour, width * pixel))
                painter.drawLine(*ends)
                painter.setPen(pen(colour, (width + 6) * pixel))
                painter.drawPoint(ends[0])

    @property
    def _picture(self) -> PictureTable:
        picture = self.bench.draft.head.picture
        assert picture
        return picture

    def _line_up(self, first: Point, second: Point) -> None:
        draft, body = self.bench.draft, self.bench.body
        if not draft.on_body(body.id):
            bodies.regrid(draft, body.id, pictures.orientation_along(first, second), body.hex_size)
        grid = self.bench.body.hex_grid
        draft.set_head(
            picture=pictures.lined_up(self._picture, grid, first, second, int(self.steps))
        )
        self.bench.reshaped.emit()
        self.bench.said.emit("Lined up. Now paint hexes over it, or cover it with them.", False)

    def _aim(self, aiming: bool) -> None:
        self._first = None
        self.bench.said.emit("Click the middle of a hex in the picture." if aiming else "", False)

    def _choose(self) -> None:
        kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
        folder = str(documents_folder())
        name, _ = QFileDialog.getOpenFileName(self._panel, "Choose a picture", folder, kinds)
        if name:
            self.use(Path(name))

    def _cover(self) -> None:
        bench, body = self.bench, self.bench.body
        with bench.edit("Cover the picture"):
            grid, ids = body.hex_grid, territories.fresh_ids(bench.draft, body.id)
            cells = sorted(
                pictures.cells_under(self._picture, grid), key=territories.in_lines(grid)
            )
            free = [cell for cell in cells if not bench.at(grid.centre(cell))]
            territories.paint(bench.draft, body.id, free, ids, "")

    def _remove(self) -> None:
        with self.bench.edit("Remove the picture"):
            self.bench.draft.set_head(picture=None)

    def _side(self, axis: int) -> float:
        return self._picture.size[axis]

    def _scale(self, width: float) -> None:
        height = round(self._side(1) * width / self._side(0), 3)
        self._change("size", (width, min(max(height, 1), _LONGEST)))

    def _stretch(self, height: float) -> None:
        self._change("size", (self._side(0), height))

    def _change(self, key: str, value: Any) -> None:
        with self.bench.edit("Adjust the picture"):
            self.bench.draft.set_head(picture=replace(self._picture, **{key: value}))

    def _show(self) -> None:
        present = self.bench.draft.head.picture is not None
        self._form.setVisible(present)
        if present:
            self._fields.refresh()
