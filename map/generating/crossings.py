"""Borders across sea and space, for rules in which nobody flies."""

import shapely
from msgspec.structs import replace

from forlorn.map.building import build_map
from forlorn.map.schema import MapTable


def joined(table: MapTable) -> MapTable:
    """The map as one landmass. Each, from the largest down, crosses to the nearest before it."""
    map = build_map(table)
    centres = {id: each.centre for id, each in map.territories.items()}
    reached, crossings = list(map.landmasses[0]), []
    for land in map.landmasses[1:]:
        tree = shapely.STRtree(shapely.points([centres[each] for each in reached]))
        pairs, gaps = tree.query_nearest(
            shapely.points([centres[each] for each in land]), return_distance=True
        )
        _, here, there = min(zip(gaps.round(6).tolist(), *pairs.tolist(), strict=True))
        crossings.append((land[here], reached[there]))
        reached += land
    return replace(table, added_borders=[*table.added_borders, *crossings])
