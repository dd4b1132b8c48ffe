"""The chronicle's maps and photos, at sizes that keep a long campaign's book small."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from forlorn.app.painting.map_painter import SMOOTH, MapPainter, fit
from forlorn.app.painting.palette import Palette
from forlorn.campaign.photos import LONGEST_SIDE
from forlorn.map.model import Map
from forlorn.rules.reports.chronicle import Chapter

# So many are at their sharpest. More share as many pixels among them, down to a least size.
_WIDTH, _SHARP_TURNS, _NARROWEST = 1700, 16, 700
_SHARP_PHOTOS, _SMALLEST_PHOTO = 12, 480


class Atlas:
    """The sky and the land seldom change, so they are drawn once, under a layer for each turn."""

    def __init__(self, map: Map, chapters: Sequence[Chapter], palette: Palette) -> None:
        self._painters = [MapPainter(map, each.board, palette) for each in chapters]
        self.last = self._painters[-1]
        scene, width = self.last.scene, _shared(_WIDTH, _SHARP_TURNS / len(chapters), _NARROWEST)
        self.size = QSize(width, round(width * min(0.7, max(0.5, scene.height() / scene.width()))))

    def backdrop(self) -> QImage:
        return self._of_the_map(self.last.paint_backdrop, opaque=True)

    def whole(self) -> QImage:
        """As it stands now."""
        return self._of_the_map(self.last.paint_all, opaque=True)

    def layer(self, turn: int) -> QImage:
        """To go over the backdrop. It hides all of that if the turn had other terrain."""
        drawn = self._painters[turn]
        if drawn.backdrop_unlike(self.last) == []:
            return self._of_the_map(drawn.paint_play, opaque=False)
        return self._of_the_map(drawn.paint_all, opaque=True)

    def legend(self, width: int) -> QImage:
        box = QRectF(0, 0, width, max(1, self.last.legend_height(width)))
        image = QImage((box.size() * 2).toSize(), QImage.Format.Format_RGB32)
        image.fill(QColor(self.last.palette.panel))
        with QPainter(image) as painter:
            painter.scale(2, 2)
            self.last.draw_legend(painter, box)
        return image

    def _of_the_map(self, paint: Callable[[QPainter, QRectF, float], None], opaque: bool) -> QImage:
        formats = QImage.Format
        kind = formats.Format_RGB32 if opaque else formats.Format_ARGB32_Premultiplied
        image = QImage(self.size, kind)
        image.fill(QColor(self.last.palette.background if opaque else Qt.GlobalColor.transparent))
        whole = QRectF(image.rect())
        camera = fit(self.last.scene, whole)
        with QPainter(image) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setWorldTransform(camera)
            paint(painter, camera.inverted()[0].mapRect(whole), camera.m11())
        return image


def photo_side(chapters: Sequence[Chapter]) -> int:
    """The longest that any of the book's photos may have."""
    many = sum(len(fight.photos) for chapter in chapters for fight in chapter.fights)
    return _shared(LONGEST_SIDE, _SHARP_PHOTOS / max(1, many), _SMALLEST_PHOTO)


def photo_within(jpeg: bytes, side: int) -> QImage:
    image = QImage.fromData(jpeg)
    smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return image.scaled(image.size().boundedTo(QSize(side, side)), *smooth)


def _shared(side: int, share: float, least: int) -> int:
    return max(least, round(side * min(1, math.sqrt(share))))
