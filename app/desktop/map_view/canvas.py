"""One layer of the picture. Rectangles are in pixels from the map's origin, areas in its units."""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import product

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

Draw = Callable[[QPainter, QRectF, float], None]  # an area of the map, at a scale
Tile = tuple[int, int]  # column and row

TILE = 160  # pixels
_MANY_PATCHES = 40  # more would take longer than one area round them all

_CLEAR = QImage(TILE, TILE, QImage.Format.Format_ARGB32_Premultiplied)
_CLEAR.fill(Qt.GlobalColor.transparent)


class Canvas:
    """What is cleared is drawn again in the very next frame, however long it takes."""

    def __init__(self) -> None:
        self.tiles: dict[Tile, QImage] = {}  # all that have nothing in them are one image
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
        if len(self.patches) > _MANY_PATCHES:
            self.patches = [reduce(QRectF.united, self.patches)]

    def keep(self, image: QImage, rect: QRect) -> None:
        """Take the whole tiles of an image, and patch with it those that it only cuts across."""
        for tile in tiles_over(rect):
            box = box_of(tile)
            if rect.contains(box):
                pixels = image.copy(box.translated(-rect.topLeft()))
            elif tile in self.tiles:
                pixels = self.tiles[tile].copy()
                with QPainter(pixels) as painter:
                    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                    painter.drawImage(rect.topLeft() - box.topLeft(), image)
            else:
                continue
            self.tiles[tile] = _CLEAR if pixels == _CLEAR else pixels

    def show(self, painter: QPainter, tiles: Iterable[Tile]) -> None:
        for tile in tiles:
            if (pixels := self.tiles.get(tile, _CLEAR)) is not _CLEAR:
                painter.drawImage(QPoint(tile[0] * TILE, tile[1] * TILE), pixels)


class Glaze(Canvas):
    """A layer that keeps no pixels. It is quick to draw, and goes straight onto the picture."""


def box_of(tile: Tile) -> QRect:
    return QRect(tile[0] * TILE, tile[1] * TILE, TILE, TILE)


def tiles_over(rect: QRect) -> list[Tile]:
    columns = range(rect.left() // TILE, rect.right() // TILE + 1)
    return list(product(columns, range(rect.top() // TILE, rect.bottom() // TILE + 1)))
