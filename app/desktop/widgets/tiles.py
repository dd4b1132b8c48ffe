"""A button that holds a sketch or a layout, so that its words can wrap and have an emblem."""

from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QLayout, QSizePolicy

from forlorn.app.desktop.widgets.drawing import paint_sketch, spoken
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, arranged
from forlorn.app.desktop.widgets.text import tooltip
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.palette import Palette, mixed

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

_HINT = QSize(200, 0)  # the height comes from the width that it is given


class Tile(QAbstractButton):
    """A `flat` one has no box until pointed at or chosen. `one_of` makes it a radio button."""

    takes_enter = True  # a tick box does not: Space ticks it, and Enter confirms its form
    _pressed = False
    at_top = False  # its sketch, when the tile is taller

    def __init__(
        self, name: str, content: QLayout | Sketch, *, flat: bool = False, one_of: bool = False
    ) -> None:
        super().__init__(checkable=one_of, autoExclusive=one_of)
        self._flat, self._sketch, self._remark, self._cut = flat, Sketch(), "", ""
        self.setAccessibleName(name)
        # A button's height is fixed, which would cut off words that wrap.
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(isinstance(content, Sketch))
        self.setSizePolicy(policy)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if isinstance(content, Sketch):
            self.show_sketch(content)
        else:
            self.setLayout(content)

    def show_sketch(self, sketch: Sketch, remark: str = "") -> None:
        """The `remark` is its tooltip, unless some words are cut short."""
        if (sketch, remark) != (self._sketch, self._remark):
            self._sketch, self._remark, self._cut = sketch, remark, ""
            self.setAccessibleDescription(spoken(sketch))
            self.setToolTip(tooltip(remark))
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        """Qt asks its layout instead, if it has one."""
        return arranged(self._sketch, width).height

    def sizeHint(self) -> QSize:
        return super().sizeHint() if self.layout() else _HINT

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter on a tile that is chosen already goes on to the panel, which confirms.
        if event.key() in ENTER and self.takes_enter and not self.isChecked():
            self.click()
        else:
            super().keyPressEvent(event)

    # A tile looks no different when it is down, so it goes without the frame that a button paints
    # at once for a press, and again for a release.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.button() == Qt.MouseButton.LeftButton
        event.setAccepted(self._pressed)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, False
        if pressed and self.hitButton(event.position().toPoint()):
            self.click()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_box(painter)
            cut = paint_sketch(painter, self._sketch, self.size(), event.rect(), self.at_top)
        if cut != self._cut:
            self._cut = cut
            self.setToolTip(tooltip(cut or self._remark))

    def paint_box(self, painter: QPainter) -> None:
        chosen, focused, enabled = self.isChecked(), self.hasFocus(), self.isEnabled()
        pointed = enabled and self.underMouse()
        if chosen or pointed or focused or not self._flat:
            pen, fill = _looks(current_palette(), chosen, pointed, focused, enabled)
            painter.setPen(pen)
            painter.setBrush(fill)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.8, 0.8, -0.8, -0.8), 7, 7)


class Pill(Tile):
    """A word or two in an outline. It is a fraction of the cost of a styled button."""

    def __init__(self, text: str) -> None:
        words = Box(Words(text, "small", fit="tag"), (11, 2, 11, 2))
        super().__init__(text, words)
        self.setAccessibleDescription("")
        self.setFixedSize(width := words.natural_width(), self.heightForWidth(width))

    def paint_box(self, painter: QPainter) -> None:
        palette = current_palette()
        lit = self.underMouse() or self.hasFocus()
        painter.setPen(QColor(palette.accent) if lit else mixed(palette.line, palette.muted, 0.5))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)


@cache
def _looks(
    palette: Palette, chosen: bool, pointed: bool, focused: bool, enabled: bool
) -> tuple[QPen, QBrush]:
    fill = QColor(palette.card if enabled else palette.panel)
    fill = mixed(fill, palette.accent, 0.14 if chosen else 0.06 if pointed else 0)
    edge = palette.accent if chosen else palette.muted if focused else palette.line
    pen = QPen(QColor(edge), 1.6 if chosen and focused else 1)
    if focused and not chosen:  # a solid line would pass for a choice
        pen.setStyle(Qt.PenStyle.DotLine)
    return pen, QBrush(fill)
