"""A territory's outline, between shapely and the map file."""

import shapely
from msgspec.structs import replace
from shapely import LinearRing, Polygon
from shapely.geometry.base import BaseGeometry

from forlorn.map.geometry import Shape, polygons
from forlorn.map.hexes import Grid
from forlorn.map.limits import MapError
from forlorn.map.schema import Ring, TerritoryTable


def with_shape(territory: TerritoryTable, shape: shapely.Geometry) -> TerritoryTable:
    """The territory as a polygon, whose mainland is the shape's largest piece."""
    parts = sorted(polygons(shape), key=lambda part: Polygon(part.exterior).area, reverse=True)
    mainland, *islands = (_corners(part.exterior) for part in parts)
    holes = [_corners(hole) for part in parts for hole in part.interiors]
    return replace(territory, hex=None, hexes=[], polygon=mainland, islands=islands, holes=holes)


def shape_of(territory: TerritoryTable, grid: Grid) -> Shape:
    if territory.polygon:
        return _polygon_shape(territory)
    shape = shapely.union_all(grid.shapes(territory.cells))
    assert isinstance(shape, Shape)
    return shape


def _corners(ring: LinearRing) -> Ring:
    return [(x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist()]


def _polygon_shape(territory: TerritoryTable) -> Shape:
    def checked(ring: Ring) -> Polygon:
        part = Polygon(ring)
        if not (part.is_valid and part.area):
            raise MapError(
                f"The outline of {territory.id} crosses itself or encloses nothing. "
                "List its corners in order round the edge."
            )
        return part

    holes = [checked(ring) for ring in territory.holes]

    def pierced(part: Polygon, holes: list[Polygon]) -> BaseGeometry:
        return shapely.difference(part, shapely.union_all(holes)) if holes else part

    shape = pierced(checked(territory.polygon or []), holes)
    if territory.islands:
        # An island may stand in a lake.
        islands = [
            pierced(island, [hole for hole in holes if not hole.covers(island)])
            for island in map(checked, territory.islands)
        ]
        shape = shapely.union_all([shape, *islands])
    if shape.is_empty or not isinstance(shape, Shape):
        raise MapError(f"The holes in {territory.id} leave nothing of it. Make them smaller.")
    return shape
