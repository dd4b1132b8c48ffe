"""Flags, counters, badges and battle markers, each drawn about the origin at hex scale."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath

from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.icons import draw_icon, fitted, icon_path
from forlorn.app.painting.map_parts.colours import CHALK, GLOW, SOOT
from forlorn.app.painting.map_parts.counters import CREST, INSET, PILL, Tag, as_seen
from forlorn.app.painting.map_parts.lettering import enlargement
from forlorn.app.painting.map_parts.paths import square
from forlorn.app.painting.map_parts.strokes import Colour, pen, placed, write
from forlorn.app.painting.palette import COLOUR_PAPER, DARK, PAPER, Palette, faded
from forlorn.app.painting.terse import in_pdf
from forlorn.map.direction import isolated
from forlorn.rules.mechanics.display.board import NEUTRAL, Banner
from forlorn.rules.mechanics.display.stacks import Stack

__all__ = ["NEUTRAL", "Pieces"]

FLAG_WIDTH = 12

_PLAYED = "#1C7A55"


class Pieces:
    """The pieces as one viewer sees them, in colour or in ink."""

    def __init__(self, palette: Palette, viewer: str) -> None:
        self.palette = palette
        self.viewer = viewer
        self.paper = palette == PAPER
        self.printed = palette in (PAPER, COLOUR_PAPER)
        self.ink = palette.text if self.paper else CHALK
        self.casing = palette.background if self.paper else SOOT
        self._bold = sans(12, QFont.Weight.Bold)

    def is_viewer(self, player: str) -> bool:
        return bool(player) and player == self.viewer

    def icon(
        self, painter: QPainter, name: str, x: float, y: float, side: float, colour: Colour = ""
    ) -> None:
        if in_pdf(painter):
            draw_icon(painter, name, square(x, y, side), colour or self.ink)
        else:
            painter.fillPath(_icon_at(name, x, y, side), QColor(colour or self.ink))

    def flag(self, painter: QPainter, banner: Banner, side: float = 12.5) -> None:
        """Their crest. In ink the viewer's own is solid."""
        solid = self.is_viewer(banner.id)
        draw_crest(painter, banner, square(0, 0, side), ink=self.paper, solid=solid)

    def counters(self, painter: QPainter, stacks: Sequence[Stack]) -> None:
        """One for each side, in words if they are drawn large enough to be read."""
        zoom = painter.worldTransform()
        for tag in as_seen(stacks, math.hypot(zoom.m11(), zoom.m12())):
            with placed(painter, QPointF(tag.x, tag.y), tag.scale):
                self._tag(painter, tag)

    def counter(self, painter: QPainter, banner: Banner, icon: str) -> None:
        """A sample of one force's."""
        tag = Tag(Stack(banner, ()), 11, icon=icon)
        with placed(painter, QPointF(-6.5, 0), 1 if banner.emblem else 0.9):
            self._tag(painter, tag)

    def badge(self, painter: QPainter, icon: str) -> None:
        painter.setPen(pen(self.ink if self.paper else faded(GLOW, 0.8), 0.7))
        painter.setBrush(QColor(self.casing))
        painter.drawEllipse(QPointF(), 5.8, 5.8)
        self.icon(painter, icon, 0, 0, 8.4, self.ink if self.paper else GLOW)

    def battle(
        self, painter: QPainter, number: int, *, solid: bool = True, played: bool = False
    ) -> None:
        """A battle's number: round until it is played, then square and ticked.

        Only ink has a use for a hollow marker.
        """
        fill, ink = _PLAYED if played and not self.paper else self.palette.battle, "#FFFFFF"
        if self.paper and not solid:
            fill, ink = ink, fill
        painter.setPen(pen(ink, 1.2))
        painter.setBrush(QColor(fill))
        if played:
            painter.drawRoundedRect(QRectF(-7.6, -7.6, 15.2, 15.2), 2, 2)
            painter.setBrush(QColor(ink))
            painter.setPen(pen(fill, 0.8))
            painter.drawEllipse(QPointF(8, -7), 4.4, 4.4)
            self.icon(painter, "check-bold", 8, -7, 7, fill)
        else:
            painter.drawEllipse(QPointF(), 8.4, 8.4)
        write(painter, str(number), 0, 0, self._bold, ink)

    def _tag(self, painter: QPainter, tag: Tag) -> None:
        banner = tag.stack.banner
        fill, edge, ink = SOOT, banner.colour, "#FFFFFF"
        if self.paper:
            fill, edge, ink = PAPER.background, PAPER.text, PAPER.text
            if self.is_viewer(banner.id):
                fill, ink = ink, fill
        if tag.width:
            painter.setPen(pen(edge, 0.8))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(QRectF(0, -PILL / 2, tag.reach, PILL), 3, 3)
        middle = INSET + tag.width / 2
        if tag.icon:
            self.icon(painter, tag.icon, middle, 0, 12, ink)
        for line in tag.lines:
            scale = min(line.size / 12, (tag.width + 1.5) / max(1, _width(line.text)))
            with placed(painter, QPointF(middle, line.y), scale):
                colour = DARK.accent if line.secret and not self.paper else ink
                grow = enlargement(painter, 12) if self.printed else 1
                if grow > 1.25 and line.text.isdigit():
                    _draw_pips(painter, int(line.text), colour)
                    continue
                painter.scale(grow, grow)
                write(painter, isolated(line.text), 0, 0, self._bold, colour)
        self.flag(painter, banner, CREST)


def _draw_pips(painter: QPainter, count: int, colour: Colour) -> None:
    """As on a die, for a count too small to print in figures."""
    rows = math.ceil(count / 2)
    step = min(4.6, 10 / rows)
    painter.setPen(pen(colour, 0.75 * step))
    painter.drawPoints(
        [QPointF(n % 2 * 4 - 2, (n // 2 - (rows - 1) / 2) * step) for n in range(count)]
    )


@cache
def _icon_at(name: str, x: float, y: float, side: float) -> QPainterPath:
    return fitted(icon_path(name), square(x, y, side))


@lru_cache(maxsize=1024)
def _width(text: str) -> float:
    return QFontMetricsF(sans(12, QFont.Weight.Bold)).horizontalAdvance(text)
