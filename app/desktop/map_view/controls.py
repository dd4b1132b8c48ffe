"""What floats over the foot of the map: the legend and the zoom buttons."""

from collections import deque

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QWidget

from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.map_painter import SMOOTH
from forlorn.app.painting.map_parts import legend
from forlorn.app.painting.map_parts.legend import Entry
from forlorn.app.painting.map_parts.paths import grown, square
from forlorn.app.painting.map_parts.strokes import NO_PEN, pen, placed
from forlorn.app.painting.palette import DARK, Palette, faded

_HEIGHT = 32
_MARGIN = 8
_PADDING = 12
FOOT = _HEIGHT + _MARGIN  # the strip that a fitted map keeps clear of


class Plate(QWidget):
    """A rounded panel, with some legend entries and a row of buttons at its right."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.colours = DARK
        self._boxes: list[tuple[Entry, QRectF]] = []
        self._look: object = None
        # It goes over every frame of the map, and "Can pick" comes and goes with most answers.
        self._kept: deque[tuple[object, QPixmap]] = deque(maxlen=4)
        self.setCursor(Qt.CursorShape.ArrowCursor)

    def show_entries(self, boxes: list[tuple[Entry, QRectF]], colours: Palette) -> None:
        self._boxes, self.colours = boxes, colours
        look = [(entry.label, entry.draw.keywords, box) for entry, box in boxes], colours
        if look != self._look:
            self._look = look
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        wanted = self._look, self.size(), self.devicePixelRatioF()
        pixels = next((pixels for look, pixels in self._kept if look == wanted), None)
        if pixels is None:
            self._kept.append((wanted, pixels := self._drawn(self.devicePixelRatioF())))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, pixels)

    def _drawn(self, ratio: float) -> QPixmap:
        pixels = QPixmap(self.size() * ratio)
        pixels.setDevicePixelRatio(ratio)
        pixels.fill(Qt.GlobalColor.transparent)
        with QPainter(pixels) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setPen(pen(self.colours.line, 1))
            painter.setBrush(faded(self.colours.panel, 0.96))
            painter.drawRoundedRect(grown(QRectF(self.rect()), -0.5), 7, 7)
            with placed(painter, QPointF(_PADDING, (_HEIGHT - legend.LINE) / 2)):
                legend.draw_entries(painter, self._boxes, self.colours.text)
        return pixels

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()  # so that it does not pick the territory underneath


class MapButton(QAbstractButton):
    def __init__(self, plate: Plate, icon: str, name: str, key: str = "") -> None:
        super().__init__(plate)
        self._plate, self._icon = plate, icon
        self.setAccessibleName(name)
        self.setToolTip(f"{name} ({key})" if key else name)
        self.setFixedSize(_HEIGHT, _HEIGHT)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        # The map has a key for each of the others.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if key else Qt.FocusPolicy.TabFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._plate.colours
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            if self.underMouse() or self.isChecked() or self.hasFocus():
                painter.setPen(pen(colours.accent, 1) if self.hasFocus() else NO_PEN)
                painter.setBrush(QColor(colours.line))
                painter.drawRoundedRect(grown(QRectF(self.rect()), -3), 5, 5)
            ink = colours.accent if self.isChecked() else colours.text
            draw_icon(painter, self._icon, square(_HEIGHT / 2, _HEIGHT / 2, 18), ink)


class Controls:
    def __init__(self, view: QWidget) -> None:
        self._bar, self._key, self._zoom = Plate(view), Plate(view), Plate(view)
        self._full: list[Entry] = []
        self._room = QRect()
        self._key.hide()
        self._key.setAccessibleName("Full legend")
        self.show_key = MapButton(self._bar, "map-legend", "Show the full legend")
        self.show_key.setCheckable(True)
        self.show_key.toggled.connect(self._arrange_key)
        self.zoom_out = MapButton(self._zoom, "minus", "Zoom out", "-")
        self.zoom_in = MapButton(self._zoom, "plus", "Zoom in", "+")
        self.fit = MapButton(self._zoom, "fit-to-screen-outline", "Fit the map", "0")
        for index, button in enumerate((self.zoom_out, self.zoom_in, self.fit)):
            button.move(index * _HEIGHT, 0)

    def arrange(self, room: QRect, brief: list[Entry], full: list[Entry], colours: Palette) -> None:
        """The bar shows as many `brief` entries as fit on one line, and the key shows `full`."""
        top, right = room.height() - FOOT, room.width() - _MARGIN
        self._zoom.setGeometry(right - 3 * _HEIGHT, top, 3 * _HEIGHT, _HEIGHT)

        end = self._zoom.x() - _MARGIN
        line = legend.flow(brief, end - _MARGIN - _HEIGHT - 2 * _PADDING)
        boxes = [(entry, box) for entry, box in line if not box.top()]
        used = round(boxes[-1][1].right()) + _PADDING + 8 if boxes else 0
        self._bar.setGeometry(end - used - _HEIGHT, top, used + _HEIGHT, _HEIGHT)
        self._bar.setVisible(bool(full))
        self.show_key.move(used, 0)

        self._full, self._room = full, room
        self._bar.show_entries(boxes, colours)
        self._zoom.show_entries([], colours)
        self._arrange_key()

    def _arrange_key(self) -> None:
        if self.show_key.isChecked():
            self._key.setAccessibleDescription(", ".join(entry.label for entry in self._full))
            width = min(620, self._room.width() - 2 * _MARGIN)
            boxes = list(legend.flow(self._full, width - 2 * _PADDING))
            self._key.show_entries(boxes, self._bar.colours)
            height = round(legend.flow_height(self._full, width - 2 * _PADDING))
            height += _HEIGHT - legend.LINE
            left, bottom = self._room.width() - _MARGIN - width, self._zoom.y() - _MARGIN
            self._key.setGeometry(left, bottom - height, width, height)
        self._key.setVisible(self.show_key.isChecked())
