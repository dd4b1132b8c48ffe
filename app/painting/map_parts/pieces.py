"""Flags, counters, badges and battle markers, each drawn about the origin at hex scale."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPolygonF

from forlorn.app.painting.emblems import emblem_path
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.icons import fitted, icon_path
from forlorn.app.painting.map_parts.colours import CHALK, GLOW, SOOT
from forlorn.app.painting.map_parts.paths import square
from forlorn.app.painting.map_parts.strokes import NO_PEN, Colour, pen, placed, write
from forlorn.app.painting.palette import PAPER, Palette, faded, ink_on
from forlorn.rules.mechanics.display.board import Banner

NEUTRAL = Banner("", "", "#B9C2D0", "")  # the organiser's pieces, and the legend's samples
FLAG_WIDTH = 18

_FLAG = QPolygonF([QPointF(x, y) for x, y in ((-9, -6), (9, -6), (6, 0), (9, 6), (-9, 6))])
_FAN_WIDTH = 54
_FAN_MOST = 7
_PLAYED = "#1C7A55"


class Pieces:
    """The pieces as one viewer sees them, in colour or in ink."""

    def __init__(self, palette: Palette, viewer: str) -> None:
        self.palette = palette
        self.viewer = viewer
        self.paper = palette == PAPER
        self.ink = palette.text if self.paper else CHALK
        self.casing = palette.background if self.paper else SOOT
        self._bold = sans(12, QFont.Weight.Bold)
        self._outline = pen(self.ink, 1.1)  # of a rival's emblem, in ink

    def is_viewer(self, player: str) -> bool:
        return bool(player) and player == self.viewer

    def icon(
        self, painter: QPainter, name: str, x: float, y: float, side: float, colour: Colour = ""
    ) -> None:
        painter.fillPath(_icon_at(name, x, y, side), QColor(colour or self.ink))

    def flag(self, painter: QPainter, banner: Banner) -> None:
        if self.paper:
            if self.viewer and not self.is_viewer(banner.id):
                painter.strokePath(_emblem_at(banner.emblem, 0, 0, 9.9), self._outline)
            else:
                painter.fillPath(_emblem_at(banner.emblem, 0, 0, 11), QColor(self.ink))
            return
        painter.setPen(NO_PEN)
        painter.setBrush(QColor(banner.colour))
        painter.drawPolygon(_FLAG)
        painter.fillPath(_emblem_at(banner.emblem, -1.5, 0, 9), QColor(ink_on(banner.colour)))

    def counters(self, painter: QPainter, counters: Sequence[tuple[Banner, str, int]]) -> None:
        """One counter lies flat. Several fan out like a hand of cards."""
        if len(counters) == 1:
            banner, icon, number = counters[0]
            self.counter(painter, banner, icon)
            self._number(painter, number, QPointF(-17, -8))
            return
        cards = min(len(counters), _FAN_MOST)
        width = min(19, _FAN_WIDTH / cards)
        for index, (banner, icon, number) in enumerate(counters[:cards]):
            offset = index - (cards - 1) / 2
            x = offset * width
            with placed(painter, QPointF(x, x * x / 260 - 0.5), turn=x * 0.36):
                if index == cards - 1 and len(counters) > cards:
                    self._card(painter, NEUTRAL, "dots-horizontal", width)
                else:
                    self._card(painter, banner, icon, width)
                    self._number(painter, number, QPointF(4 - width / 2, -12))

    def counter(self, painter: QPainter, banner: Banner, icon: str) -> None:
        half = 17.5 if banner.emblem else 12
        ink = self._blank(painter, banner, QRectF(-half, -9.5, 2 * half, 19), 4.5)
        self.icon(painter, icon, -6.5 if banner.emblem else 0, 0, 16, ink)
        self._emblem_tab(painter, banner, QRectF(3.5, -7.5, 12, 15), 8.5, ink)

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

    def _number(self, painter: QPainter, number: int, at: QPointF) -> None:
        if number:
            with placed(painter, at, 0.62):
                painter.setPen(pen(self.ink, 0.9))
                painter.setBrush(QColor(self.casing))
                painter.drawEllipse(QPointF(), 7.6, 7.6)
                write(painter, str(number), 0, 0, self._bold, self.ink)

    def _card(self, painter: QPainter, banner: Banner, icon: str, width: float) -> None:
        ink = self._blank(painter, banner, QRectF(-width / 2, -10.5, width, 21), 2.6)
        self.icon(painter, icon, 0, -3.9 if banner.emblem else 0, min(12.5, width - 1.2), ink)
        tab = QRectF(1.1 - width / 2, 2.4, width - 2.2, 7)
        self._emblem_tab(painter, banner, tab, min(6, width - 2.6), ink)

    def _blank(self, painter: QPainter, banner: Banner, rect: QRectF, corner: float) -> str:
        """A counter with nothing on it yet. Returns the ink that suits it."""
        fill, edge = banner.colour, SOOT
        if self.paper:
            black = self.is_viewer(banner.id)
            fill, edge = (self.ink, self.casing) if black else (self.casing, self.ink)
        painter.setPen(pen(edge, 0.9))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(rect, corner, corner)
        return edge if self.paper else ink_on(fill)

    def _emblem_tab(
        self, painter: QPainter, banner: Banner, tab: QRectF, side: float, ink: str
    ) -> None:
        if not banner.emblem:
            return
        if not self.paper:
            painter.setPen(NO_PEN)
            painter.setBrush(QColor(ink))
            painter.drawRoundedRect(tab, side / 3, side / 3)
        emblem = _emblem_at(banner.emblem, tab.center().x(), tab.center().y(), side)
        painter.fillPath(emblem, QColor(ink if self.paper else banner.colour))


@cache
def _icon_at(name: str, x: float, y: float, side: float) -> QPainterPath:
    return fitted(icon_path(name), square(x, y, side))


@cache
def _emblem_at(emblem: str, x: float, y: float, side: float) -> QPainterPath:
    return fitted(emblem_path(emblem), square(x, y, side))
