"""A map's own picture, under its territories."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QPointF, QRectF
from PySide6.QtGui import QImage, QImageReader, QPainter, QTransform

from forlorn.app.painting.palette import PAPER, faded
from forlorn.map.model import Picture

_PALE = 0.62  # how much white goes over it on paper, so that ink still shows


def picture_frame(picture: Picture) -> QTransform:
    """From the unit square to where the picture lies on the map."""
    placed = QTransform().translate(*picture.centre).rotate(picture.turn)
    return placed.scale(*picture.size).translate(-0.5, -0.5)


def picture_bounds(picture: Picture) -> QRectF:
    return picture_frame(picture).mapRect(QRectF(0, 0, 1, 1))


def draw_picture(painter: QPainter, picture: Picture, *, paper: bool = False) -> None:
    image = _decoded(picture.data, picture.format, paper)
    if image.isNull():  # a damaged picture costs the scenery, not the campaign
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setWorldTransform(picture_frame(picture), True)
    painter.scale(1 / image.width(), 1 / image.height())
    painter.drawImage(QPointF(), image)
    painter.restore()


@lru_cache(maxsize=3)
def _decoded(data: bytes, format: str, paper: bool) -> QImage:
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, format.encode())
    reader.setAutoDetectImageFormat(False)
    image = reader.read()  # null past Qt's limit of 256 MB
    if paper and not image.isNull():
        page = QImage(image.size(), QImage.Format.Format_RGB32)
        page.fill(PAPER.background)
        with QPainter(page) as painter:
            painter.drawImage(page.rect(), image)
            painter.fillRect(page.rect(), faded(PAPER.background, _PALE))
        return page.convertToFormat(QImage.Format.Format_Grayscale8)
    return image
