"""Widgets that run on like words, and wrap."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

_LINE, _GAP = 30, 4
_TAIL = 34  # kept free at the end of a line, so that a small button is never alone on the next


class Flow(QWidget):
    def __init__(self, widgets: Iterable[QWidget]) -> None:
        super().__init__()
        self._widgets = list(widgets)
        for widget in self._widgets:
            widget.setParent(self)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def is_short(self) -> bool:
        """Whether it is one box, with room beside it."""
        return len(self._widgets) == 1 and self.sizeHint().width() < 190

    def sizeHint(self) -> QSize:
        return QSize(next(self._boxes(600)).width(), _LINE)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(190, self.sizeHint().width()), _LINE)

    def heightForWidth(self, width: int) -> int:
        return _LINE * (1 + max((box.top() // _LINE for box in self._boxes(width)), default=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for widget, box in zip(self._widgets, self._boxes(self.width()), strict=True):
            widget.setGeometry(box)

    def _boxes(self, width: int) -> Iterator[QRect]:
        x = y = 0
        for widget in self._widgets:
            widget.ensurePolished()
            size = (
                widget.sizeHint().expandedTo(widget.minimumSize()).boundedTo(widget.maximumSize())
            )
            wide, high = min(size.width(), width), min(size.height(), _LINE - 2)
            if x and x + wide > width - _TAIL * (wide > _TAIL):
                x, y = 0, y + _LINE
            yield QRect(x, y + (_LINE - high) // 2, wide, high)
            x += wide + _GAP
