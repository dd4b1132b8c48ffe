"""GeoJSON. Every feature that is a polygon, or several, is a territory."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
import shapely
from msgspec import Raw, Struct
from shapely import MultiPolygon, Polygon

from forlorn.map.direction import undirected
from forlorn.map.geometry import Shape, bordering, near_pairs, polygons, usual_width
from forlorn.map.importing.insets import insets
from forlorn.map.limits import MapError, check_count
from forlorn.map.progress import tracked
from forlorn.map.schema import MAX_ID, MAX_WORDS, VERSION, BodyTable, MapTable, TerritoryTable
from forlorn.map.shapes import with_shape
from forlorn.map.words import counted, some

_USUAL_WIDTH = 48  # a territory comes out about as large as a hex
_DECIMALS = 3
KINDS = ("FeatureCollection", "Feature", "GeometryCollection", "MultiPolygon", "Polygon")

Pair = tuple[int, int]
Rings = list[list[list[float]]]


class _Geometry(Struct):
    type: str
    coordinates: Raw = Raw(b"[]")
    geometries: list["_Geometry"] = []


class _Feature(Struct):
    geometry: _Geometry | None = None
    id: Any = None
    properties: dict[str, Any] | list[Any] | None = None  # PHP writes an empty one as []

    def get(self, *keys: str) -> Any:
        """The first of some properties that it has, in any letter case."""
        given = self.properties if isinstance(self.properties, dict) else {}
        known = {key.lower(): value for key, value in given.items()}
        return next((known[key] for key in keys if known.get(key) not in (None, "")), None)

    @property
    def key(self) -> str:
        return _word(self.get("id")) or _word(self.id)

    @property
    def name(self) -> str:
        # After the plain words, those of Natural Earth, geoBoundaries and GADM.
        keys = "name", "title", "label", "name_en", "admin", "shapename"
        levels = (f"name_{level}" for level in range(5, -1, -1))  # the smallest division first
        return _word(self.get(*keys, *levels))


class _Collection(Struct):
    features: list[_Feature]
    # A map server that sends only the first so many says so, in one of these ways.
    matched: Any = msgspec.field(name="numberMatched", default=None)
    exceeded: Any = msgspec.field(name="exceededTransferLimit", default=None)
    properties: Any = None

    @property
    def is_partial(self) -> bool:
        noted = isinstance(self.properties, dict) and self.properties.get("exceededTransferLimit")
        short = isinstance(self.matched, int) and self.matched > len(self.features)
        return bool(self.exceeded or noted or short)


def _collection(text: str, kind: str) -> _Collection:
    """A bare geometry says nothing of what belongs together, so each part stands alone."""
    if kind == "FeatureCollection":
        return msgspec.json.decode(text, type=_Collection)
    if kind == "Feature":
        return _Collection([msgspec.json.decode(text, type=_Feature)])
    whole = msgspec.json.decode(text, type=_Geometry)
    if whole.type == "MultiPolygon":
        parts = msgspec.json.decode(whole.coordinates, type=list[Raw])
        return _Collection([_Feature(_Geometry("Polygon", part)) for part in parts])
    return _Collection([_Feature(each) for each in whole.geometries or [whole]])


class GeoJson:
    def __init__(self, text: str, kind: str, name: str) -> None:
        self._name = name
        self.warnings: list[str] = []
        collection = _collection(text, kind)
        features = collection.features
        if collection.is_partial:
            self.warnings.append("The file says that its server sent only some of the features.")
        check_count(sum(_is_area(each.geometry) for each in features))
        numbered = enumerate(tracked(features, "Reading the shapes…", 50), 1)
        drawn = [_polygons(each, number) for number, each in numbered]
        shapes = [_mended(each) for each in tracked(drawn, "Checking the shapes…", 50)]
        if all(shape.is_empty for shape in shapes):
            raise MapError("This GeoJSON has no polygons. Each territory must be one.")
        shapes = _projected(shapes)
        areas = [index for index, shape in enumerate(shapes) if not shape.is_empty]
        if left_out := len(features) - len(areas):
            self.warnings.append(f"Left out {counted(left_out, 'feature')} with no area.")
        # A copy would lie under the first, where it could never be picked.
        kept = sorted({shapes[index].normalize().wkb: index for index in reversed(areas)}.values())
        if copies := len(areas) - len(kept):
            self.warnings.append(f"Left out {counted(copies, 'feature')} with another’s shape.")
        self._features = [features[index] for index in kept]
        self._ids = self._unique_ids()
        ids = zip(self._ids, kept, strict=True)
        if crossed := [id for id, index in ids if not shapely.is_valid(drawn[index]).all()]:
            self.warnings.append(f"Mended an outline that crosses itself: {some(crossed)}.")
        self._shapes = self._without_overlaps([shapes[index] for index in kept])
        self._declared = self._declared_neighbours()
        if moved := insets(self._shapes):
            for index, shape in moved.items():
                self._shapes[index] = _on_lattice(shape) or self._shapes[index]
            names = some([self._ids[index] for index in moved])
            self.warnings.append(
                f"Brought in from far away, so that the map fills a page: {names}."
            )
        self.has_gaps = len(self._declared) < len(kept)

    def table(self, tolerance: float = 0) -> MapTable:
        touching, declared = self._touching, self._declared
        near = self._within(tolerance) if tolerance and self.has_gaps else touching
        wanted = {(a, b) for a, b in near if a not in declared and b not in declared}
        wanted |= {(min(a, b), max(a, b)) for a in declared for b in declared[a] if a != b}
        return MapTable(
            VERSION,
            self._name,
            [BodyTable("land", self._name, self._territories, look="ocean")],
            added_borders=[(self._ids[a], self._ids[b]) for a, b in sorted(wanted - touching)],
            cut_borders=[(self._ids[a], self._ids[b]) for a, b in sorted(touching - wanted)],
        )

    @cached_property
    def _touching(self) -> set[Pair]:
        return self._within(0)

    def _within(self, tolerance: float) -> set[Pair]:
        return set(bordering(self._shapes, range(len(self._shapes)), tolerance))

    @cached_property
    def _territories(self) -> list[TerritoryTable]:
        territories = []
        for id, feature, shape in zip(self._ids, self._features, self._shapes, strict=True):
            wet = feature.get("type") in ("ocean", "lake")  # as Azgaar's generator has it
            territory = TerritoryTable(
                id,
                name="" if feature.name == id else feature.name,
                region=_word(feature.get("region")),
                terrain=_word(feature.get("terrain")).lower() or ("water" if wet else ""),
            )
            territories.append(with_shape(territory, shape))
        return territories

    def _unique_ids(self) -> list[str]:
        """A name makes a better label than a number."""
        wanted = [
            (each.name or each.key or str(number))[:MAX_ID].strip()
            for number, each in enumerate(self._features, 1)
        ]
        taken, ids = set(wanted), []
        copies: dict[str, int] = {}
        for word in wanted:
            id = word
            while word in copies and id in taken:
                copies[word] += 1
                id = f"{word[: MAX_ID - 9]} ({copies[word]})"
            copies.setdefault(word, 1)
            taken.add(id)
            ids.append(id)
        if repeated := [word for word, count in copies.items() if count > 1]:
            self.warnings.append(f"Numbered the territories that share a name: {some(repeated)}.")
        return ids

    def _without_overlaps(self, shapes: list[Shape]) -> list[Shape]:
        """Ground that two claim goes to the smaller, or one inside another could not be picked."""
        every = np.array(shapes, dtype=object)
        areas = shapely.area(every)
        large, small = near_pairs(shapes, range(len(shapes)), 0).T
        rank = areas.argsort(kind="stable").argsort()  # so that equals, too, have an order
        large, small = (side[rank[large] > rank[small]] for side in (large, small))
        inside = ~shapely.touches(every[large], every[small])
        trimmed = []
        for a, b in zip(large[inside].tolist(), small[inside].tolist(), strict=True):
            rest = _on_lattice(shapely.difference(shapes[a], every[b]))
            if not rest.is_empty and shapes[a].area - rest.area > areas[b] / 100:
                shapes[a] = rest
                trimmed.append(self._ids[a])
        if trimmed:
            names = some(list(dict.fromkeys(trimmed)))
            self.warnings.append(f"Trimmed where a smaller territory overlaps: {names}.")
        return shapes

    def _declared_neighbours(self) -> dict[int, list[int]]:
        by_key, by_name = defaultdict(list), defaultdict(list)
        for index, feature in enumerate(self._features):
            by_key[feature.key.casefold()].append(index)
            by_name[feature.name.casefold()].append(index)
        shapes, declared, unknown = self._shapes, {}, []
        for index, feature in enumerate(self._features):
            listed = feature.get("neighbors", "neighbours")
            if isinstance(listed, str | int):  # a GIS keeps a list as text
                listed = [word.strip("[]{}\"' ") for word in re.split("[,;|]", str(listed))]
            if isinstance(listed, list):
                named = {
                    word: by_key.get(word.casefold()) or by_name.get(word.casefold())
                    for word in filter(None, map(_word, listed))
                }
                unknown += [
                    f"“{word}” (of {self._ids[index]})" for word in named if not named[word]
                ]
                # Of several with one id, the nearest is meant.
                declared[index] = [
                    min(each, key=lambda other: shapes[index].distance(shapes[other]))
                    if len(each) > 1
                    else each[0]
                    for each in named.values()
                    if each
                ]
        if declared and not any(declared.values()):
            self.warnings.append("The lists of neighbors name no territory, so they were ignored.")
            return {}
        if unknown:
            self.warnings.append(
                f"No border for neighbors that name no territory: {some(unknown)}."
            )
        return declared


def _word(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = undirected(str(value)) if isinstance(value, str | int | float) else ""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())[:MAX_WORDS]


def _is_area(geometry: _Geometry | None) -> bool:
    return geometry is not None and geometry.type.endswith(("Polygon", "Collection"))


def _polygons(feature: _Feature, number: int) -> list[Polygon]:
    try:
        return [part for rings in _parts(feature.geometry) if (part := _polygon(rings))]
    except (ValueError, shapely.errors.GEOSException):
        raise MapError(
            f"Feature {number} of this GeoJSON has corners that are not pairs of numbers."
        ) from None


def _mended(drawn: Sequence[Polygon]) -> Shape:
    valid = shapely.get_parts(shapely.make_valid(np.array(drawn, dtype=object)))
    parts = [part for each in valid for part in polygons(each)]
    return parts[0] if len(parts) == 1 else MultiPolygon(polygons(shapely.union_all(parts)))


def _parts(geometry: _Geometry | None) -> Iterator[Rings]:
    if geometry is None:
        return
    if geometry.type == "Polygon":
        yield msgspec.json.decode(geometry.coordinates, type=Rings, strict=False)
    elif geometry.type == "MultiPolygon":
        yield from msgspec.json.decode(geometry.coordinates, type=list[Rings], strict=False)
    for each in geometry.geometries:
        yield from _parts(each)


def _polygon(rings: Rings) -> Polygon | None:
    flat = [[(x, y) for x, y, *_ in ring] for ring in rings]
    if not flat or len(set(flat[0])) < 3:
        return None
    if not all(abs(number) < 1e12 for ring in flat for corner in ring for number in corner):
        raise ValueError
    return Polygon(flat[0], [hole for hole in flat[1:] if len(set(hole)) >= 3])


def _projected(shapes: Sequence[Shape]) -> list[Shape]:
    """North up, at about the scale of hexes, and with longitude narrowed as it is on a globe."""
    every = np.array(shapes, dtype=object)
    west, south, east, north = shapely.total_bounds(every).tolist()
    squeeze = 1.0
    if max(-south, north) <= 90 and max(-west, east) <= 360:
        squeeze = _squeeze(every, (south + north) / 2)
        # Land on both sides of the date line, and none near Greenwich, belongs together.
        sides = shapely.get_coordinates(every)[:, 0]
        if west < -170 and east > 170 and np.abs(sides).min() > 15:
            every = shapely.transform(every, lambda xy: np.column_stack((xy[:, 0] % 360, xy[:, 1])))
            every = shapely.make_valid(every)
            west, _, east, _ = shapely.total_bounds(every).tolist()
    width = usual_width([shape for shape in every if not shape.is_empty]) * math.sqrt(squeeze)
    scale = _USUAL_WIDTH / max(width, max(east - west, north - south) / 1e5, 1e-12)
    moved = shapely.transform(every, lambda xy: (xy - (west, north)) * (scale * squeeze, -scale))
    projected = [_on_lattice(shape) for shape in tracked(moved, "Fitting the shapes…", 50)]
    if all(shape.is_empty for shape in projected):
        raise MapError("The polygons of this GeoJSON are too small, for how far apart they lie.")
    return projected


def _squeeze(shapes: np.ndarray, latitude: float) -> float:
    """How much to narrow x. Small numbers may be degrees or a plane, and a file does not say.

    Degrees stretch every shape from east to west, and a survey is never all in whole ones.
    """
    corners, ring = shapely.get_coordinates(
        shapely.get_rings(shapely.get_parts(shapes)), return_index=True
    )
    edges = np.diff(corners, axis=0)[ring[1:] == ring[:-1]]
    # Equal for squares and hexes, however they are turned.
    across, down = (edges**2 / np.hypot(*edges.T).clip(1e-12)[:, None]).sum(axis=0)
    on_a_globe = max(0.2, math.cos(math.radians(latitude)))
    stretched = across * on_a_globe**0.75 > down  # by over half of what degrees would do
    return on_a_globe if stretched and (corners % 1).any() else 1.0


def _on_lattice(shape: shapely.Geometry) -> Shape:
    """With few decimals, for a short file, and still valid."""
    valid = shapely.get_parts(shapely.make_valid(shape))
    area = MultiPolygon([part for each in valid for part in polygons(each)])
    return MultiPolygon(polygons(shapely.set_precision(area, 10**-_DECIMALS)))
