"""What can be worked out from shapes alone."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.ops import polylabel

from forlorn.map.limits import MapError
from forlorn.map.model import Point
from forlorn.map.progress import tracked

# Corners typed to a few decimals miss a slanted edge by a hair. As shares of a shape's size:
_GAP = 1e-4  # a gap this narrow is no gap
_CONTACT = 5e-3  # and a contact this short is a point
_CROWD = 40  # near neighbours each, on average. A flat map has under 6 that touch
_SHARED_LINE = "****1****"  # in the DE-9IM: the two edges meet along a line

Shape = Polygon | MultiPolygon


def polygons(shape: shapely.Geometry) -> list[Polygon]:
    """The separate pieces of a shape."""
    parts = shapely.get_parts(shape)
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def inner_point(shape: Shape) -> Point:
    """The roomiest place in a shape, where its label and pieces go."""
    mainland = max(polygons(shape), key=lambda part: part.area)
    point = polylabel(mainland, tolerance=math.sqrt(mainland.area) / 100)
    middle = shape.centroid
    # A long shape is about as wide all along, and then its middle looks best.
    wide = shape.boundary.distance(middle) > 0.9 * shape.boundary.distance(point)
    x, y = shapely.get_coordinates(middle if wide and shape.contains(middle) else point)[0]
    return float(x), float(y)


def usual_width(shapes: Sequence[Shape]) -> float:
    return math.sqrt(np.median(shapely.area(np.array(shapes, dtype=object))))


def near_pairs(shapes: Sequence[Shape], subjects: Sequence[int], gap: float) -> np.ndarray:
    """Rows of a subject and a shape within a gap of it, which includes itself."""
    tree, found = shapely.STRtree(shapes), []
    allowed = _CROWD * len(shapes) + 10_000
    # A few at a time: thousands of shapes in one heap would make more pairs than fit in memory.
    for start in tracked(range(0, len(subjects), 50), "Finding the borders…", 20):
        some = np.array(subjects[start : start + 50])
        ours, others = tree.query(tree.geometries[some], "dwithin", distance=gap)
        found.append(np.column_stack((some[ours], others)))
        allowed -= len(ours)
        if allowed < 0:
            raise MapError("The territories of this map lie on top of one another.")
    return np.concatenate(found)


def bordering(
    shapes: Sequence[Shape], subjects: Sequence[int], tolerance: float = 0
) -> list[tuple[int, int]]:
    """Pairs of a subject and another shape that share a line, by their places in `shapes`.

    `tolerance` is the widest gap to bridge, as a share of a usual shape's width.
    """
    if not subjects:
        return []
    every, size = np.array(shapes, dtype=object), usual_width(shapes)
    gap = size * max(tolerance, _GAP)
    pairs = near_pairs(shapes, subjects, gap)
    pairs = np.unique(np.sort(pairs[pairs[:, 0] != pairs[:, 1]]), axis=0)
    found = []
    for start in tracked(range(0, len(pairs), 1000), "Finding the borders…"):
        some = pairs[start : start + 1000]
        joined = shapely.relate_pattern(every[some[:, 0]], every[some[:, 1]], _SHARED_LINE)
        for width in sorted({size * _GAP, gap}):
            a, b = every[some[~joined]].T
            # Shapes that meet at a corner are within a gap of each other for a short way too.
            least = max(size * _CONTACT, 4 * width)
            joined[~joined] = np.maximum(_contact(a, b, width), _contact(b, a, width)) > least
        found += some[joined].tolist()
    return [(a, b) for a, b in found]


def _contact(shapes: np.ndarray, others: np.ndarray, gap: float) -> np.ndarray:
    """How much of each shape's edge runs within a gap of the other."""
    reach = shapely.buffer(others, gap, quad_segs=2)
    return np.asarray(shapely.length(shapely.intersection(shapely.boundary(shapes), reach)))
