"""Small pictures that sit in a layout: an icon, an emblem, dice, a hex."""

import math
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from forlorn.app.look.dice import draw_die
from forlorn.app.look.emblems import draw_emblem
from forlorn.app.look.icons import draw_icon
from forlorn.app.look.palette import faded, mixed
from forlorn.app.widgets.theme import current_palette
from forlorn.rules.reports.board import Banner

Banners = Mapping[str, Banner]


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


def tone_colour(tone: str) -> str:
    palette = current_palette()
    return {
        "good": palette.good,
        "bad": palette.bad,
        "battle": palette.bad,
        "muted": palette.muted,
        "accent": palette.accent,
    }.get(tone, palette.text)


def banner_colour(banner: Banner) -> QColor:
    """Players' colours are chosen for the dark map, so a pale panel needs them deeper."""
    return mixed(banner.colour, "#000000", 0 if current_palette().dark else 0.22)


def icon_glyph(name: str, tone: str = "", size: int = 18) -> Glyph:
    return Glyph(
        size, size + 3, lambda painter, rect: draw_icon(painter, name, rect, tone_colour(tone))
    )


def emblem_glyph(banner: Banner, size: int = 18) -> Glyph:
    def draw(painter: QPainter, rect: QRectF) -> None:
        draw_emblem(painter, banner.emblem, rect.adjusted(2, 2, -2, -2), banner_colour(banner))

    return Glyph(size, size + 3, draw)


def marks(banners: Banners, player: str, icon: str = "", tone: str = "") -> list[Glyph]:
    """What goes before a line: its player's emblem and its icon, where it has them."""
    emblems = [emblem_glyph(banners[player])] if player in banners else []
    return [*emblems, icon_glyph(icon, tone)] if icon else emblems


def dice_glyph(faces: Sequence[int], size: int = 18) -> Glyph:
    pitch = size + 3

    def draw(painter: QPainter, _: QRectF) -> None:
        palette = current_palette()
        for place, face in enumerate(faces):
            square = QRectF(place * pitch, 1, size, size)
            draw_die(painter, face, square, palette.text, palette.panel)

    glyph = Glyph(len(faces) * pitch, size + 2, draw)
    glyph.setAccessibleName(f"Dice: {', '.join(map(str, faces))}")
    return glyph


def hex_glyph(icon: str, banner: Banner | None, size: int, tone: str = "") -> Glyph:
    """A hex in its owner's colour, around an icon or else their emblem."""

    def draw(painter: QPainter, rect: QRectF) -> None:
        colour = banner_colour(banner) if banner else QColor(tone_colour(tone or "muted"))
        turns = (corner * math.pi / 3 for corner in range(6))
        reach = size / 2 - 1.5
        painter.setPen(QPen(colour, 1.8))
        painter.setBrush(faded(colour, 0.25))
        painter.drawPolygon(
            QPolygonF([rect.center() + QPointF(math.cos(a), math.sin(a)) * reach for a in turns])
        )
        inner = QRectF(0, 0, size * 0.46, size * 0.46)
        inner.moveCenter(rect.center())
        if icon:
            draw_icon(painter, icon, inner, tone_colour(tone))
        elif banner:
            draw_emblem(painter, banner.emblem, inner, colour)

    return Glyph(size, round(size * 0.9), draw)
