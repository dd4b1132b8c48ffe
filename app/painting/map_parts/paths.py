"""From shapely's shapes to Qt's."""

import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from PySide6.QtCore import QByteArray, QDataStream, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF
from shapely import Polygon

from forlorn.map.geometry import polygons
from forlorn.map.model import Bounds

_MOST_CORNERS = 200_000  # of a coast
_FINE_UP_TO = 8000  # units of coast

# Qt reads corners from its own binary form far faster than from QPointFs. In that form a path is a
# count, then steps that move or draw to a point, then where its last part starts and its fill rule.
_STEP = np.dtype([("drawn", ">i4"), ("to", ">f8", 2)])
_ODD_EVEN = struct.pack(">ii", 0, 0)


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


def polygon_of(shape: shapely.Geometry) -> QPolygonF:
    """All its corners, in order."""
    return polygon_through(shapely.get_coordinates(shape))


def polygon_through(corners: np.ndarray) -> QPolygonF:
    data = QByteArray(struct.pack(">I", len(corners)) + corners.astype(">f8").tobytes())
    polygon = QPolygonF()
    QDataStream(data) >> polygon
    return polygon


def path_of(shape: shapely.Geometry) -> QPainterPath:
    if not isinstance(shape, Polygon) or shapely.get_num_interior_rings(shape):
        return _path_from(_steps_round(shapely.get_parts(shape)))
    # One ring, such as a hex, which a frame may need by the hundred.
    path = QPainterPath()
    path.addPolygon(polygon_of(shape))
    return path


def paths_of(pieces: Sequence[Polygon]) -> list[QPainterPath]:
    """A path for each. Much quicker than one at a time."""
    steps = _steps_round(pieces)
    ends = shapely.get_num_coordinates(pieces).cumsum().tolist()
    return [_path_from(steps[start:end]) for start, end in pairwise([0, *ends])]


def _steps_round(pieces: Sequence[Polygon] | np.ndarray) -> np.ndarray:
    corners, ring = shapely.get_coordinates(shapely.get_rings(pieces), return_index=True)
    steps = np.zeros(len(corners), _STEP)
    steps["to"] = corners
    steps["drawn"][1:] = ring[1:] == ring[:-1]
    return steps


def _path_from(steps: np.ndarray) -> QPainterPath:
    path = QPainterPath()
    QDataStream(QByteArray(struct.pack(">I", len(steps)) + steps.tobytes() + _ODD_EVEN)) >> path
    return path


def roughened(shape: shapely.Geometry, size: float, phase: float = 0) -> shapely.Geometry:
    """A shape with a ragged edge, like a coast. The same shape always frays the same way."""

    def wobble(points: np.ndarray) -> np.ndarray:
        phases = (phase + points / size) @ np.array(
            [[0.13, 0.41, -0.09, 0.33], [0.17, -0.29, 0.15, 0.47]]
        )
        waves = np.sin(phases + np.cos(phases[:, ::-1] * 0.7))
        nibbles = np.sin(2.7 * phases[:, 1::2] + 2 * waves[:, ::2])
        shift = 1.5 * waves[:, ::2] + 0.8 * waves[:, 1::2] + 0.35 * nibbles
        return np.asarray(points + size * shift)

    length = float(shapely.length(shape))
    step = max((2.2 if length < _FINE_UP_TO * size else 5) * size, length / _MOST_CORNERS)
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
        whole = []
        for index in self._tree.query(view).tolist():
            piece = self._pieces[index]
            if self._corners[index] > self._SIMPLE and not view.contains(piece.envelope):
                yield path_of(shapely.clip_by_rect(piece, *bounds_of(area)))
            else:
                whole.append(index)
        if new := [index for index in whole if index not in self._paths]:
            self._paths.update(zip(new, paths_of([self._pieces[i] for i in new]), strict=True))
        yield from (self._paths[index] for index in whole)
