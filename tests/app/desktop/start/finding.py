"""Goes through pages by the words that a user sees."""

from PySide6.QtWidgets import QWidget

from tests.app.hands import find, press, settle


def named(parent, name):
    settle()
    return find(parent, name, QWidget)


def click(parent, *names):
    for name in names:
        settle()
        press(parent, name)
