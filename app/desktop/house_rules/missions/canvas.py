"""The table from above, on which zones and markers are drawn."""

from collections.abc import Hashable
from dataclasses import dataclass
from math import dist
from typing import Final

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.house_rules.missions import shapes
from forlorn.app.desktop.house_rules.missions.shapes import AREAS, Thing, spots_of
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.figures import paint_figure
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.palette import faded
from forlorn.rules.mechanics.display.diagram import Diagram, Spot
from forlorn.rules.mechanics.display.figure import ACROSS, DOWN, figure

MOVE, SHAPE = "move", "shape"  # any other tool is the kind of thing that it makes
_REACH: Final = 8  # pixels
_ZOOM: Final = 1.15  # of the lettering, from its size on paper
_FOOT: Final = 12
_ARROWS: Final = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_SHIFT: Final = Qt.KeyboardModifier.ShiftModifier


@dataclass(frozen=True, eq=False)
class _Drag:
    start: Spot
    before: Diagram
    corner: int | None = None


class Canvas(QWidget):
    drawn = Signal(object, object)  # the diagram, and the run of changes that this is part of
    picked = Signal()

    def __init__(self, diagram: Diagram) -> None:
        super().__init__()
        self.diagram, self.tool, self.step = diagram, MOVE, 1.0
        self.chosen: Thing | None = None
        self._drag: _Drag | None = None
        self._corners: list[Spot] = []  # of the shape being drawn
        self._pointer: Spot | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(320, 220)
        self.setAccessibleName("The table")

    def show_diagram(self, diagram: Diagram) -> None:
        self.diagram = diagram
        if self.chosen not in shapes.things(diagram):
            self.chosen = None
        self.update()

    def take_up(self, tool: str) -> None:
        self.tool, self._corners = tool, self._corners if tool == self.tool else []
        self.setCursor(Qt.CursorShape.ArrowCursor if tool == MOVE else Qt.CursorShape.CrossCursor)
        self.update()

    def choose(self, thing: Thing | None) -> None:
        self.chosen = thing
        self.picked.emit()
        self.update()

    def change(self, diagram: Diagram, chosen: Thing | None, run: Hashable = None) -> None:
        self.diagram, self.chosen = diagram, chosen
        self.drawn.emit(diagram, run)
        self.update()

    def point_of(self, spot: Spot) -> QPointF:
        scale = self._scale
        return self._origin + QPointF(spot[0] * scale, spot[1] * scale)

    @property
    def _scale(self) -> float:
        """Pixels to the inch."""
        across, down = self.width() - 2 * ACROSS * _ZOOM, self.height() - 2 * DOWN * _ZOOM
        return min(across / self.diagram.length, down / self.diagram.width)

    @property
    def _origin(self) -> QPointF:
        spare = self.width() - self.diagram.length * self._scale
        return QPointF(spare / 2, (self.height() - self.diagram.width * self._scale) / 2)

    def _inches(self, event: QMouseEvent) -> Spot:
        at = (event.position() - self._origin) / self._scale
        return at.x(), at.y()

    def _snapped(self, event: QMouseEvent) -> Spot:
        return shapes.snapped(self.diagram, self._inches(event), self.step)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        spot, exact, reach = self._snapped(event), self._inches(event), _REACH / self._scale
        if self.tool == SHAPE:
            self._add_corner(spot)
            return
        self._drag = _Drag(spot, self.diagram)
        if self.tool == "markers":
            self.change(*shapes.added(self.diagram, self.tool, [spot]), self._drag)
        elif self.tool == MOVE:
            handles = spots_of(self.diagram, self.chosen) if self.chosen else ()
            if near := [n for n, each in enumerate(handles) if dist(each, exact) <= reach]:
                self._drag = _Drag(spot, self.diagram, near[0])
            else:
                self.choose(next(shapes.under(self.diagram, exact, reach), None))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot, drag, thing = self._snapped(event), self._drag, self.chosen
        still = spot == self._pointer or (drag and spot == drag.start and not self._pointer)
        self._pointer = spot
        self.update()
        if drag is None or still:
            return
        across, down = spot[0] - drag.start[0], spot[1] - drag.start[1]
        if self.tool == MOVE and thing and drag.corner is not None:
            freely = _SHIFT in event.modifiers()
            self.change(
                shapes.pulled(drag.before, thing, drag.corner, spot, freely=freely), thing, drag
            )
        elif self.tool == MOVE and thing:
            self.change(shapes.shifted(drag.before, thing, across, down), thing, drag)
        elif self.tool == "markers":
            self.change(*shapes.added(drag.before, self.tool, [spot]), drag)
        elif self.tool in AREAS and across and down:
            self.change(*shapes.added(drag.before, self.tool, shapes.box(drag.start, spot)), drag)
        elif self.tool == "arrows" and (across or down):
            self.change(*shapes.added(drag.before, self.tool, (drag.start, spot)), drag)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        thing, spot = self.chosen, self._snapped(event)
        if self.tool == SHAPE:
            self._close_shape()
        elif self.tool == MOVE and thing and thing.kind in AREAS:
            is_new = spot not in spots_of(self.diagram, thing)
            self.change(
                shapes.with_corner(self.diagram, thing, spot) if is_new else self.diagram, thing
            )

    def leaveEvent(self, event: object) -> None:
        self._pointer = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, thing = Qt.Key(event.key()), self.chosen
        if key in _ARROWS and thing:
            far = 6 if _SHIFT in event.modifiers() else self.step
            across, down = (far * each for each in _ARROWS[key])
            self.change(shapes.shifted(self.diagram, thing, across, down), thing, ("keys", thing))
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and thing:
            self.change(shapes.put(self.diagram, thing), None)
        elif key == Qt.Key.Key_Escape and (self._corners or thing):
            self._corners = []
            self.choose(None)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._corners:
            self._close_shape()
        else:
            super().keyPressEvent(event)

    def _add_corner(self, spot: Spot) -> None:
        if spot in self._corners:
            self._close_shape()
        else:
            self._corners.append(spot)
            self.update()

    def _close_shape(self) -> None:
        if len(self._corners) >= 3:
            corners, self._corners = self._corners, []
            self.change(*shapes.added(self.diagram, "zones", corners))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, diagram = current_palette(), self.diagram
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            corner = self.point_of((diagram.length, diagram.width))
            painter.fillRect(QRectF(self._origin, corner), QColor(palette.card))
            self._paint_grid(painter)
            painter.save()
            painter.translate(self._origin - QPointF(ACROSS, DOWN) * _ZOOM)
            painter.scale(_ZOOM, _ZOOM)
            drawn = figure(diagram, self.width() / _ZOOM, self.height() / _ZOOM)
            paint_figure(painter, drawn, palette)
            painter.restore()
            painter.setPen(QPen(QColor(palette.accent), 2))
            if self.chosen:
                spots = spots_of(diagram, self.chosen)
                self._paint_outline(painter, [*spots, spots[0]])
            if self._corners:
                self._paint_outline(painter, [*self._corners, *filter(None, [self._pointer])])
            if self._pointer:
                self._paint_measurement(painter, self._pointer)

    def _paint_grid(self, painter: QPainter) -> None:
        length, width = self.diagram.length, self.diagram.width
        for every, strength in (1, 0.04), (_FOOT // 2, 0.07), (_FOOT, 0.1):
            painter.setPen(faded(current_palette().text, strength))
            ends = [((x, 0), (x, width)) for x in range(every, length, every)]
            ends += [((0, y), (length, y)) for y in range(every, width, every)]
            if every * self._scale >= 5:
                painter.drawLines([QLineF(*map(self.point_of, each)) for each in ends])

    def _paint_outline(self, painter: QPainter, spots: list[Spot]) -> None:
        points = list(map(self.point_of, spots))
        painter.drawPolyline(points)
        is_marker = len(set(spots)) == 1 and not self._corners
        painter.setBrush(faded(current_palette().panel, 0 if is_marker else 1))
        for point in points:
            painter.drawEllipse(point, *[11 if is_marker else 4] * 2)

    def _paint_measurement(self, painter: QPainter, spot: Spot) -> None:
        words, palette = f"{spot[0]:g}″ across, {spot[1]:g}″ down", current_palette()
        if self._corners:
            words += f" · {dist(self._corners[-1], spot):.1f}″ long"
        elif self._drag and self.chosen and self.chosen.kind in AREAS:
            xs, ys = zip(*spots_of(self.diagram, self.chosen), strict=True)
            words += f" · {max(xs) - min(xs):g}″ × {max(ys) - min(ys):g}″"
        painter.setFont(sans(13))
        width, at = painter.fontMetrics().horizontalAdvance(words) + 14, self.point_of(spot)
        left, top = min(at.x() + 12, self.width() - width), min(at.y() + 14, self.height() - 22)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(palette.accent))
        painter.drawEllipse(at, 2.5, 2.5)
        painter.drawRoundedRect(tag := QRectF(left, top, width, 22), 4, 4)
        painter.setPen(QColor(palette.on_accent))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, words)
