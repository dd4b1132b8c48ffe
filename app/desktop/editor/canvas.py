"""The widget that the map is edited in. It passes the pointer, or the keyboard, to a tool."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from forlorn.app.desktop.editor.bench import Bench
from forlorn.app.desktop.editor.scene import Scene
from forlorn.app.desktop.editor.tools import Tool
from forlorn.app.desktop.map_view.camera import Camera
from forlorn.app.desktop.map_view.canvas import Canvas
from forlorn.app.desktop.map_view.viewport import ARROWS, Viewport
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.map_painter import SMOOTH
from forlorn.map.files import MapError
from forlorn.map.model import Point

_LEFT = Qt.MouseButton.LeftButton
_HOW_TO = "The arrow keys move the tool, and Enter uses it. Hold Shift to drag it."


class EditorCanvas(Viewport):
    pointed = Signal(str)  # the territory under the tool, or an empty string

    def __init__(self, bench: Bench, tool: Tool) -> None:
        super().__init__(Camera(leeway=3))
        self._bench, self.tool = bench, tool
        self._scene = Scene(bench)
        self._map, self._grid, self._fresh = Canvas(), Canvas(), Canvas()
        self._at: Point | None = None
        self._stroking = False
        self._panning: QPointF | None = None  # where the pointer last was
        self._panned = False
        self._shown = bench.draft.head.picture, bench.body
        bench.reshaped.connect(self.fit)
        bench.built.connect(self._restage)
        bench.changed.connect(self._redraw)

        self.setAccessibleName("Map being edited")
        self.setAccessibleDescription(_HOW_TO)
        self.fit()

    def set_tool(self, tool: Tool) -> None:
        self.finish()
        self.tool.cancel()
        self.tool = tool
        self.setCursor(Qt.CursorShape.CrossCursor if tool.step else Qt.CursorShape.ArrowCursor)
        self.update()

    def finish(self) -> None:
        """End any stroke where it is."""
        if self._stroking and self._at:
            self._try(self.tool.release, self._at)
            self._stroking = False
            self._bench.draft.end()
            self._bench.settle()

    def fit(self) -> None:
        self._camera.show(self._scene.bounds(), self._scene.territory_size)
        self.update()

    def reveal(self, point: Point) -> None:
        side = 60 * self._scene.territory_size
        self._camera.reveal(QRectF(point[0] - side / 2, point[1] - side / 2, side, side))
        self.update()

    def pixel_of(self, point: Point) -> QPoint:
        return self._camera.transform.map(QPointF(*point)).toPoint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._camera.set_frame(QRectF(self.rect()))
        self._controls.arrange(self.rect(), [], [], current_palette())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._scene.palette != current_palette():
            self._restage()
        scene, camera = self._scene, self._camera
        layers = [(self._map, scene.draw_map), (self._fresh, scene.draw_fresh)]
        layers += [(self._grid, scene.draw_grid)] * self.tool.shows_grid
        with QPainter(self) as painter:
            self._show_layers(painter, layers, scene.palette.background)
            painter.setRenderHints(SMOOTH)
            painter.setWorldTransform(camera.transform)
            area = camera.transform.inverted()[0].mapRect(QRectF(self.rect()))
            scene.draw_marks(painter, area, camera.scale)
            if self._at and self._panning is None:
                if not self._stroking:
                    self.tool.hover(self._at)
                self.tool.draw(painter, self._at, 1 / camera.scale)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._stroking:
            return
        if event.button() == _LEFT and self.tool.step:
            self._begin(self._spot(event))
        else:
            self._panning, self._panned = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning is None:
            self._move(self._spot(event))
            return
        by = event.position() - self._panning
        if self._panned or by.manhattanLength() >= QApplication.startDragDistance():
            self._camera.pan(by)
            self._camera.fitted = False
            self._panning, self._panned = event.position(), True
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._panning is not None and not self._panned and event.button() == _LEFT
        self._panning = None
        self._move(self._spot(event))
        if clicked:
            self._begin(self._spot(event))
        if event.button() == _LEFT:
            self.finish()

    def leaveEvent(self, event: QEvent) -> None:
        if not self._stroking:
            self._at = None
            self.pointed.emit("")
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROWS:
            self._step(*ARROWS[key], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self._at:
            self._begin(self._at)
            self.finish()
        elif key == Qt.Key.Key_Escape:
            self._stroking = False
            self.tool.cancel()
            self._bench.draft.abandon()
            self._bench.selected = ""
            self._bench.settle()
        elif zoom := self._zoom_key(event.text()):
            zoom()
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Shift and not QApplication.mouseButtons() & _LEFT:
            self.finish()

    def _step(self, dx: int, dy: int, dragging: bool) -> None:
        grid, middle = self._bench.body.hex_grid, self._camera.to_map(self._camera.frame.center())
        if self._at is None:
            dx = dy = 0
        elif dragging and not self._stroking:
            self._begin(self._at)
        column, row = grid.cell_at(*(self._at or (middle.x(), middle.y())))
        at = grid.centre((column + dx, row + dy))
        self._move(at)
        self.reveal(at)

    def _begin(self, at: Point) -> None:
        self._at = at
        self._bench.said.emit("", False)
        if self.tool.step:
            self._stroking = True
            self._bench.hold()
            self._bench.draft.begin(self.tool.step)
        self._try(self.tool.press, at)

    def _move(self, at: Point) -> None:
        before, self._at = self._at, at
        if self._stroking and before and before != at:
            # A quick hand jumps whole hexes between one event and the next.
            spacing = 15 * self._scene.territory_size
            parts = min(200, math.ceil(math.dist(before, at) / spacing))
            for part in range(1, parts + 1):
                x, y = (a + (b - a) * part / parts for a, b in zip(before, at, strict=True))
                self._try(self.tool.drag, (x, y))
        self.pointed.emit(self._bench.at(at))
        self.update()

    def _try(self, action: Callable[[Point], None], at: Point) -> None:
        try:
            action(at)
        except MapError as error:
            self._bench.said.emit(str(error), True)
        self._redraw()

    def _spot(self, event: QMouseEvent) -> Point:
        spot = self._camera.to_map(event.position())
        return spot.x(), spot.y()

    def _restage(self) -> None:
        self._scene = Scene(self._bench)
        self._camera.set_scene(self._scene.bounds(), self._scene.territory_size)
        self._controls.arrange(self.rect(), [], [], self._scene.palette)
        self._map.clear()
        self._redraw()

    def _redraw(self) -> None:
        head, body = self._bench.draft.head, self._bench.body
        if self._shown != (head.picture, body):
            self._shown = head.picture, body
            self._map.clear()
            self._grid.clear()
        self._fresh.clear()
        self.update()
