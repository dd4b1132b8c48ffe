"""A drawing that is repeated many times: as vectors on paper, and as a sprite on pixels."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QTransform

from forlorn.app.painting.map_parts.paths import grown
from forlorn.app.painting.map_parts.strokes import on_pixels, pen, placed
from forlorn.app.painting.palette import PAPER, faded, mixed
from forlorn.app.painting.scenery.covers import Cover
from forlorn.app.painting.scenery.drawings import DRAWINGS
from forlorn.app.painting.terse import Part, Terse, in_pdf, part

PENCIL = "#8A8A8A"  # terrain in black and white, which must stay behind borders and names
_LARGEST_SPRITE = 260  # pixels. A larger stamp is seldom seen twice in one view
_FINENESS = 30  # the drawings are in tenths, and Qt takes thirds of a curve
_PART = re.compile(r"(body|shade|glaze|line) (#\w+|ground)([+-]\d+)? ([^a-z]+)")
_STEP = re.compile(r"([MLQOZ])([^MLQOZ]*)")


class Stamp:
    def __init__(self, parts: Sequence[Part], size: float = 1) -> None:
        self.parts, self.size = parts, size
        box = reduce(QRectF.united, (each.path.boundingRect() for each in parts), QRectF())
        self.box = QTransform.fromScale(size, size).mapRect(grown(box, 0.5))
        self.middle = self.box.center().y()
        self.span = max(self.box.width(), self.box.height())

    def draw(self, painter: QPainter, at: QPointF) -> None:
        with placed(painter, at, self.size):
            for path, fill, edge in self.parts:
                painter.setPen(edge)
                painter.setBrush(fill)
                painter.drawPath(path)

    @cached_property
    def terse(self) -> Terse:
        return Terse(self.parts, _FINENESS)


Spot = tuple[float, float, Stamp]


def draw_stamps(painter: QPainter, spots: Iterable[Spot]) -> None:
    """In order. A sprite is drawn at the very scale that it is shown at, so it is as sharp."""
    if in_pdf(painter):
        for x, y, stamp in spots:
            stamp.terse.draw(painter, x, y, stamp.size)
        return
    camera = painter.worldTransform()
    if camera.isRotating() or not on_pixels(painter):
        for x, y, stamp in spots:
            stamp.draw(painter, QPointF(x, y))
        return
    ratio = painter.device().devicePixelRatioF()
    scale, dx, dy = camera.m11() * ratio, camera.dx() * ratio + 0.5, camera.dy() * ratio + 0.5
    pixels, sprites = QTransform.fromScale(1 / ratio, 1 / ratio), _sprites(round(scale, 6))
    painter.setWorldTransform(pixels)
    for x, y, stamp in spots:
        if stamp.span * scale > _LARGEST_SPRITE:
            painter.setWorldTransform(camera)
            stamp.draw(painter, QPointF(x, y))
            painter.setWorldTransform(pixels)
            continue
        left, top, image = sprites.get(stamp) or sprites.setdefault(stamp, _sprite(stamp, scale))
        painter.drawImage(
            math.floor(x * scale + dx) + left, math.floor(y * scale + dy) + top, image
        )
    painter.setWorldTransform(camera)


@lru_cache(maxsize=2)
def _sprites(scale: float) -> dict[Stamp, tuple[int, int, QImage]]:
    return {}


def _sprite(stamp: Stamp, scale: float) -> tuple[int, int, QImage]:
    box = grown(QTransform.fromScale(scale, scale).mapRect(stamp.box), 1).toAlignedRect()
    image = QImage(box.size(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-box.topLeft())
        painter.scale(scale, scale)
        stamp.draw(painter, QPointF())
    return box.x(), box.y(), image


@lru_cache(maxsize=1024)
def stamp_of(name: str, size: float, cover: Cover) -> Stamp:
    """One of the `DRAWINGS`, on some ground and with a share of a world's own colour."""
    return Stamp(_in_colour(name, cover.ground, cover.cast), size)


@lru_cache(maxsize=256)
def ink_stamp_of(name: str, size: float) -> Stamp:
    line = pen(PENCIL, 0.42)
    styles = {
        "body": (QColor(PAPER.background), line),
        "shade": (QColor("#D9D9D9"), None),
        "line": (None, line),
    }
    return Stamp([part(p, *styles[kind]) for kind, _, _, p in _read(name) if kind in styles], size)


def lit(colour: str | QColor, percent: float) -> QColor:
    """Towards warm light or, if negative, towards cool shadow."""
    return mixed(colour, "#FFFBE8" if percent > 0 else "#141826", abs(percent) / 100)


@lru_cache(maxsize=512)
def _in_colour(name: str, ground: str, cast: tuple[str, float]) -> list[Part]:
    parts = []
    for kind, paint, light, path in _read(name):
        own = QColor(ground if paint == "ground" else paint)
        colour = faded(lit(own if paint == "ground" else mixed(own, *cast), light), own.alphaF())
        if kind == "line":
            parts.append(part(path, None, pen(colour, 0.5)))
        else:
            # Opaque: a PDF gets a translucent line as an outline, which is far larger.
            edge = pen(lit(colour, -53), 0.42) if kind == "body" else None
            parts.append(part(path, colour, edge))
    return parts


@lru_cache(maxsize=len(DRAWINGS))
def _read(name: str) -> list[tuple[str, str, int, QPainterPath]]:
    found = _PART.findall(DRAWINGS[name])
    return [(kind, paint, int(light or 0), _path(steps)) for kind, paint, light, steps in found]


def _path(steps: str) -> QPainterPath:
    path = QPainterPath()
    for letter, text in _STEP.findall(steps):
        numbers = [float(each) for each in text.split()]
        points = [QPointF(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if letter == "Z":
            path.closeSubpath()
        elif letter == "O":
            path.addEllipse(points[0], *numbers[2:])
        elif letter == "Q":
            path.quadTo(points[0], points[1])
        else:
            if letter == "M":
                path.moveTo(points.pop(0))
            for point in points:
                path.lineTo(point)
    return path
