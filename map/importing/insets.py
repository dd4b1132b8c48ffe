"""Far-flung territories brought in below the rest, as an atlas does with Alaska."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.affinity import affine_transform

from forlorn.map.geometry import Shape, usual_width

_MAINLAND = 0.85  # its least share of the territories: a world of several continents stays as it is
_WASTE = 2  # how many times larger the outliers must make the map
_MOST = 6  # insets
_HEIGHT = 0.3  # of an inset, at most, against the mainland's


def insets(shapes: Sequence[Shape]) -> dict[int, Shape]:
    """The new shape of each territory that is moved, by its place in `shapes`."""
    every, width = np.array(shapes, dtype=object), usual_width(shapes)
    whole = shapely.box(*shapely.total_bounds(every)).area
    if shapely.area(every).sum() * _WASTE > whole:  # the quick answer, for most maps
        return {}
    boxes = shapely.buffer(shapely.envelope(every), width / 2, join_style="mitre")
    clusters = shapely.get_parts(shapely.union_all(boxes))
    groups = defaultdict(list)
    for index, cluster in shapely.STRtree(clusters).query(boxes, "intersects").T.tolist():
        groups[cluster].append(index)
    mainland, *outliers = sorted(groups.values(), key=len, reverse=True)
    if len(mainland) < _MAINLAND * len(shapes) or len(outliers) > _MOST:
        return {}
    left, top, right, bottom = shapely.total_bounds(every[mainland]).tolist()
    if whole < _WASTE * (right - left) * (bottom - top):
        return {}
    moved, x = dict[int, Shape](), left
    for group in sorted(outliers, key=lambda group: shapely.total_bounds(every[group])[0]):
        west, north, east, south = shapely.total_bounds(every[group]).tolist()
        scale = min(1, _HEIGHT * (bottom - top) / (south - north))
        matrix = [scale, 0, 0, scale, x - west * scale, bottom + width / 2 - north * scale]
        moved |= {index: affine_transform(shapes[index], matrix) for index in group}
        x += (east - west) * scale + width
    return moved
