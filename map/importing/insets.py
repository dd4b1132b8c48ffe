"""Far-flung territories brought in below the rest, as an atlas does with Alaska."""

from collections.abc import Sequence

import networkx as nx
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
    near: nx.Graph[int] = nx.Graph()
    near.add_edges_from(shapely.STRtree(shapes).query(every, "dwithin", distance=width).T.tolist())
    mainland, *outliers = sorted(map(sorted, nx.connected_components(near)), key=len, reverse=True)
    if len(mainland) < _MAINLAND * len(shapes) or len(outliers) > _MOST:
        return {}
    left, top, right, bottom = shapely.total_bounds(every[mainland]).tolist()
    if shapely.box(*shapely.total_bounds(every)).area < _WASTE * (right - left) * (bottom - top):
        return {}
    moved, x = dict[int, Shape](), left
    for group in sorted(outliers, key=lambda group: shapely.total_bounds(every[group])[0]):
        west, north, east, south = shapely.total_bounds(every[group]).tolist()
        scale = min(1, _HEIGHT * (bottom - top) / (south - north))
        matrix = [scale, 0, 0, scale, x - west * scale, bottom + width / 2 - north * scale]
        moved |= {index: affine_transform(shapes[index], matrix) for index in group}
        x += (east - west) * scale + width
    return moved
