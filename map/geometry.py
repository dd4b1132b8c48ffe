"""What can be worked out from shapes alone."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.ops import polylabel

from forlorn.map.model import Point

# Corners typed to a few decimals miss a slanted edge by a hair. As shares of a shape's size:
_GAP = 1e-4  # a gap this narrow is no gap
_CONTACT = 5e-3  # and a contact this short is a point


def polygons(shape: shapely.Geometry) -> list[Polygon]:
    """The separate pieces of a shape."""
    parts = shapely.get_parts(shape)
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def inner_point(shape: Polygon | MultiPolygon) -> Point:
    """The roomiest place in a shape, where its label and pieces go."""
    mainland = max(polygons(shape), key=lambda part: part.area)
    point = polylabel(mainland, tolerance=math.sqrt(mainland.area) / 100)
    middle = shape.centroid
    # A long shape is about as roomy all along, and then its middle looks best.
    roomy = shape.boundary.distance(middle) > 0.9 * shape.boundary.distance(point)
    x, y = shapely.get_coordinates(middle if roomy and shape.contains(middle) else point)[0]
    return float(x), float(y)


def bordering(
    shapes: Sequence[Polygon | MultiPolygon], subjects: Sequence[int]
) -> list[tuple[int, int]]:
    """Pairs of a subject and another shape that share a line, by their places in `shapes`."""
    if not subjects:
        return []
    every = np.array(shapes, dtype=object)
    size = math.sqrt(np.median(shapely.area(every)))
    grown = shapely.buffer(every[list(subjects)], size * _GAP, join_style="bevel")
    found, others = shapely.STRtree(shapes).query(grown, predicate="intersects")
    ours = np.array(subjects)[found]
    apart = ours != others
    contact = shapely.length(shapely.intersection(grown[found[apart]], every[others[apart]])) / 2
    pairs = np.column_stack((ours[apart], others[apart]))[contact > size * _CONTACT]
    return [(a, b) for a, b in pairs.tolist()]
