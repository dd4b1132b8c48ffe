"""Finds things on screen by the words that a user sees."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget


def named(parent, name):
    QApplication.processEvents()
    [found] = [
        widget
        for widget in parent.findChildren(QWidget)
        if widget.isVisible()
        and name in (widget.accessibleName(), isinstance(widget, QAbstractButton) and widget.text())
    ]
    return found


def click(parent, *names):
    for name in names:
        QTest.mouseClick(named(parent, name), Qt.MouseButton.LeftButton)


def words(parent):
    QApplication.processEvents()
    shown = (label.text() for label in parent.findChildren(QLabel) if label.isVisible())
    return "\n".join(shown).replace("\N{ZERO WIDTH SPACE}", "")
