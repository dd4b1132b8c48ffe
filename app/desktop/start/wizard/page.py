"""What the wizard's pages have in common."""

from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.widgets.layout import column
from forlorn.app.desktop.widgets.text import label
from forlorn.app.desktop.widgets.tiles import Tile


class Page(QWidget):
    step: ClassVar[str]  # in the list of steps
    icon: ClassVar[str]
    title: ClassVar[str]
    text: ClassVar[str]

    edited = Signal()
    failed = Signal(str)


def choice_tile(title: str, *details: str) -> Tile:
    """One of a set of which just one is chosen."""
    lines = (label(detail, "muted") for detail in details)
    words = column(label(title, "strong"), *lines, gap=3, margins=(14, 11, 14, 12))
    return Tile(title, words, one_of=True)
