"""The picture, made from layers of pixels so that most frames draw almost nothing."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from PySide6.QtCore import QMargins, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap, QRegion, QTransform

from forlorn.app.desktop.map_view.canvas import TILE, Canvas, Draw, Glaze, Tile, box_of, tiles_over
from forlorn.app.painting.map_painter import SMOOTH
from forlorn.app.painting.map_parts.paths import grown

Layers = Sequence[tuple[Canvas, Draw]]  # from the back. The first keeps pixels

SPILL = 4  # pixels: from afar, rings and dots are wider than their territories
_ALLOWANCE = 0.005  # seconds of each frame that may go on tiles
_RIM = QMargins(1, 1, 1, 1)  # which rounding may leave bare
_WORTH_A_CALL = 10_000  # pixels: it is quicker to draw so many more than to draw twice
_MOST_AT_ONCE = 40 * TILE**2  # pixels: a larger sheet to draw on would leave a hole in memory


class Easel:
    """Holds the layers under a camera, and one picture of them all.

    When only the camera has moved, a frame draws as much as it has time for, a layer of a tile at a
    time and from the middle outwards. After a zoom, the old picture is stretched to stand in.
    """

    def __init__(self) -> None:
        self.stride = 4  # the most tiles that are drawn in one go
        self._layers: Layers = ()
        self._picture = QPixmap()  # opaque, which is far quicker to copy
        self._background = QColor()
        self._scale = self._ratio = 1.0
        self._view = QRect()  # what the picture shows, in pixels from the map's origin
        self._held = QRect()  # what the layers hold, which is at least that
        self._bare: set[Tile] = set()  # the tiles of it that some layer lacks

    @property
    def finished(self) -> bool:
        return not self._bare

    def show(
        self,
        painter: QPainter,
        layers: Layers,
        background: QColor,
        camera: QTransform,
        size: QSize,
        room: QSize,
    ) -> None:
        """The layers are drawn as far as the view has `room` to grow about its middle.

        Leaves the painter's transform as the camera's, to the pixel that the layers have.
        """
        deadline = time.perf_counter() + _ALLOWANCE
        ratio = painter.device().devicePixelRatioF()
        scale, x, y = camera.m11() * ratio, round(camera.dx() * ratio), round(camera.dy() * ratio)
        view = QRect(-x, -y, math.ceil(size.width() * ratio), math.ceil(size.height() * ratio))
        self._take_up(layers, ratio, background)
        before, zoom = self._view, scale / self._scale
        self._move(view, (room - size) * ratio / 2, scale)
        # After a change, the old picture may show what this seat must not see.
        if view.size() != before.size() or any(c.blank or c.patches for c, _ in layers):
            self._draw_all(moved=(view, zoom) != (before, 1))
        elif zoom != 1:  # which takes this frame's time
            self._stretch(before, zoom)
        else:
            self._scroll(before)
            self._draw_some(deadline)
        painter.scale(1 / ratio, 1 / ratio)
        painter.drawPixmap(0, 0, self._picture)
        painter.setWorldTransform(QTransform(scale, 0, 0, scale, x, y), True)

    @property
    def _kept(self) -> Layers:
        return [(canvas, draw) for canvas, draw in self._layers if not isinstance(canvas, Glaze)]

    def _take_up(self, layers: Layers, ratio: float, background: QColor) -> None:
        ours, theirs = ([canvas for canvas, _ in each] for each in (self._layers, layers))
        if (theirs, ratio, background) != (ours, self._ratio, self._background):
            for canvas in theirs:
                canvas.clear()
        self._layers, self._ratio, self._background = layers, ratio, background

    def _move(self, view: QRect, spare: QSize, scale: float) -> None:
        held = view + QMargins(spare.width(), spare.height(), spare.width(), spare.height())
        wanted = set(tiles_over(held))
        self._bare = set()
        for canvas, _ in self._kept:
            if canvas.blank or scale != self._scale:
                canvas.tiles.clear()
            for tile in canvas.tiles.keys() - wanted:
                del canvas.tiles[tile]
            self._bare |= wanted - canvas.tiles.keys()
        self._view, self._scale = view, scale
        self._held = box_of(min(wanted)) | box_of(max(wanted))
        # It never shrinks: made anew for each width of the panels, it left holes in memory.
        if (size := self._picture.size().expandedTo(view.size())) != self._picture.size():
            self._picture = QPixmap(size)

    def _scroll(self, before: QRect) -> None:
        if shift := before.topLeft() - self._view.topLeft():
            self._picture.scroll(shift.x(), shift.y(), QRect(QPoint(), before.size()))
            for rect in _rects(QRegion(self._view).subtracted(before)):
                self._compose(rect)

    def _stretch(self, before: QRect, zoom: float) -> None:
        stretch = QTransform.fromScale(zoom, zoom)
        seen = before & (stretch.inverted()[0].mapRect(self._view) + _RIM)
        # In pieces, which fit in the memory that the layers have just given up.
        boxes = [box_of(tile) & seen for tile in tiles_over(seen)]
        pieces = [self._picture.copy(box.translated(-before.topLeft())) for box in boxes]
        with QPainter(self._picture) as painter:
            painter.translate(-self._view.topLeft())
            for rect in _rects(QRegion(self._view).subtracted(stretch.mapRect(seen) - _RIM)):
                painter.fillRect(rect, self._background)
            painter.scale(zoom, zoom)
            for box, piece in zip(boxes, pieces, strict=True):
                painter.drawPixmap(box.topLeft(), piece)

    def _draw_all(self, *, moved: bool) -> None:
        """All that is in view."""
        whole, stale = moved, []
        in_view = set(tiles_over(self._view))
        for canvas, draw in self._layers:
            rects = [] if canvas.blank else _gathered(map(self._pixels_of, canvas.patches))
            if not isinstance(canvas, Glaze):
                lacking = QRegion()
                for tile in in_view - canvas.tiles.keys():
                    lacking += box_of(tile)
                rects = [rect for rect in rects if _is_drawn(canvas, rect)] + _rects(lacking)
                for rect in rects:
                    for part in _halved(rect):
                        self._draw(canvas, draw, part)
            stale += rects
            whole |= canvas.blank
            canvas.blank, canvas.patches = False, []
        self._bare -= in_view
        for rect in [self._view] if whole else _gathered(stale):
            self._compose(rect)

    def _draw_some(self, deadline: float) -> None:
        middle = self._view.center() / TILE
        started = False
        for tile in sorted(self._bare, key=lambda t: math.dist(t, (middle.x(), middle.y()))):
            for canvas, draw in self._kept:
                if tile in canvas.tiles:
                    continue
                if (now := time.perf_counter()) + canvas.cost > deadline and started:
                    return
                run, started = self._run_from(tile, canvas), True
                self._draw(canvas, draw, run)
                whole = {t for t in tiles_over(run) if all(t in c.tiles for c, _ in self._kept)}
                if whole:
                    self._bare -= whole
                    self._compose(run)
                canvas.cost = time.perf_counter() - now

    def _run_from(self, tile: Tile, canvas: Canvas) -> QRect:
        """The tile, and those on either side that the layer lacks, up to `stride` in all."""
        left, row = tile
        right, lacking = left, self._bare - canvas.tiles.keys()
        while right - left + 1 < self.stride:
            if (left - 1, row) in lacking:
                left -= 1
            elif (right + 1, row) in lacking:
                right += 1
            else:
                break
        return box_of((left, row)) | box_of((right, row))

    def _draw(self, canvas: Canvas, draw: Draw, rect: QRect) -> None:
        opaque, formats = canvas is self._layers[0][0], QImage.Format
        image = QImage(
            rect.size(), formats.Format_RGB32 if opaque else formats.Format_ARGB32_Premultiplied
        )
        image.fill(self._background if opaque else QColor(Qt.GlobalColor.transparent))
        with QPainter(image) as painter:
            painter.translate(-rect.topLeft())
            self._paint(painter, draw, rect)
        canvas.keep(image, rect)

    def _compose(self, rect: QRect) -> None:
        if not (rect := rect & self._view):
            return
        tiles = tiles_over(rect)
        with QPainter(self._picture) as painter:
            painter.translate(-self._view.topLeft())
            painter.setClipRect(rect)
            if not self._bare.isdisjoint(tiles):
                painter.fillRect(rect, self._background)
            for canvas, draw in self._layers:
                if isinstance(canvas, Glaze):
                    self._paint(painter, draw, rect)
                else:
                    canvas.show(painter, tiles)

    def _paint(self, painter: QPainter, draw: Draw, rect: QRect) -> None:
        scale = self._scale
        painter.save()
        painter.setRenderHints(SMOOTH)
        painter.scale(scale, scale)
        area = QTransform.fromScale(1 / scale, 1 / scale).mapRect(QRectF(rect))
        draw(painter, area, scale / self._ratio)
        painter.restore()

    def _pixels_of(self, area: QRectF) -> QRect:
        rect = QTransform.fromScale(self._scale, self._scale).mapRect(area)
        return grown(rect, SPILL * self._ratio).toAlignedRect() & self._held


def _rects(region: QRegion) -> list[QRect]:
    return list(cast(Iterable[QRect], region))


def _is_drawn(canvas: Canvas, rect: QRect) -> bool:
    return not canvas.tiles.keys().isdisjoint(tiles_over(rect))


def _size(rect: QRect) -> int:
    return rect.width() * rect.height()


def _gathered(rects: Iterable[QRect]) -> list[QRect]:
    """Those that lie close together are made one."""
    gathered: list[QRect] = []
    for rect in filter(None, rects):
        for other in gathered[:]:
            if _size(rect | other) < _size(rect) + _size(other) + _WORTH_A_CALL:
                gathered.remove(other)
                rect = rect | other
        gathered.append(rect)
    return gathered


def _halved(rect: QRect) -> Iterator[QRect]:
    """Between columns of tiles, until each part is small enough."""
    if _size(rect) <= _MOST_AT_ONCE or rect.width() <= 2 * TILE:
        yield rect
        return
    cut = round(rect.center().x() / TILE) * TILE
    yield from _halved(QRect(rect.topLeft(), QPoint(cut - 1, rect.bottom())))
    yield from _halved(QRect(QPoint(cut, rect.top()), rect.bottomRight()))
