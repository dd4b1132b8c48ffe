"""The picture, kept as layers of pixels so that most frames draw almost nothing."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from itertools import product

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from forlorn.app.mapview.drawing.paths import grown
from forlorn.app.mapview.painter import SMOOTH

Draw = Callable[[QPainter, QRectF, float], None]  # an area of the map, at a scale
Tile = tuple[int, int]  # column and row, counted from the map's origin

_TILE = 160  # pixels
_ALLOWANCE = 0.008  # seconds of each frame that may go on tiles
_SPILL = 4  # pixels: from afar, rings and dots are wider than their territories
_FEW_PATCHES = 10  # more would take longer than one area round them all


class Canvas:
    """One layer. What is cleared is drawn again in the very next frame, however long it takes."""

    def __init__(self) -> None:
        self.pixels = QPixmap()
        self.blank = True
        self.patches: list[QRectF] = []

    def clear(self) -> None:
        self.blank = True

    def clear_areas(self, areas: Iterable[QRectF] | None) -> None:
        """None is all of it."""
        if areas is None:
            self.clear()
            return
        self.patches += areas
        if len(self.patches) > _FEW_PATCHES:
            self.patches = [reduce(QRectF.united, self.patches)]


Layers = Sequence[tuple[Canvas, Draw]]


class Easel:
    """Holds the layers under a camera, and one picture of them all.

    When only the camera has moved, a frame draws as many tiles as it has time for, from the middle
    outwards. After a zoom, the old picture is stretched to stand in for the rest.
    """

    def __init__(self) -> None:
        self.stride = 4  # the most tiles that are drawn in one go
        self._canvases: list[Canvas] = []
        self._picture, self._spare = QPixmap(), QPixmap()
        self._scale = self._ratio = 1.0
        self._block = QRect()  # the tiles that the pixels hold, which cover the view
        self._bare: set[Tile] = set()  # those of them that are yet to be drawn

    @property
    def finished(self) -> bool:
        return not self._bare

    def show(self, painter: QPainter, layers: Layers, camera: QTransform, size: QSize) -> None:
        """Leaves the painter's transform as the camera's, to the pixel that the layers have."""
        deadline = time.perf_counter() + _ALLOWANCE
        ratio = painter.device().devicePixelRatioF()
        scale, x, y = camera.m11() * ratio, round(camera.dx() * ratio), round(camera.dy() * ratio)
        across, down = (math.ceil(n * ratio / _TILE) + 1 for n in (size.width(), size.height()))
        block = QRect(-x // _TILE, -y // _TILE, across, down)
        self._take_up([canvas for canvas, _ in layers], block.size() * _TILE, ratio)
        moved = (block, scale) != (self._block, self._scale)
        if moved:
            self._move(block, scale)
        if any(canvas.blank or canvas.patches for canvas in self._canvases):
            self._draw_all(layers)  # the old picture may show what this seat must not see
        elif self._bare and not moved:  # moving has taken this frame's time
            self._draw_until(layers, deadline)
        painter.scale(1 / ratio, 1 / ratio)
        painter.drawPixmap(x + block.x() * _TILE, y + block.y() * _TILE, self._picture)
        painter.setWorldTransform(QTransform(scale, 0, 0, scale, x, y), True)

    @property
    def _to_pixels(self) -> QTransform:
        corner = self._block.topLeft() * _TILE
        return QTransform(self._scale, 0, 0, self._scale, -corner.x(), -corner.y())

    def _take_up(self, canvases: list[Canvas], size: QSize, ratio: float) -> None:
        if (canvases, size, ratio) != (self._canvases, self._picture.size(), self._ratio):
            self._canvases, self._ratio = canvases, ratio
            self._picture, self._spare = _clear(size), _clear(size)
            for canvas in canvases:
                canvas.pixels, canvas.blank = _clear(size), True

    def _move(self, block: QRect, scale: float) -> None:
        drawn = _tiles(self._block) - self._bare if scale == self._scale else set()
        shift = (self._block.topLeft() - block.topLeft()) * _TILE
        for canvas in self._canvases if drawn else ():
            canvas.pixels.scroll(shift.x(), shift.y(), canvas.pixels.rect())
        to_map = self._to_pixels.inverted()[0]
        self._block, self._scale, self._bare = block, scale, _tiles(block) - drawn
        self._picture, self._spare = self._spare, self._picture
        with _wiped(self._picture, self._picture.rect()) as painter:
            painter.setWorldTransform(to_map * self._to_pixels)
            painter.drawPixmap(0, 0, self._spare)

    def _draw_all(self, layers: Layers) -> None:
        whole, drawn = self._picture.rect(), QRect()
        for canvas, draw in layers:
            areas = (self._to_pixels.mapRect(area) for area in canvas.patches)
            patches = (grown(area, _SPILL * self._ratio).toAlignedRect() for area in areas)
            for rect in [whole] if canvas.blank or self._bare else patches:
                if rect.intersects(whole):
                    self._draw(canvas, draw, rect & whole)
                    drawn |= rect & whole
            canvas.blank, canvas.patches = False, []
        self._bare = set()
        if not drawn.isEmpty():
            self._compose(drawn)

    def _draw_until(self, layers: Layers, deadline: float) -> None:
        middle = self._block.center().x(), self._block.center().y()
        while self._bare:
            started = time.perf_counter()
            run = self._run_from(min(self._bare, key=partial(math.dist, middle)))
            rect = QRect((run.topLeft() - self._block.topLeft()) * _TILE, run.size() * _TILE)
            for canvas, draw in layers:
                self._draw(canvas, draw, rect)
            self._compose(rect)
            self._bare -= _tiles(run)
            now = time.perf_counter()
            if now + (now - started) > deadline:  # the next would take about as long
                return

    def _run_from(self, tile: Tile) -> QRect:
        """The tile, and the bare ones on either side of it, up to `stride` in all."""
        left, row = tile
        right = left
        while right - left + 1 < self.stride:
            if (left - 1, row) in self._bare:
                left -= 1
            elif (right + 1, row) in self._bare:
                right += 1
            else:
                break
        return QRect(left, row, right - left + 1, 1)

    def _draw(self, canvas: Canvas, draw: Draw, rect: QRect) -> None:
        with _wiped(canvas.pixels, rect) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setWorldTransform(self._to_pixels)
            area = self._to_pixels.inverted()[0].mapRect(QRectF(rect))
            draw(painter, area, self._scale / self._ratio)

    def _compose(self, rect: QRect) -> None:
        with QPainter(self._picture) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            for canvas in self._canvases:
                painter.drawPixmap(rect, canvas.pixels, rect)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)


def _clear(size: QSize) -> QPixmap:
    pixels = QPixmap(size)
    pixels.fill(Qt.GlobalColor.transparent)  # which also gives it an alpha channel
    return pixels


@contextmanager
def _wiped(pixels: QPixmap, rect: QRect) -> Iterator[QPainter]:
    """A painter that is confined to a rectangle, in which there is nothing."""
    with QPainter(pixels) as painter:
        painter.setClipRect(rect)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.fillRect(rect, Qt.GlobalColor.transparent)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        yield painter


def _tiles(block: QRect) -> set[Tile]:
    return set(
        product(range(block.left(), block.right() + 1), range(block.top(), block.bottom() + 1))
    )
