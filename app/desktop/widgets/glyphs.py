"""Small pictures as widgets of their own, to sit in a layout."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.widgets.marks import Emblem, Hex, Icon, Mark
from forlorn.app.desktop.widgets.text import named
from forlorn.rules.mechanics.display.board import Banner


class Glyph(QWidget):
    """Drawn afresh each time, so that it follows the theme."""

    def __init__(self, width: int, height: int, draw: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__()
        self._draw = draw
        self.setFixedSize(width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw(painter, QRectF(self.rect()))


def glyph(mark: Mark) -> Glyph:
    width = mark.natural_width()
    return named("".join(mark.words()), Glyph(width, mark.height(width), mark.paint))


def icon_glyph(name: str, tone: str = "", size: int = 18) -> Glyph:
    return glyph(Icon(name, tone, size=size))


def emblem_glyph(banner: Banner, size: int = 18) -> Glyph:
    return glyph(Emblem(banner, size=size))


def hex_glyph(icon: str, banner: Banner | None, size: int, tone: str = "") -> Glyph:
    return glyph(Hex(icon, banner, tone, size=size))
