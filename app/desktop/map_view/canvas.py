"""The picture, kept as layers of pixels so that most frames draw almost nothing."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from itertools import product
from typing import cast

from PySide6.QtCore import QMargins, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion, QTransform

from forlorn.app.painting.map_painter import SMOOTH
from forlorn.app.painting.map_parts.paths import grown

Draw = Callable[[QPainter, QRectF, float], None]  # an area of the map, at a scale
Tile = tuple[int, int]  # column and row, counted from the map's origin

_TILE = 160  # pixels
_ALLOWANCE = 0.005  # seconds of each frame that may go on tiles
_SPILL = 4  # pixels: from afar, rings and dots are wider than their territories
_RIM = QMargins(1, 1, 1, 1)  # which rounding may leave bare
_FEW_PATCHES = 10  # more would take longer than one area round them all


class Canvas:
    """One layer. What is cleared is drawn again in the very next frame, however long it takes."""

    def __init__(self) -> None:
        self.pixels = QPixmap()
        self.corner = QPoint()  # the tile at the top left of the pixels
        self.cost = 0.0  # seconds, of the last tile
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

    def follow(self, block: QRect) -> None:
        """Hold these tiles, and keep those of them that it has."""
        shift, old = (self.corner - block.topLeft()) * _TILE, self.pixels
        self.corner = block.topLeft()
        self.pixels = _large_enough(old, block)
        if self.pixels is not old:
            self.pixels.fill(Qt.GlobalColor.transparent)  # which also gives it an alpha channel
            if not self.blank:
                with QPainter(self.pixels) as painter:
                    painter.drawPixmap(shift, old)
        elif not self.blank:
            old.scroll(shift.x(), shift.y(), old.rect())


class Glaze(Canvas):
    """A layer that keeps no pixels. It is quick to draw, and goes straight onto the picture."""

    def follow(self, block: QRect) -> None:
        pass


Layers = Sequence[tuple[Canvas, Draw]]


class Easel:
    """Holds the layers under a camera, and one picture of them all.

    When only the camera has moved, a frame draws as much as it has time for, a layer of a tile at a
    time and from the middle outwards. After a zoom, the old picture is stretched to stand in.
    """

    def __init__(self) -> None:
        self.stride = 4  # the most tiles that are drawn in one go
        self._canvases: list[Canvas] = []
        self._picture = QPixmap()  # opaque, which is far quicker to copy
        self._background = QColor()
        self._scale = self._ratio = 1.0
        self._block = QRect()  # the tiles that the pixels hold, which cover the view
        self._bare: set[Tile] = set()  # those of them that are yet to be drawn
        self._run, self._layers_done = QRect(), 0  # the bare tiles in hand

    @property
    def finished(self) -> bool:
        return not self._bare

    def show(
        self, painter: QPainter, layers: Layers, background: QColor, camera: QTransform, size: QSize
    ) -> None:
        """Leaves the painter's transform as the camera's, to the pixel that the layers have."""
        ratio = painter.device().devicePixelRatioF()
        scale, x, y = camera.m11() * ratio, round(camera.dx() * ratio), round(camera.dy() * ratio)
        across, down = (math.ceil(n * ratio / _TILE) + 1 for n in (size.width(), size.height()))
        block = QRect(-x // _TILE, -y // _TILE, across, down)
        self._take_up([canvas for canvas, _ in layers], ratio, background)
        moved = (block, scale) != (self._block, self._scale)
        changed = any(canvas.blank or canvas.patches for canvas in self._canvases)
        # After a change, the old picture may show what this seat must not see.
        if changed or block.size() != self._block.size():
            self._move(block, scale)
            self._draw_all(layers, moved)
        elif moved:  # which takes this frame's time
            before = self._to_pixels
            self._move(block, scale)
            self._stretch(before)
        elif self._bare:
            self._draw_some(layers)
        painter.scale(1 / ratio, 1 / ratio)
        painter.drawPixmap(x + block.x() * _TILE, y + block.y() * _TILE, self._picture)
        painter.setWorldTransform(QTransform(scale, 0, 0, scale, x, y), True)

    @property
    def _to_pixels(self) -> QTransform:
        corner = self._block.topLeft() * _TILE
        return QTransform(self._scale, 0, 0, self._scale, -corner.x(), -corner.y())

    @property
    def _whole(self) -> QRect:
        return QRect(QPoint(), self._block.size() * _TILE)

    def _take_up(self, canvases: list[Canvas], ratio: float, background: QColor) -> None:
        if (canvases, ratio, background) != (self._canvases, self._ratio, self._background):
            self._canvases, self._ratio, self._background = canvases, ratio, background
            for canvas in canvases:
                canvas.clear()

    def _move(self, block: QRect, scale: float) -> None:
        drawn = _tiles(self._block) - self._bare if scale == self._scale else set()
        self._block, self._scale, self._bare = block, scale, _tiles(block) - drawn
        self._layers_done = 0
        self._picture = _large_enough(self._picture, block)

    def _stretch(self, before: QTransform) -> None:
        zoomed = before.m11() != self._scale
        stretch, whole = before.inverted()[0] * self._to_pixels, self._whole
        rim = _RIM if zoomed else QMargins()
        if zoomed:
            # Every tile is bare now, so a layer can lend its pixels. New ones are slow to touch.
            spare = self._canvases[0].pixels
            with QPainter(spare) as painter:
                painter.setClipRect(whole)
                painter.setWorldTransform(stretch)
                painter.drawPixmap(QPoint(), self._picture, whole)
            with QPainter(self._picture) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.drawPixmap(whole, spare, whole)
        else:
            self._picture.scroll(round(stretch.dx()), round(stretch.dy()), whole)
        with QPainter(self._picture) as painter:
            painter.setClipRegion(QRegion(whole).subtracted(stretch.mapRect(whole) - rim))
            painter.fillRect(whole, self._background)

    def _draw_all(self, layers: Layers, moved: bool) -> None:
        whole, region = self._whole, QRegion()
        for tile in self._bare:
            region += QRect((QPoint(*tile) - self._block.topLeft()) * _TILE, QSize(_TILE, _TILE))
        bare = list(cast(Iterable[QRect], region))  # as few rectangles as cover the tiles
        drawn = whole if moved else QRect()
        for canvas, draw in layers:
            canvas.blank |= bare == [whole] or len(bare) > _FEW_PATCHES
            canvas.follow(self._block)
            areas = (self._to_pixels.mapRect(area) for area in canvas.patches)
            patches = (grown(area, _SPILL * self._ratio).toAlignedRect() for area in areas)
            for rect in [whole] if canvas.blank else (*bare, *patches):
                if rect.intersects(whole):
                    self._draw(canvas, draw, rect & whole)
                    drawn = drawn.united(rect & whole)
            canvas.blank, canvas.patches = False, []
        self._bare = set()
        if not drawn.isEmpty():
            self._compose(layers, drawn)

    def _draw_some(self, layers: Layers) -> None:
        corner, middle = self._block.topLeft(), self._block.center()
        deadline = time.perf_counter() + _ALLOWANCE
        kept = (each for each in self._canvases if not isinstance(each, Glaze))
        if behind := next((each for each in kept if each.corner != corner), None):
            behind.follow(self._block)  # one in each frame, as it is a screenful to shift
            return
        while self._bare:
            if not self._layers_done:
                nearest = min(self._bare, key=partial(math.dist, (middle.x(), middle.y())))
                self._run = self._run_from(nearest)
            rect = QRect((self._run.topLeft() - corner) * _TILE, self._run.size() * _TILE)
            (canvas, draw), started = layers[self._layers_done], time.perf_counter()
            self._draw(canvas, draw, rect)
            self._layers_done = (self._layers_done + 1) % len(layers)
            if not self._layers_done:
                self._compose(layers, rect)
                self._bare -= _tiles(self._run)
            canvas.cost = time.perf_counter() - started
            if time.perf_counter() + self._canvases[self._layers_done].cost > deadline:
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
        if isinstance(canvas, Glaze):
            return
        # Apart, because Qt works out a shape's pixels over the whole device before it clips them.
        whole = rect == self._whole
        part = canvas.pixels if whole else QPixmap(rect.size())
        part.fill(Qt.GlobalColor.transparent)
        with QPainter(part) as painter:
            painter.translate(-rect.topLeft())
            self._paint(painter, draw, rect)
        if whole:
            return
        with QPainter(canvas.pixels) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawPixmap(rect.topLeft(), part)

    def _compose(self, layers: Layers, rect: QRect) -> None:
        with QPainter(self._picture) as painter:
            painter.setClipRect(rect)
            painter.fillRect(rect, self._background)
            for canvas, draw in layers:
                if isinstance(canvas, Glaze):
                    self._paint(painter, draw, rect)
                else:
                    painter.drawPixmap(rect, canvas.pixels, rect)

    def _paint(self, painter: QPainter, draw: Draw, rect: QRect) -> None:
        painter.save()
        painter.setRenderHints(SMOOTH)
        painter.setWorldTransform(self._to_pixels, True)
        area = self._to_pixels.inverted()[0].mapRect(QRectF(rect))
        draw(painter, area, self._scale / self._ratio)
        painter.restore()


def _large_enough(pixels: QPixmap, block: QRect) -> QPixmap:
    """They never shrink: made anew for each width of the panels, they left 40 MB of holes."""
    size = pixels.size().expandedTo(block.size() * _TILE)
    return pixels if size == pixels.size() else QPixmap(size)


def _tiles(block: QRect) -> set[Tile]:
    return set(
        product(range(block.left(), block.right() + 1), range(block.top(), block.bottom() + 1))
    )
