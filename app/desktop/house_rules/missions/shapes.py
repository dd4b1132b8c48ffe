"""What can be done to the things on a diagram. Each function gives a new diagram."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import cos, dist, pi, sin
from string import ascii_uppercase
from typing import Any, Final, NamedTuple

from msgspec.structs import replace
from shapely import LineString, Point, Polygon

from forlorn.rules.mechanics.display.diagram import Area, Diagram, Marker, Spot

# By a diagram's field, from the one that is drawn on top.
KINDS: Final = {"markers": "Marker", "arrows": "Arrow", "sections": "Section", "zones": "Zone"}
AREAS: Final = ("zones", "sections")


class Thing(NamedTuple):
    kind: str
    place: int

    def on(self, diagram: Diagram) -> Any:
        return getattr(diagram, self.kind)[self.place]


def things(diagram: Diagram) -> list[Thing]:
    return [Thing(kind, n) for kind in KINDS for n in range(len(getattr(diagram, kind)))]


def name_of(diagram: Diagram, thing: Thing) -> str:
    letters = getattr(thing.on(diagram), "label", "")
    if thing.kind in AREAS and letters:
        return f"{KINDS[thing.kind]} {letters}"
    return f"{KINDS[thing.kind]} {thing.place + 1}" + f" ({letters})" * bool(letters)


def spots_of(diagram: Diagram, thing: Thing) -> tuple[Spot, ...]:
    it = thing.on(diagram)
    return (it.at,) if isinstance(it, Marker) else it.corners if isinstance(it, Area) else tuple(it)


def put(diagram: Diagram, thing: Thing, *new: Any) -> Diagram:
    """With nothing `new`, the thing is removed. Past the last of its kind, it is added."""
    items = getattr(diagram, thing.kind)
    return replace(
        diagram, **{thing.kind: (*items[: thing.place], *new, *items[thing.place + 1 :])}
    )


def placed(diagram: Diagram, thing: Thing, spots: Sequence[Spot]) -> Diagram:
    it = thing.on(diagram)
    if isinstance(it, Marker):
        return put(diagram, thing, replace(it, at=spots[0]))
    spots = tuple(spots)
    return put(diagram, thing, replace(it, corners=spots) if isinstance(it, Area) else spots)


def added(diagram: Diagram, kind: str, spots: Sequence[Spot]) -> tuple[Diagram, Thing]:
    thing, new = Thing(kind, len(getattr(diagram, kind))), tuple(spots)
    if kind not in AREAS:
        return put(diagram, thing, Marker(new[0]) if kind == "markers" else new), thing
    taken = {each.label for each in getattr(diagram, kind)}
    labels = ascii_uppercase if kind == "zones" else map(str, range(1, 99))
    return put(diagram, thing, Area(next((x for x in labels if x not in taken), ""), new)), thing


def mirrored(diagram: Diagram, thing: Thing) -> tuple[Diagram, Thing]:
    """With a twin as far beyond the table's centre, which is what makes two sides even."""
    spots = [(diagram.length - x, diagram.width - y) for x, y in spots_of(diagram, thing)]
    diagram, twin = added(diagram, thing.kind, spots)
    if thing.kind == "markers":
        diagram = put(diagram, twin, replace(thing.on(diagram), at=spots[0]))
    return diagram, twin


def shifted(diagram: Diagram, thing: Thing, across: float, down: float) -> Diagram:
    """It stops at the table's edge."""
    spots = spots_of(diagram, thing)
    xs, ys = zip(*spots, strict=True)
    across = min(max(across, -min(xs)), diagram.length - max(xs))
    down = min(max(down, -min(ys)), diagram.width - max(ys))
    return placed(diagram, thing, [(x + across, y + down) for x, y in spots])


def box(first: Spot, second: Spot) -> tuple[Spot, ...]:
    (left, right), (top, bottom) = map(sorted, zip(first, second, strict=True))
    return (left, top), (right, top), (right, bottom), (left, bottom)


def is_box(spots: Sequence[Spot]) -> bool:
    return len(spots) == 4 and set(spots) == set(box(spots[0], spots[2]))


def pulled(diagram: Diagram, thing: Thing, corner: int, to: Spot, *, freely: bool) -> Diagram:
    """A rectangle stays one, unless its corner is pulled `freely`."""
    spots = list(spots_of(diagram, thing))
    if is_box(spots) and not freely:
        return placed(diagram, thing, box(spots[corner - 2], to))
    spots[corner] = to
    return placed(diagram, thing, spots)


def with_corner(diagram: Diagram, thing: Thing, near: Spot | None = None) -> Diagram:
    """On the edge that is nearest, or else in the middle of the longest."""
    spots = list(spots_of(diagram, thing))
    edges = list(pairwise([*spots, spots[0]]))
    if near:
        point = Point(near)
        edge = min(edges, key=lambda ends: LineString(ends).distance(point))
    else:
        (x1, y1), (x2, y2) = edge = max(edges, key=lambda ends: dist(*ends))
        near = snapped(diagram, ((x1 + x2) / 2, (y1 + y2) / 2), 0.5)
    spots.insert(edges.index(edge) + 1, near)
    return placed(diagram, thing, spots)


def snapped(diagram: Diagram, spot: Spot, step: float) -> Spot:
    x, y = (round(each / step) * step for each in spot)
    return min(max(x, 0), diagram.length), min(max(y, 0), diagram.width)


def resized(diagram: Diagram, length: int, width: int) -> Diagram:
    diagram = diagram.stretched(length, width)
    for thing in things(diagram):
        spots = [snapped(diagram, each, 0.5) for each in spots_of(diagram, thing)]
        diagram = placed(diagram, thing, spots)
    return diagram


def under(diagram: Diagram, spot: Spot, reach: float) -> Iterator[Thing]:
    """From the top. A section is only its outline, so the zones beneath it can be reached."""
    for thing in things(diagram):
        spots = spots_of(diagram, thing)
        shape = Point(spots[0]) if len(spots) == 1 else LineString([*spots, spots[0]])
        if (Polygon(spots) if thing.kind == "zones" else shape).distance(Point(spot)) <= reach:
            yield thing


def first_diagram(sides: int) -> Diagram:
    """Something to begin from: every zone is as far from the one marker."""
    table = Diagram(72, 48, (), markers=(Marker((36, 24)),), key="Dots are objective markers.")
    zones = [box((0, 0), (72, 12)), box((0, 36), (72, 48))]
    if sides > 2:
        turns = (2 * pi * n / sides for n in range(sides))
        middles = (snapped(table, (36 + 18 * sin(a), 24 - 18 * cos(a)), 0.5) for a in turns)
        zones = [box((x - 6, y - 6), (x + 6, y + 6)) for x, y in middles]
    for zone in zones:
        table, _ = added(table, "zones", zone)
    return table
