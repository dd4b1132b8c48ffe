"""A diagram as lines, circles and letters, so that paper, window and phone draw the same."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise
from math import atan2, cos, sin
from typing import Final, Literal

from msgspec import Struct
from shapely import MultiLineString, MultiPoint, Point, Polygon
from shapely.affinity import scale as stretch
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from forlorn.rules.mechanics.display.diagram import Area, Diagram, Spot

ACROSS, DOWN = 27, 24  # margins, for the measurements
_TICK: Final = 3
_MARKER: Final = 6.5  # its radius
_LETTER: Final = 5.6  # the width of a measurement's digit


class Line(Struct, frozen=True):
    kind: Literal["table", "zone", "section", "guide", "ink"]
    points: tuple[Spot, ...]


class Circle(Struct, frozen=True):
    kind: Literal["ring", "marker"]
    at: Spot
    radius: float


class Letters(Struct, frozen=True):
    kind: Literal["name", "numeral", "initial", "inches"]
    at: Spot  # their middle
    text: str


class Figure(Struct, frozen=True):
    width: float
    height: float
    lines: tuple[Line, ...]
    circles: tuple[Circle, ...]
    letters: tuple[Letters, ...]


@lru_cache(maxsize=64)  # the companion draws its diagram again after every answer
def figure(diagram: Diagram, widest: float, tallest: float) -> Figure:
    """Zones are measured along the top and the left, and markers along the other two edges."""
    length, width = diagram.length, diagram.width
    scale = min((widest - 2 * ACROSS) / length, (tallest - 2 * DOWN) / width)

    def at(spot: Spot) -> Spot:
        return round(ACROSS + spot[0] * scale, 1), round(DOWN + spot[1] * scale, 1)

    def outline(corners: tuple[Spot, ...]) -> tuple[Spot, ...]:
        return tuple(map(at, (*corners, corners[0])))

    areas = (*diagram.zones, *diagram.sections)
    corners = [corner for area in areas for corner in area.corners]
    markers = [each.at for each in diagram.markers]
    inland = [(x, y) for x, y in corners if 0 < x < length and 0 < y < width]
    guides = [
        *(((x, 0), (x, y), (0, y)) for x, y in inland),
        *(((0, y), (x, y)) for x, y in corners if x == length and (0, y) not in corners),
        *(((x, 0), (x, y)) for x, y in corners if y == width and (x, 0) not in corners),
        *(((x, width), (x, y), (length, y)) for x, y in markers),
    ]
    lines = [
        *(Line("zone", outline(each.corners)) for each in diagram.zones),
        *(Line("guide", tuple(map(at, each))) for each in guides),
        *(Line("section", tuple(map(at, each))) for each in _borders(diagram.sections)),
        *(line for tail, head in diagram.arrows for line in _arrow(at(tail), at(head))),
        Line("table", outline(((0, 0), (length, 0), (length, width), (0, width)))),
    ]
    marks = MultiLineString(guides) | MultiPoint(markers).buffer(_MARKER / scale)
    letters = [
        *(Letters("name", at(_label_spot(z, marks, scale)), z.label) for z in diagram.zones),
        *(Letters("numeral", at(_label_spot(s, marks, scale)), s.label) for s in diagram.sections),
        *(Letters("initial", at(each.at), each.label) for each in diagram.markers),
    ]
    for spots, out in (corners, -1), (markers, 1):
        free = 0.0  # where the last measurement ended
        for inches in _within((x for x, _ in spots), length):
            x, y = at((inches, width * (out > 0)))
            half = len(_written(inches)) * _LETTER / 2
            crowded = x - half < free + 4  # then it goes in a second row
            free = free if crowded else x + half
            reach = _TICK + 10 * crowded
            lines.append(Line("ink", ((x, y), (x, y + out * reach))))
            letters.append(Letters("inches", (x, y + out * (reach + 6)), _written(inches)))
        free = 0
        for inches in _within((y for _, y in spots), width):
            x, y = at((length * (out > 0), inches))
            free = max(y, free + 9)
            lines.append(Line("ink", ((x, y), (x + out * _TICK, y))))
            letters.append(Letters("inches", (x + out * 15, free), _written(inches)))
    circles = (
        *(Circle("ring", at(each.at), each.ring * scale) for each in diagram.markers if each.ring),
        *(Circle("marker", at(each.at), _MARKER) for each in diagram.markers),
    )
    right, bottom = at((length, width))
    return Figure(right + ACROSS, bottom + DOWN, tuple(lines), circles, tuple(letters))


def _borders(sections: Iterable[Area]) -> list[tuple[Spot, ...]]:
    """Each edge once: the dashes of two would fill each other's gaps."""
    edges = (pairwise((*each.corners, each.corners[0])) for each in sections)
    return sorted({tuple(sorted(edge)) for edge in chain.from_iterable(edges)})


def _within(figures: Iterable[float], side: int) -> list[float]:
    return sorted({round(2 * each) / 2 for each in figures} - {0, side})


def _written(inches: float) -> str:
    return f"{int(inches)}{'½' * (inches % 1 > 0)}"


def _label_spot(area: Area, marks: BaseGeometry, scale: float) -> Spot:
    """As near to its middle as is clear of the marks, or the middle if nowhere is."""
    shape = Polygon(area.corners)
    across, down = (len(area.label) * 4.5 + 4) / scale, 8 / scale  # half the label, in inches
    # Squeezed until the label is round, so that a buffer is the room that it needs.
    squeezed = stretch(marks | shape.convex_hull.boundary, 1 / across, 1 / down, origin=(0, 0))
    middle = shape.convex_hull.centroid
    if shape.contains(middle) and squeezed.distance(Point(middle.x / across, middle.y / down)) > 1:
        return middle.x, middle.y
    free = shape.buffer(0) - stretch(squeezed.buffer(1, 2), across, down, origin=(0, 0))
    spot = middle if free.is_empty else nearest_points(free, middle)[0]
    return spot.x, spot.y


def _arrow(tail: Spot, head: Spot) -> Iterator[Line]:
    back = atan2(tail[1] - head[1], tail[0] - head[0])
    left, right = (
        (head[0] + 10 * cos(back + a), head[1] + 10 * sin(back + a)) for a in (0.5, -0.5)
    )
    yield from (Line("ink", (tail, head)), Line("ink", (left, head, right)))
