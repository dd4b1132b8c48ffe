"""A number box that keeps what was typed."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QPixmap, QPixmapCache, QWheelEvent
from PySide6.QtWidgets import QSpinBox, QStyle, QStyleOptionSpinBox

from forlorn.app.desktop.widgets.theme import current_palette

_FAR = 9_999_999


class NumberBox(QSpinBox):
    """The arrows stay between `low` and `high`, but typing need not.

    A plain spin box drops the digits that would pass its limit, so 300 quietly becomes 30. This
    one leaves it to the rule to refuse the number, and say why.
    """

    def __init__(self, low: int, high: int, value: int | None, step: int = 1) -> None:
        super().__init__(minimum=-_FAR, maximum=_FAR, singleStep=step)
        self.setSpecialValueText("–")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._low, self._high = low, high
        self.setValue(-_FAR if value is None else value)

    def number(self) -> int | None:
        """None until it is filled in."""
        return None if self.value() == -_FAR else self.value()

    def stepBy(self, steps: int) -> None:
        self.setValue(min(max(self.value() + steps * self.singleStep(), self._low), self._high))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # scrolling past it must not change it

    def paintEvent(self, event: QPaintEvent) -> None:
        """The style sheet is slow to draw its frame, and a form may have dozens that are alike."""
        ratio, size = self.devicePixelRatio(), self.size()
        state = self.hasFocus(), self.isEnabled(), hash(current_palette())
        key, frame = f"number box {size.toTuple()} {ratio} {state}", QPixmap()
        if not QPixmapCache.find(key, frame):
            frame = QPixmap(size * ratio)
            frame.setDevicePixelRatio(ratio)
            frame.fill(Qt.GlobalColor.transparent)
            self.initStyleOption(option := QStyleOptionSpinBox())
            with QPainter(frame) as painter:
                spin_box = QStyle.ComplexControl.CC_SpinBox
                self.style().drawComplexControl(spin_box, option, painter, self)
            QPixmapCache.insert(key, frame)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, frame)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            # After the click has placed its cursor. Otherwise 30 typed before a 0 makes 300.
            QTimer.singleShot(0, self, self.selectAll)
        elif event.reason() == Qt.FocusReason.OtherFocusReason:
            self.selectAll()
