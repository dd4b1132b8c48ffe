"""A map: territories with shapes, grouped into bodies and joined by borders."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Literal

import numpy as np
import shapely
from msgspec import Struct
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

if TYPE_CHECKING:
    import networkx as nx

Point = tuple[float, float]
Cell = tuple[int, int]  # column, row
Bounds = tuple[float, float, float, float]  # left, top, right, bottom: y grows downwards
Borders = Iterable[tuple[str, str]]
BodyKind = Literal["planet", "moon", "asteroids", "flat"]
Look = Literal["ocean", "rock", "desert", "jungle", "ice", "city", "space"]
Theme = Literal["space", "fantasy", "city"]

_NUMBER = re.compile(r"([0-9]+)")
_SEARCHED = 100_000  # territories, in all the searches that a map remembers


class Territory(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    name: str = ""
    body: str
    region: str = ""
    terrain: str = ""
    shape: Polygon | MultiPolygon
    centre: Point  # always inside the shape
    features: tuple[str, ...] = ()
    yields: int = 1
    start: bool = False
    cell: Cell | None = None  # its place on its body's grid, if it is a hex


class Body(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    kind: BodyKind = "flat"
    epithet: str = ""
    look: Look = "rock"
    rules: str = ""  # the id of its battlefield rules


class Picture(Struct, frozen=True, kw_only=True):
    """A drawing or a photograph that lies under the territories."""

    data: bytes  # a whole PNG or JPEG file
    centre: Point
    size: Point  # its width and height on the map
    turn: float = 0  # in degrees, clockwise about its centre

    @property
    def format(self) -> str:
        """Empty for any other kind of file: an SVG, say, could call on the reader's files."""
        marks = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpeg"}
        return next((name for mark, name in marks.items() if self.data.startswith(mark)), "")


def natural_order(territory: str) -> tuple[str | int, ...]:
    """A sort key that puts F2 before F10."""
    letters = territory.rstrip("0123456789")
    if letters.isalpha() and letters != territory:  # as most are, and a large map sorts thousands
        return letters, int(territory[len(letters) :]), ""
    parts = _NUMBER.split(territory)
    parts[1::2] = map(int, parts[1::2])
    return tuple(parts)


def usual_theme(bodies: Iterable[Body]) -> Theme:
    """For a map that states none."""
    kinds = {(body.kind, body.look) for body in bodies}
    if any(kind != "flat" or look == "space" for kind, look in kinds):
        return "space"
    return "city" if kinds == {("flat", "city")} else "fantasy"


class Map:
    """Never changes once made, so everything may share one."""

    def __init__(
        self,
        name: str,
        bodies: Iterable[Body],
        territories: Iterable[Territory],
        borders: Borders | Callable[[], Borders],  # a function waits until they are wanted
        *,
        theme: Theme | None = None,
        storm: str = "",
        picture: Picture | None = None,
        crossings: Borders = (),
        walls: Borders = (),
        table: Struct | None = None,
        write: Callable[[], str] = str,
    ) -> None:
        self.name = name
        self.storm = storm  # the name of the storm on the western edge, if there is one
        self.picture = picture
        self.crossings = tuple(crossings)  # the borders that were added across a gap
        self.walls = tuple(walls)  # the pairs that touch, but whose border was cut
        self.table = table  # the `MapTable` that it was built from
        self._write = write
        self.bodies = {body.id: body for body in bodies}
        self.theme = theme or usual_theme(self.bodies.values())
        members: dict[str, dict[str, Territory]] = {body: {} for body in self.bodies}
        for territory in territories:
            members[territory.body][territory.id] = territory
        self._on_body = {body: tuple(sorted(on, key=natural_order)) for body, on in members.items()}
        self.territories = {
            id: members[body][id] for body, ids in self._on_body.items() for id in ids
        }
        self._ids = tuple(self.territories)
        self._borders = borders if callable(borders) else tuple(borders).__iter__
        # Sorted when first asked for, which on a large map most never are.
        self.neighbours = cache(self._neighbours)
        self._searched = lru_cache(max(16, _SEARCHED // (len(self._ids) or 1)))(self._search)

    def called(self, territory: str) -> str:
        """In a sentence: "Vharn", or its id if it has no name."""
        place = self.territories.get(territory)
        return (place and place.name) or territory

    def labelled(self, territory: str) -> str:
        """Where someone has to find it or type it: "Vharn (F15)"."""
        name = self.called(territory)
        return name if territory in (name, *name.split()) else f"{name} ({territory})"

    def on_body(self, body: str) -> tuple[str, ...]:
        return self._on_body[body]

    def steps(
        self, source: str, *, within: Iterable[str] | None = None, limit: int | None = None
    ) -> Mapping[str, int]:
        """How many steps away each reachable territory is, nearest first.

        Only territories `within` may be entered. The source itself is always there, at 0.
        """
        return self._searched(source, _frozen(within), limit)[1]

    def path(
        self, source: str, target: str, *, within: Iterable[str] | None = None
    ) -> tuple[str, ...] | None:
        """A shortest way, with both ends, and always the same one. None if there is no way."""
        came_from, way = self._searched(source, _frozen(within), None)[0], [target]
        while way[-1] in came_from:
            way.append(came_from[way[-1]])
        return tuple(reversed(way)) if way[-1] == source else None

    def distance(self, a: str, b: str) -> float:
        """The straight line between two centres, in map units."""
        return math.dist(self.territories[a].centre, self.territories[b].centre)

    def at(self, x: float, y: float) -> str | None:
        """The territory at a point. On a border it is the first in order."""
        hits = self._tree.query(shapely.Point(x, y), predicate="intersects")
        return self._ids[int(hits.min())] if len(hits) else None

    def near(self, bounds: Bounds) -> list[str]:
        """The territories whose bounding boxes meet a rectangle, in order."""
        if self._ids and shapely.box(*bounds).covers(shapely.box(*self.bounds)):
            return list(self._ids)  # a picture of a whole large map need not wait for the tree
        return [
            self._ids[index] for index in sorted(self._tree.query(shapely.box(*bounds)).tolist())
        ]

    def outline(self, territories: Iterable[str]) -> BaseGeometry:
        """The territories' shapes, merged."""
        chosen = [self.territories[each] for each in dict.fromkeys(territories)]
        shapes = _shapes(chosen)
        # Hexes of one grid fit exactly, which allows a much quicker merge.
        if len({each.body for each in chosen}) == 1 and None not in [each.cell for each in chosen]:
            return shapely.coverage_union_all(shapes)
        return shapely.union_all(shapes)

    @cached_property
    def source(self) -> str:
        """The text of its map file."""
        return self._write()

    @cached_property
    def graph(self) -> "nx.Graph[str]":
        """Neighbours are in map order, which decides between equal paths."""
        import networkx as nx  # only now: it would add a fifth of a second to every launch

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.territories)
        graph.add_edges_from((a, b) for a in self._ids for b in self._neighbours(a))
        nx.freeze(graph)
        return graph

    @cached_property
    def bounds(self) -> Bounds:
        left, top, right, bottom = shapely.total_bounds(_shapes(self.territories.values())).tolist()
        return left, top, right, bottom

    @cached_property
    def rim(self) -> frozenset[str]:
        """The territories on a coast or on the edge of the map."""
        shore = self.outline(self.territories).boundary
        return frozenset(self._ids[index] for index in self._tree.query(shore, "intersects"))

    @cached_property
    def landmasses(self) -> list[tuple[str, ...]]:
        """The groups of territories that borders join, the largest first."""
        import networkx as nx

        groups = nx.connected_components(self.graph)
        return sorted(map(self._in_order, groups), key=len, reverse=True)

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(_shapes(self.territories.values()))

    @cached_property
    def _rank(self) -> dict[str, int]:
        return {territory: index for index, territory in enumerate(self._ids)}

    @cached_property
    def _beside(self) -> dict[str, list[str]]:
        """Not from `graph`, so that a campaign which needs no search never waits for networkx."""
        beside: dict[str, list[str]] = {territory: [] for territory in self._ids}
        for a, b in self._borders():
            beside[a].append(b)
            beside[b].append(a)
        return beside

    def _neighbours(self, territory: str) -> tuple[str, ...]:
        return self._in_order(set(self._beside[territory]))

    def _in_order(self, territories: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(territories, key=self._rank.__getitem__))

    def _search(
        self, source: str, within: frozenset[str] | None, limit: int | None
    ) -> tuple[dict[str, str], dict[str, int]]:
        """For each territory in reach, nearest first: where it is reached from, and how far."""
        import networkx as nx

        def onward(territory: str) -> Iterator[str]:  # much quicker than a view of the graph
            beside = self.neighbours(territory)
            return iter(beside) if within is None else filter(within.__contains__, beside)

        edges = nx.generic_bfs_edges(self.graph, source, neighbors=onward, depth_limit=limit)
        came_from, steps = {}, {source: 0}
        for previous, territory in edges:
            came_from[territory], steps[territory] = previous, steps[previous] + 1
        return came_from, steps


def _shapes(territories: Iterable[Territory]) -> np.ndarray:
    """shapely takes ten times as long to make a list into an array."""
    return np.fromiter((territory.shape for territory in territories), object)


def _frozen(territories: Iterable[str] | None) -> frozenset[str] | None:
    return None if territories is None else frozenset(territories)


NO_MAP = Map("", [], [], [])  # for a rule set that is played without one
