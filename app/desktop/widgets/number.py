"""A number box that keeps what was typed."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QSpinBox

_FAR = 9_999_999


class NumberBox(QSpinBox):
    """The arrows stay between `low` and `high`, but typing need not.

    A plain spin box drops the digits that would pass its limit, so 300 quietly becomes 30. This
    one leaves it to the rule to refuse the number, and say why.
    """

    def __init__(self, low: int, high: int, value: int | None, step: int = 1) -> None:
        super().__init__(minimum=-_FAR, maximum=_FAR, singleStep=step)
        self.setSpecialValueText("–")
        self._low, self._high = low, high
        self.setValue(-_FAR if value is None else value)

    def number(self) -> int | None:
        """None until it is filled in."""
        return None if self.value() == -_FAR else self.value()

    def stepBy(self, steps: int) -> None:
        self.setValue(min(max(self.value() + steps * self.singleStep(), self._low), self._high))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            # After the click has placed its cursor. Otherwise 30 typed before a 0 makes 300.
            QTimer.singleShot(0, self, self.selectAll)
        elif event.reason() == Qt.FocusReason.OtherFocusReason:
            self.selectAll()
