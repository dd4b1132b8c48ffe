"""From shapely's shapes to Qt's."""

import struct
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QByteArray, QDataStream, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF
from shapely import Polygon

from forlorn.map.geometry import polygons
from forlorn.map.model import Bounds

_MOST_CORNERS = 200_000  # of a coast


def rect_of(bounds: Bounds) -> QRectF:
    left, top, right, bottom = bounds
    return QRectF(left, top, right - left, bottom - top)


def bounds_of(rect: QRectF) -> Bounds:
    return rect.left(), rect.top(), rect.right(), rect.bottom()


@lru_cache(maxsize=4)  # all that is drawn in one tile asks for the same
def box_of(bounds: Bounds) -> Polygon:
    return shapely.box(*bounds)


def grown(rect: QRectF, margin: float) -> QRectF:
    return rect.adjusted(-margin, -margin, margin, margin)


def square(x: float, y: float, side: float) -> QRectF:
    """A square by its middle."""
    return QRectF(x - side / 2, y - side / 2, side, side)


def polygon_of(shapes: shapely.Geometry | np.ndarray) -> QPolygonF:
    """All their corners, in order."""
    # Qt reads them from its own binary form far faster than from QPointFs.
    corners = shapely.get_coordinates(shapes)
    data = QByteArray(struct.pack(">I", len(corners)) + corners.astype(">f8").tobytes())
    polygon = QPolygonF()
    QDataStream(data) >> polygon
    return polygon


def path_of(shape: shapely.Geometry) -> QPainterPath:
    path = QPainterPath()
    for ring in shapely.get_rings(
        shape if isinstance(shape, Polygon) else shapely.get_parts(shape)
    ):
        path.addPolygon(polygon_of(ring))
        path.closeSubpath()
    return path


def roughened(shape: shapely.Geometry, size: float) -> shapely.Geometry:
    """A shape with a ragged edge, like a coast. The same shape always frays the same way."""

    def wobble(points: np.ndarray) -> np.ndarray:
        phases = points / size @ np.array([[0.13, 0.41, -0.09, 0.33], [0.17, -0.29, 0.15, 0.47]])
        waves = np.sin(phases + np.cos(phases[:, ::-1] * 0.7))
        return np.asarray(points + size * (1.5 * waves[:, ::2] + 0.9 * waves[:, 1::2]))

    step = max(5 * size, float(shapely.length(shape)) / _MOST_CORNERS)
    return shapely.buffer(shapely.transform(shapely.segmentize(shape, step), wobble), 0)


class Patchwork:
    """A shape that may be huge, of which only what is in view is ever drawn."""

    _SIMPLE = 400  # a piece with so few corners is quicker drawn whole than cut to size

    def __init__(self, shape: shapely.Geometry) -> None:
        self.shape = shape
        self._pieces = polygons(shape)
        self._extent = rect_of(tuple(shapely.bounds(shape))) if self._pieces else QRectF()
        self._corners = shapely.get_num_coordinates(self._pieces)
        self._tree = shapely.STRtree(self._pieces)
        self._paths: dict[int, QPainterPath] = {}

    def may_meet(self, area: QRectF) -> bool:
        return area.intersects(self._extent)

    def within(self, area: QRectF) -> Iterator[QPainterPath]:
        if not self.may_meet(area):
            return
        view = box_of(bounds_of(area))
        for index in self._tree.query(view).tolist():
            piece = self._pieces[index]
            if self._corners[index] > self._SIMPLE and not view.contains(piece.envelope):
                yield path_of(shapely.clip_by_rect(piece, *bounds_of(area)))
                continue
            if index not in self._paths:
                self._paths[index] = path_of(piece)
            yield self._paths[index]
