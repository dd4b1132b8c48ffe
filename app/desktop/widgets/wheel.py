"""Scrolling past a box must not change it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget


def guard_wheel(*boxes: QWidget) -> None:
    for box in boxes:
        box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        box.installEventFilter(_Guard(box))


class _Guard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        passing = event.type() == QEvent.Type.Wheel and not watched.property("focus")
        if passing:
            event.ignore()
        return passing
