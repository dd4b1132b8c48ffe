"""A territory's name and id, as much of them as there is room for, in its lower half."""

import math
from functools import cache, lru_cache
from typing import Final, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QTransform

from forlorn.app.painting.fonts import sans, serif
from forlorn.app.painting.map_parts.chart import HEX_LINE
from forlorn.app.painting.map_parts.strokes import NO_PEN, on_pixels, pen, placed
from forlorn.app.painting.palette import PAPER, faded
from forlorn.map.direction import isolated

LEAST_ON_SCREEN: Final = 8.0  # pixels
LEAST_ON_PAPER: Final = 9.4  # which is 7 points

# In units of a hex 60 wide. Counters and features end at `_TOP`.
_TOP: Final = 3.5
_NAME, _LARGEST_NAME, _SMALLEST_NAME, _WRAPPED_NAME, _REGION_NAME = 7.6, 10.4, 5.6, 7.0, 13
_ID, _LARGEST_ID = 5.6, 8.2
_LONE_ID, _LARGEST_LONE_ID = 8.4, 17
_EM: Final = 12  # the size that the fonts are made at
_INK, _HALO = "#221C14", "#FBF5E2"
_HALO_WIDTH: Final = 1.5
_SMEARED_UP_TO: Final = 20  # pixels


def enlargement(painter: QPainter, size: float) -> float:
    """How many times larger letters of this size must be, to be read on paper. At least 1."""
    zoom = painter.worldTransform()
    return max(1, LEAST_ON_PAPER / (size * math.hypot(zoom.m11(), zoom.m12())))


class Words(NamedTuple):
    text: str
    y: float  # of its middle
    size: float
    is_id: bool = False

    @property
    def width(self) -> float:
        return _width(self.text, self.is_id) * self.size


@lru_cache(maxsize=4096)
def label(name: str, id: str, room: float, least: float, *, strict: bool) -> tuple[Words, ...]:
    """The name over the id, or else the id alone, no smaller than `least`.

    Unless it is `strict`, an id that has a name over it may be a little smaller.
    """
    under = max(_ID, least if strict else 0.82 * least)
    if name and (not id or under <= _LARGEST_ID) and (lines := _name(name, room, least)):
        if not id or id == name:
            return lines
        y = lines[-1].y + 0.52 * (lines[-1].size + under) + 0.9
        fitted = min(under, 0.5 * room / _width(id, True))
        return (*lines, Words(id, y, fitted, True))
    size = min(max(_LONE_ID, least), _LARGEST_LONE_ID, 0.8 * room / _width(id or " ", True))
    if id and size >= least * (1 if strict else 0.6):
        return (Words(id, 13.5, size, True),)
    return _name(id, room, least) if " " in id else ()  # words can take two lines


def _name(name: str, room: float, least: float) -> tuple[Words, ...]:
    wide = room / HEX_LINE
    usual = max(min(_NAME * wide, _REGION_NAME), min(1.12 * least, _LARGEST_NAME * wide))
    smallest = max(least, _SMALLEST_NAME)
    # From afar, a name may touch the border rather than be left out.
    fitting = max(
        0.92 * room / _width(name, False), min(smallest, 1.08 * room / _width(name, False))
    )
    if (size := min(usual, fitting)) >= smallest:
        return (Words(name, _TOP + 0.66 * size, size),)
    halves: list[tuple[str, ...]] = [
        (name[:at], name[at + 1 :]) for at, letter in enumerate(name) if letter == " "
    ]
    lines = min(halves, key=lambda pair: max(_width(each, False) for each in pair), default=(name,))
    widest = max(_width(each, False) for each in lines)
    size = min(usual, _WRAPPED_NAME * wide, 0.92 * room / widest)
    if size < smallest:
        if least > _SMALLEST_NAME:
            return ()
        size, metrics = smallest, QFontMetricsF(_font(False))
        most = 0.92 * room * _EM / size
        lines = tuple(metrics.elidedText(each, Qt.TextElideMode.ElideRight, most) for each in lines)
    return tuple(Words(each, _TOP + (0.5 + 0.92 * n) * size, size) for n, each in enumerate(lines))


def draw_words(painter: QPainter, words: Words, *, ink: bool, x: float = 0) -> None:
    """Dark on a pale halo, which reads on any ground."""
    text, font = isolated(words.text), _font(words.is_id)
    width, halo = _width(words.text, words.is_id) * _EM, PAPER.background if ink else _HALO
    start = QPointF(-width / 2, 0.32 * _EM)
    with placed(painter, QPointF(x, words.y), words.size / _EM):
        painter.setFont(font)
        if not on_pixels(painter):  # where outlines would swell the file, and copies be searched
            painter.setPen(NO_PEN)
            painter.setBrush(faded(halo, 1 if ink else 0.82))
            painter.drawRoundedRect(QRectF(start.x() - 2, -6, width + 4, 12.4), 4, 4)
        elif not _smear(painter, text, start, halo):
            painter.strokePath(
                _outline(text, words.is_id).translated(start), pen(halo, 2 * _HALO_WIDTH)
            )
        painter.setPen(QColor(PAPER.text if ink else _INK))
        painter.drawText(start, text)


def _smear(painter: QPainter, text: str, start: QPointF, colour: str) -> bool:
    """A halo from copies of the letters' pixels, which is several times quicker than an outline.

    False if they are too large for that to look smooth.
    """
    ratio, camera = painter.device().devicePixelRatioF(), painter.worldTransform()
    to_pixels = camera * QTransform.fromScale(ratio, ratio)
    if (zoom := math.hypot(to_pixels.m11(), to_pixels.m12())) * _EM > _SMEARED_UP_TO:
        return False
    box = to_pixels.mapRect(QRectF(start.x() - 3, -_EM, 6 - 2 * start.x(), 2 * _EM)).toAlignedRect()
    left, top = box.x(), box.y()
    letters = QImage(box.size(), QImage.Format.Format_ARGB32_Premultiplied)
    letters.fill(0)
    with QPainter(letters) as pencil:
        pencil.setWorldTransform(to_pixels * QTransform.fromTranslate(-left, -top))
        pencil.setFont(painter.font())
        pencil.setPen(QColor(colour))
        pencil.drawText(start, text)
    painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    for x, y in _ring(max(1, round(_HALO_WIDTH * zoom + 0.1))):
        painter.drawImage(left + x, top + y, letters)
    painter.setWorldTransform(camera)
    return True


@cache
def _ring(radius: int) -> list[tuple[int, int]]:
    span = range(-radius, radius + 1)
    return [(x, y) for x in span for y in span if round(math.hypot(x, y)) == radius]


@lru_cache(maxsize=2)
def _font(is_id: bool) -> QFont:
    return sans(_EM, QFont.Weight.DemiBold) if is_id else serif(_EM)


@lru_cache(maxsize=8192)
def _width(text: str, is_id: bool) -> float:
    """For each unit of its size."""
    return max(1, QFontMetricsF(_font(is_id)).horizontalAdvance(isolated(text))) / _EM


@lru_cache(maxsize=512)
def _outline(text: str, is_id: bool) -> QPainterPath:
    path = QPainterPath()
    path.addText(QPointF(), _font(is_id), text)
    return path
