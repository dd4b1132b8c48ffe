"""The picture, kept as layers of pixels so that most frames draw almost nothing."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QRegion, QTransform

from forlorn.app.mapview.painter import SMOOTH

Draw = Callable[[QPainter, QRectF, float], None]  # an area of the map, at a scale
Tile = tuple[int, int]  # column and row, counted from the map's origin

_TILE = 128  # pixels
_ALLOWANCE = 0.005  # seconds in each frame after which no further tile is begun
_FEW_PATCHES = 10  # more would take longer than the whole layer


class Canvas:
    """One layer. What is cleared is drawn again in the very next frame, however long it takes."""

    def __init__(self) -> None:
        self.pixels = QPixmap()
        self.blank = True
        self.patches: list[QRectF] = []

    def clear(self) -> None:
        self.blank = True

    def clear_areas(self, areas: Iterable[QRectF]) -> None:
        self.patches += areas
        if len(self.patches) > _FEW_PATCHES:
            self.blank, self.patches = True, []


Layers = Sequence[tuple[Canvas, Draw]]


class Easel:
    """Holds the layers under a camera.

    When only the camera has moved, a frame draws as many tiles as it has time for, from the middle
    outwards. After a zoom, the old picture is stretched to stand in for the rest.
    """

    def __init__(self) -> None:
        self._canvases: list[Canvas] = []
        self._scale = self._ratio = 1.0
        self._block = QRect()  # the tiles that the pixels hold, which cover the view
        self._bare: set[Tile] = set()  # those of them that are yet to be drawn
        self._stand_in: tuple[QPixmap, QTransform] | None = None

    @property
    def finished(self) -> bool:
        return not self._bare

    def show(self, painter: QPainter, layers: Layers, camera: QTransform, size: QSize) -> None:
        """Leaves the painter's transform as the camera's, to the pixel that the layers have."""
        deadline = time.perf_counter() + _ALLOWANCE
        ratio = painter.device().devicePixelRatioF()
        scale, x, y = camera.m11() * ratio, round(camera.dx() * ratio), round(camera.dy() * ratio)
        columns, rows = (
            math.ceil(side * ratio / _TILE) + 1 for side in (size.width(), size.height())
        )
        block = QRect(-x // _TILE, -y // _TILE, columns, rows)
        self._take_up([canvas for canvas, _ in layers], block.size() * _TILE, ratio)
        changed = any(canvas.blank or canvas.patches for canvas in self._canvases)
        if changed:
            self._stand_in = None  # it may show what this seat must not see
        elif scale != self._scale and self.finished:
            self._stand_in = self._flattened(), self._to_pixels
        self._move(block, scale)
        if changed:
            self._draw_all(layers)
        else:
            self._draw_until(layers, deadline)

        to_widget = QTransform(scale, 0, 0, scale, x, y) * QTransform.fromScale(
            1 / ratio, 1 / ratio
        )
        painter.scale(1 / ratio, 1 / ratio)
        painter.translate(x + block.x() * _TILE, y + block.y() * _TILE)
        self._lay_down(painter)
        painter.setWorldTransform(to_widget)

    @property
    def _to_pixels(self) -> QTransform:
        corner = self._block.topLeft() * _TILE
        return QTransform(self._scale, 0, 0, self._scale, -corner.x(), -corner.y())

    def _take_up(self, canvases: list[Canvas], size: QSize, ratio: float) -> None:
        for canvas in canvases:
            if canvas not in self._canvases or canvas.pixels.size() != size or ratio != self._ratio:
                canvas.pixels, canvas.blank = QPixmap(size), True
                canvas.pixels.fill(Qt.GlobalColor.transparent)  # which gives it an alpha channel
        self._canvases, self._ratio = canvases, ratio

    def _move(self, block: QRect, scale: float) -> None:
        if (block, scale) == (self._block, self._scale):
            return
        drawn = _tiles(self._block) - self._bare if scale == self._scale else set()
        shift = (self._block.topLeft() - block.topLeft()) * _TILE
        for canvas in self._canvases if drawn else ():
            canvas.pixels.scroll(shift.x(), shift.y(), canvas.pixels.rect())
        self._block, self._scale, self._bare = block, scale, _tiles(block) - drawn

    def _draw_all(self, layers: Layers) -> None:
        for canvas, draw in layers:
            patches = [self._to_pixels.mapRect(area).toAlignedRect() for area in canvas.patches]
            whole = canvas.pixels.rect()
            for rect in [whole] if canvas.blank or self._bare else patches:
                if rect.intersects(whole):
                    self._draw(canvas, draw, rect & whole)
            canvas.blank, canvas.patches = False, []
        self._bare = set()

    def _draw_until(self, layers: Layers, deadline: float) -> None:
        middle = self._block.center()
        for tile in sorted(self._bare, key=lambda each: math.dist(each, (middle.x(), middle.y()))):
            for canvas, draw in layers:
                self._draw(canvas, draw, self._rect_of(tile))
            self._bare.remove(tile)
            if time.perf_counter() > deadline:
                break
        if self.finished:
            self._stand_in = None

    def _draw(self, canvas: Canvas, draw: Draw, rect: QRect) -> None:
        with QPainter(canvas.pixels) as painter:
            painter.setClipRect(rect)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(rect, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setRenderHints(SMOOTH)
            painter.setWorldTransform(self._to_pixels)
            area = self._to_pixels.inverted()[0].mapRect(QRectF(rect))
            draw(painter, area, self._scale / self._ratio)

    def _flattened(self) -> QPixmap:
        lowest, *others = (canvas.pixels for canvas in self._canvases)
        flat = lowest.copy()
        with QPainter(flat) as painter:
            for pixels in others:
                painter.drawPixmap(0, 0, pixels)
        return flat

    def _lay_down(self, painter: QPainter) -> None:
        bare = QRegion()
        for tile in self._bare:
            bare += self._rect_of(tile)
        painter.save()
        painter.setClipRegion(QRegion(self._canvases[0].pixels.rect()) - bare)
        for canvas in self._canvases:
            painter.drawPixmap(0, 0, canvas.pixels)
        if self._stand_in:
            pixels, drawn = self._stand_in
            painter.setClipRegion(bare)
            painter.setWorldTransform(drawn.inverted()[0] * self._to_pixels, True)
            painter.drawPixmap(0, 0, pixels)
        painter.restore()

    def _rect_of(self, tile: Tile) -> QRect:
        column, row = tile[0] - self._block.x(), tile[1] - self._block.y()
        return QRect(column * _TILE, row * _TILE, _TILE, _TILE)


def _tiles(block: QRect) -> set[Tile]:
    return set(
        product(range(block.left(), block.right() + 1), range(block.top(), block.bottom() + 1))
    )
