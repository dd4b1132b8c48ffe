"""The map widget. It shows a board and reports what is picked; it knows no rule."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from msgspec import Struct
from PySide6.QtCore import (
    QEasingCurve,
    QEvent,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from forlorn.app.desktop.map_view.callout import REACH, draw_callout, draw_forces
from forlorn.app.desktop.map_view.camera import Camera
from forlorn.app.desktop.map_view.controls import FOOT
from forlorn.app.desktop.map_view.easel import SPILL
from forlorn.app.desktop.map_view.keyboard import Navigator, describe
from forlorn.app.desktop.map_view.layers import BoardLayers
from forlorn.app.desktop.map_view.viewport import ARROWS, Viewport
from forlorn.app.painting.map_painter import DEFAULT_LAYERS, SMOOTH, Layer, MapPainter
from forlorn.app.painting.map_parts.chart import Chart, chart_of
from forlorn.app.painting.map_parts.colours import GLOW, SOOT
from forlorn.app.painting.map_parts.counters import RAISED, as_seen
from forlorn.app.painting.map_parts.highlight import Highlight, draw_ring
from forlorn.app.painting.map_parts.legend import Entry, lit_entry, piece_entries
from forlorn.app.painting.map_parts.paths import grown
from forlorn.app.painting.map_parts.strokes import draw_arrow
from forlorn.app.painting.palette import DARK, Palette
from forlorn.map.model import Map
from forlorn.rules.mechanics.display.board import Board
from forlorn.rules.mechanics.display.stacks import Stack

__all__ = ["Explainer", "Highlight", "MapView"]

Explainer = Callable[[str], tuple[str, str] | None]  # a territory's heading and note

_QUICKLY_DRAWN = 1500  # territories
_FIRST_FRAME_MS = 60
_GLIDE_MS = 260  # over before a doubled click could land on what has moved
_HOW_TO = "Move with the arrow keys or type an id. Enter picks."


class _Press(Struct):
    """A mouse button that is down."""

    start: QPointF
    last: QPointF
    carrying: str  # the origin, if the press was on it
    moved: bool = False


class MapView(Viewport):
    picked = Signal(str)
    hovered = Signal(str)  # by the pointer or the keyboard; "" for none
    dragged = Signal(str, str)
    counter_clicked = Signal(str, str)  # its owner, and the id of its first force
    _changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(Camera(), parent)
        self._map: Map | None = None
        self._board = Board()
        self._viewer = ""
        self._palette = DARK
        self.layers = DEFAULT_LAYERS
        self._highlight = Highlight()
        self._explainer: Explainer | None = None
        self._painter: MapPainter | None = None
        self._layers = BoardLayers()
        self._unshown = QRegion()  # where they have changed since the screen was told
        self._pointed = QRect()  # what the pointer's ring and note may cover on the screen
        self._legends: tuple[list[Entry], list[Entry]] | None = None  # brief and full
        self._arranged_for: object = None
        self._navigator: Navigator | None = None
        self._hover = ""
        self._cursor = ""  # where the keyboard carries on from
        self._press: _Press | None = None

        self._subject: tuple[str, ...] = ()  # what it was last asked to zoom to
        self._glides_out = False
        self._glide = QVariantAnimation(self, duration=_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._glide_through)

        # Queued, as one answer may change the board and the choice, and change them back.
        self._changed.connect(self._show_changes, Qt.ConnectionType.QueuedConnection)

        self.setAccessibleName("Campaign map")
        self._describe()

    def set_map(self, map: Map, *, refit: bool = True) -> None:
        """Show a map, fitted and with nothing on it. Setting the same one changes nothing."""
        if map is self._map:
            return
        self._set_hover("")
        self._map, self._navigator = map, Navigator(map)
        self._board, self._highlight = Board(), Highlight()
        self._cursor, self._press, self._subject = "", None, ()
        self._rebuild()
        # A small map's cost is mostly scenery, which each separate tile would pay for again.
        self._easel.stride = max(1, _QUICKLY_DRAWN // len(map.territories))
        chart = chart_of(map)
        self._camera.set_scene(chart.scene, chart.size)
        if refit:
            self._camera.fit()

    def set_board(self, board: Board, viewer: str = "") -> None:
        if (board, viewer) == (self._board, self._viewer):
            return
        self._board, self._viewer = board, viewer
        if self._map is not None:
            self._painter = self.new_painter(self._map, board, self._palette)
        self._legends = None
        self.refresh()

    def set_palette(self, palette: Palette) -> None:
        self._palette = palette
        self._rebuild()

    def set_layers(self, layers: frozenset[Layer]) -> None:
        self.layers = frozenset(layers)
        self._rebuild()

    def set_highlight(self, highlight: Highlight) -> None:
        if highlight != self._highlight:
            self._highlight = highlight
            self.refresh()

    def set_explainer(self, explainer: Explainer | None) -> None:
        self._explainer = explainer
        self.refresh()

    def refresh(self) -> None:
        """Repaint what has changed, and the note at the pointer."""
        self._describe()
        if self.isVisible():
            self._arrange_controls()
            self._unshown += self._pointed
            self._changed.emit()

    def new_painter(self, map: Map, board: Board, palette: Palette) -> MapPainter:
        return MapPainter(map, board, palette, viewer=self._viewer, layers=self.layers)

    def reveal(self, territory: str) -> None:
        """Pan to a territory, unless it is in view already."""
        if self._painter:
            self._camera.reveal(self._painter.chart.path(territory).boundingRect())
            self.update()

    def zoom_to(self, territories: Iterable[str]) -> None:
        """Glide to where these are, or out to the whole map if there are none."""
        self._glide.stop()
        self._subject = tuple(territories)
        # After the next frame, which has only to patch the picture if the camera keeps still.
        QTimer.singleShot(_FIRST_FRAME_MS, self, self._set_off)

    def forget(self) -> None:
        """Leave no trace of where it was looking, or of what was last picked."""
        self._cursor = ""
        self._set_hover("")
        self.fit()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        if self._subject or not self._camera.fitted:
            self.zoom_to(self._subject)

    def point_of(self, territory: str) -> QPoint:
        """Where a territory's centre is in the widget."""
        if self._painter is None:
            raise KeyError(territory)
        return self._camera.transform.map(self._painter.chart.centre(territory)).toPoint()

    def sizeHint(self) -> QSize:
        return QSize(900, 640)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._camera.set_frame(QRectF(self.rect()).adjusted(4, 4, -4, -FOOT))
        self._arrange_controls()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._painter is None:
                painter.fillRect(self.rect(), QColor(self._palette.background))
                return
            self._clear_changes(self._painter)
            layers = self._layers.of(self._painter, self._highlight)
            self._show_layers(painter, layers, self._palette.background)
            painter.setRenderHints(SMOOTH)
            self._painter.paint_markers(painter, self._camera.scale, self._highlight)
            painter.resetTransform()
            self._paint_pointer(painter, self._painter.chart)
            self._pointed = self._pointer_rect(self._painter.chart)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, origin = event.position(), self._highlight.origin
        carrying = event.button() == Qt.MouseButton.LeftButton and self._at(at) == origin
        self._press = _Press(at, at, origin if carrying else "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, press = event.position(), self._press
        if press and not press.moved:
            press.moved = (at - press.start).manhattanLength() >= QApplication.startDragDistance()
        if press and press.moved:
            if not press.carrying:
                self._camera.pan(at - press.last)
            press.last = at
            self.update()
        panning = press and press.moved and not press.carrying
        self._set_hover("" if panning else self._at(at))
        if panning:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif self._hover in self._highlight.lit or self._counter_at(at) or self._world_at(at):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, self._press = self._press, None
        territory = self._at(event.position())
        self.unsetCursor()
        self.refresh()
        if not press or event.button() != Qt.MouseButton.LeftButton:
            return
        if not territory:
            if not press.moved and (world := self._world_at(event.position())):
                self.zoom_to(world)
            return
        self._cursor = territory
        if press.carrying and territory != press.carrying:
            self.dragged.emit(press.carrying, territory)
        elif not press.moved:
            stack = self._counter_at(event.position())
            self.picked.emit(territory)
            if stack:
                self.counter_clicked.emit(stack.banner.id, stack.forces[0].id)

    def leaveEvent(self, event: QEvent) -> None:
        self._set_hover("")

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._move_cursor(self._start())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not self.underMouse():
            self._set_hover("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        navigator, key, text = self._navigator, event.key(), event.text()
        shortcut = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        if navigator is None or event.modifiers() & shortcut:
            event.ignore()
        elif key in ARROWS:
            navigator.forget()
            here = self._hover
            self._move_cursor(navigator.step(here, *ARROWS[key]) if here else self._start())
        elif text and (found := navigator.carry_on(text)):  # first, or F10 would end in a fit
            self._move_cursor(found)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self._hover:
            self.picked.emit(self._hover)
        elif zoom := self._zoom_key(text):
            zoom()
        elif text and (found := navigator.find(text)):
            self._move_cursor(found)
        else:
            event.ignore()

    @property
    def _stacks(self) -> dict[str, list[Stack]]:
        return self._painter.contents.stacks if self._painter else {}

    def _set_off(self) -> None:
        if self._painter is None or not self.isVisible():
            return
        chart, camera = self._painter.chart, self._camera
        boxes = [chart.path(each).boundingRect() for each in self._subject]
        goal = (
            camera.framing(grown(reduce(QRectF.united, boxes), 30 * chart.size)) if boxes else None
        )
        self._glides_out = goal is None
        if goal != camera.part and (goal or not camera.fitted):
            with QSignalBlocker(self._glide):
                self._glide.setStartValue(camera.part)
                self._glide.setEndValue(goal or chart.scene)
            self._glide.start()

    def _glide_through(self, part: QRectF) -> None:
        if self._glides_out and part == self._glide.endValue():
            self._camera.fit()
        else:
            self._camera.look_at(part)
        self.update()

    def _rebuild(self) -> None:
        if self._map is not None:
            self._painter = self.new_painter(self._map, self._board, self._palette)
        self._layers, self._legends = BoardLayers(), None
        self.refresh()
        self.update()

    def _clear_changes(self, art: MapPainter) -> None:
        areas = self._layers.clear_changes(art, self._highlight, self._camera.scale)
        if areas is None:
            self._unshown += self.rect()
        for area in map(self._camera.transform.mapRect, areas or ()):
            self._unshown += grown(area, SPILL + 2).toAlignedRect()

    def _show_changes(self) -> None:
        if self._painter and self.isVisible():
            self._clear_changes(self._painter)
            self.update(self._unshown + self._pointer_rect(self._painter.chart))
            self._unshown = QRegion()

    def _arrange_controls(self) -> None:
        if self._legends is None and (art := self._painter):
            self._legends = piece_entries(self._board, art.pieces), art.legend(players=True)
        brief, full = self._legends or ([], [])
        lit = bool(self._highlight.lit)
        if (wanted := (self._legends, lit, self.rect())) != self._arranged_for:
            self._arranged_for = wanted
            self._controls.arrange(self.rect(), [lit_entry()] * lit + brief, full, self._palette)

    def _at(self, point: QPointF) -> str:
        spot = self._camera.to_map(point)
        return (self._map and self._map.at(spot.x(), spot.y())) or ""

    def _world_at(self, point: QPointF) -> Sequence[str]:
        """Its territories, if the point is on the sea or the name of one among several in view."""
        worlds = self._painter.chart.worlds if self._painter and self._camera.fitted else []
        if len(worlds) < 2 or self._at(point):
            return ()
        spot = self._camera.to_map(point)
        there = (each for each in worlds if each.extent.united(each.title).contains(spot))
        return next((each.map.on_body(each.body.id) for each in there), ())

    def _counter_at(self, point: QPointF) -> Stack | None:
        """None while a place is being chosen, when a click must mean only that."""
        territory = self._at(point)
        if not self._painter or self._highlight.lit or territory not in self._stacks:
            return None
        size = self._painter.chart.sizes[territory]
        at = (self._camera.to_map(point) - self._painter.chart.centre(territory)) / size
        tags = as_seen(self._stacks[territory], self._camera.scale * size)
        return next(
            (t.stack for t in tags if t.stack.counters and t.covers(at.x(), at.y() + RAISED)), None
        )

    def _start(self) -> str:
        """Where the keyboard begins: at the choice in hand, or else where it left off."""
        highlight = self._highlight
        every = self._map.territories if self._map else {}
        if self._cursor in highlight.lit:
            return self._cursor
        lit = next((each for each in every if each in highlight.lit), "")
        return (
            highlight.selected or highlight.origin or lit or self._cursor or next(iter(every), "")
        )

    def _move_cursor(self, territory: str) -> None:
        if territory:
            self._cursor = territory
            self.reveal(territory)
            self._set_hover(territory)

    def _set_hover(self, territory: str) -> None:
        if territory != self._hover:
            self._hover = territory
            self.refresh()
            self.hovered.emit(territory)

    def _describe(self) -> None:
        words = ""
        if self._map and self._hover:
            words = describe(self._map, self._board, self._hover)
            words += " Can be picked." if self._hover in self._highlight.lit else ""
        self.setAccessibleDescription(words or _HOW_TO)

    def _pointer_rect(self, chart: Chart) -> QRect:
        if self._press and self._press.carrying and self._press.moved:
            return self.rect()
        if not self._hover:
            return QRect()
        ring = self._camera.transform.mapRect(chart.path(self._hover).boundingRect())
        rect = grown(ring, SPILL).toAlignedRect()
        if self._note() or self._hover in self._stacks:
            # It stands at either side, and is kept in view even if the territory is not.
            left, right = min(rect.left(), self.width()) - REACH, max(rect.right(), 0) + REACH
            return QRect(left, 0, right - left, self.height())
        return rect

    def _note(self) -> tuple[str, str] | None:
        return self._explainer(self._hover) if self._explainer else None

    def _paint_pointer(self, painter: QPainter, chart: Chart) -> None:
        camera, press = self._camera, self._press
        if self._hover:
            painter.setWorldTransform(camera.transform)
            draw_ring(painter, chart, self._hover, 2 / camera.scale)
            painter.resetTransform()
        if press and press.carrying and press.moved:
            start = camera.transform.map(chart.centre(press.carrying))
            draw_arrow(painter, [start, press.last], 1.1, GLOW, SOOT)
        if not self._hover:
            return
        note = self._note()
        standing = self._stacks.get(self._hover, [])
        beside = camera.transform.mapRect(chart.path(self._hover).boundingRect())
        if note:
            draw_callout(painter, *note, beside, camera.frame, self._palette)
        elif standing and not press:
            draw_forces(painter, standing, beside, camera.frame, self._palette)
