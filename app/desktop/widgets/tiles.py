"""A button that holds a sketch or a layout, so that its words can wrap and have an emblem."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QLayout, QSizePolicy

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import column
from forlorn.app.desktop.widgets.sketch import Sketch
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.palette import mixed

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Tile(QAbstractButton):
    """A `flat` one has no box until pointed at or chosen. `one_of` makes it a radio button."""

    takes_enter = True  # a tick box does not: Space ticks it, and Enter confirms its form

    def __init__(
        self, name: str, content: QLayout | Sketch, *, flat: bool = False, one_of: bool = False
    ) -> None:
        super().__init__(checkable=one_of, autoExclusive=one_of)
        self._flat = flat
        self.setAccessibleName(name)
        self.setLayout(column(Drawing(content)) if isinstance(content, Sketch) else content)
        # A button's height is fixed, which would cut off words that wrap.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter on a tile that is chosen already goes on to the panel, which confirms.
        if event.key() in ENTER and self.takes_enter and not self.isChecked():
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, chosen = current_palette(), self.isChecked()
        pointed = self.underMouse() and self.isEnabled()
        if self._flat and not (chosen or pointed or self.hasFocus()):
            return
        fill = QColor(palette.card if self.isEnabled() else palette.panel)
        fill = mixed(fill, palette.accent, 0.14 if chosen else 0.06 if pointed else 0)
        edge = palette.accent if chosen else palette.muted if self.hasFocus() else palette.line
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pen = QPen(QColor(edge), 1.6 if chosen and self.hasFocus() else 1)
            if self.hasFocus() and not chosen:  # a solid line would pass for a choice
                pen.setStyle(Qt.PenStyle.DotLine)
            painter.setPen(pen)
            painter.setBrush(fill)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.8, 0.8, -0.8, -0.8), 7, 7)
