"""A layer of the picture, kept as pixels so that most frames draw almost nothing."""

import time
from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from forlorn.app.mapview.painter import SMOOTH

Draw = Callable[[QPainter, QRectF, float], None]  # an area of the map, at a scale

_FRAME = 0.016  # seconds


class Canvas:
    def __init__(self) -> None:
        self._pixels = QPixmap()
        self._drawn: QTransform | None = None  # from the map to those pixels
        self._ratio = 1.0
        self._slow = False

    def clear(self) -> None:
        self._drawn = None

    def show(
        self, painter: QPainter, draw: Draw, camera: QTransform, size: QSize, *, zooming: bool
    ) -> None:
        """Panning draws only the strip uncovered. A slow layer is stretched while `zooming`."""
        ratio = painter.device().devicePixelRatioF()
        scale = camera.m11() * ratio
        wanted = QTransform(
            scale, 0, 0, scale, round(camera.dx() * ratio), round(camera.dy() * ratio)
        )
        if self._pixels.size() != size * ratio or self._ratio != ratio:
            self._pixels, self._ratio = QPixmap(size * ratio), ratio
            self._pixels.fill(Qt.GlobalColor.transparent)  # which also gives it an alpha channel
            self._drawn = None

        drawn = self._drawn
        if drawn is None or (drawn.m11() != scale and not (zooming and self._slow)):
            started = time.perf_counter()
            self._redraw(draw, wanted, self._pixels.rect())
            self._slow = time.perf_counter() - started > _FRAME
            drawn = wanted
        elif drawn.m11() == scale and drawn != wanted:
            shift = QPoint(round(wanted.dx() - drawn.dx()), round(wanted.dy() - drawn.dy()))
            whole = self._pixels.rect()
            self._pixels.scroll(shift.x(), shift.y(), whole)
            for strip in _uncovered(whole, shift):
                self._redraw(draw, wanted, strip)
            drawn = wanted
        self._drawn = drawn

        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        if drawn != wanted:
            painter.setWorldTransform(drawn.inverted()[0] * wanted, True)
        painter.drawPixmap(0, 0, self._pixels)
        painter.restore()

    def _redraw(self, draw: Draw, transform: QTransform, strip: QRect) -> None:
        with QPainter(self._pixels) as painter:
            painter.setClipRect(strip)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(strip, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setRenderHints(SMOOTH)
            painter.setWorldTransform(transform)
            area = transform.inverted()[0].mapRect(QRectF(strip))
            draw(painter, area, transform.m11() / self._ratio)


def _uncovered(whole: QRect, shift: QPoint) -> list[QRect]:
    """The strips that are left bare when a rectangle's contents move."""
    x, y, width, height = shift.x(), shift.y(), whole.width(), whole.height()
    side = QRect(0 if x > 0 else width + x, 0, abs(x), height)
    end = QRect(0, 0 if y > 0 else height + y, width, abs(y))
    return [strip & whole for strip in (side, end) if not strip.isEmpty()]
