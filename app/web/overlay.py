"""What a page draws over the picture of the ground: owners, pieces, lit hexes and arrows."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Final

import shapely
from flask import get_template_attribute, request
from markupsafe import Markup
from msgspec import Struct

from forlorn.app.painting.map_parts.counters import Tag, lay_out, words_from
from forlorn.app.web.visit import visit
from forlorn.map.model import Map
from forlorn.rules import reports
from forlorn.rules.mechanics.display.board import Banner, Board
from forlorn.rules.mechanics.display.stacks import stacks

_MARGIN: Final = 42  # round the territories in question. A hex is 60 across
_LEAST_SPAN: Final = 190
_MOST_SPOTS: Final = 200  # on a larger map, only those nearest the matter in hand have pieces


class Spot(Struct, frozen=True):
    """What stands in one territory."""

    transform: str
    owner: Banner | None
    icons: tuple[str, ...]  # its features, then its marks
    near: tuple[Tag, ...]  # each side's counter, as it is seen from close to
    far: tuple[Tag, ...]
    words_from: float  # pixels to the unit, between the two
    points: tuple[tuple[Banner, int], ...]
    battle: int  # its number, or 0


class Arrow(Struct, frozen=True):
    """A move; or, with only one territory, a place where something is to happen."""

    path: Sequence[str]
    label: str = ""
    faint: bool = False  # a fallback


class DrawnArrow(Struct, frozen=True):
    line: str
    badge: str  # its transform
    label: str
    faint: bool


class Overlay(Struct, frozen=True):
    frame: str  # the viewBox to start from
    unit: float  # for the width of lines
    holdings: Sequence[tuple[Banner, str]]
    spots: Markup
    lit: str
    undimmed: str  # what is lit, and where the piece stands
    selected: str
    arrows: Sequence[DrawnArrow]


def overlay(
    *,
    lit: Collection[str] = (),
    selected: str = "",
    arrows: Sequence[Arrow] = (),
    focus: Iterable[str] = (),
    board: Board | None = None,
) -> Overlay:
    """It opens on `focus`, or else on the whole map."""
    view, art = visit().view, visit().art
    map, board = view.map, board or reports.board(view)
    focus = [each for each in focus if each in map.territories]
    unit = art.sizes[focus[0] if focus else next(iter(art.sizes))]
    spots, link = _spots(map, board, [selected] if selected else focus), request.script_root
    held = defaultdict(set)
    for territory, owner in board.owners.items():
        held[owner].add(territory)
    return Overlay(
        frame=" ".join(f"{n:.6g}" for n in (_frame(map, focus, unit) if focus else art.scene)),
        unit=unit,
        holdings=[
            (board.banners[owner], _outline(map, frozenset(held[owner]), 1.4 * unit))
            for owner in sorted(held)
        ],
        spots=Markup().join(_svg(spot, link) for spot in spots),
        lit=_outline(map, frozenset(lit), 0),
        undimmed=_outline(map, frozenset([*lit, *focus] if lit else ()), 0),
        selected=_outline(map, frozenset([selected] if selected else ()), 2 * unit),
        arrows=[_drawn(map, arrow, unit) for arrow in arrows],
    )


def _frame(map: Map, focus: Sequence[str], unit: float) -> tuple[float, ...]:
    xs, ys = zip(*(map.territories[each].centre for each in focus), strict=True)
    width = max(max(xs) - min(xs) + 2 * _MARGIN * unit, _LEAST_SPAN * unit)
    height = max(ys) - min(ys) + 2 * _MARGIN * unit
    return (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2, width, height


@lru_cache(maxsize=512)
def _outline(map: Map, territories: frozenset[str], inset: float) -> str:
    """An SVG path round them, drawn in a little so that neighbours' borders both show."""
    if not territories:
        return ""
    shape = map.outline(sorted(territories)).buffer(-inset, join_style="mitre")
    rings = shapely.get_rings(shapely.get_parts(shape.simplify(inset / 4)))
    return "".join(f"M{_points(ring.coords[:-1])}Z" for ring in rings)


def _points(points: Iterable[Sequence[float]]) -> str:
    return " ".join(f"{x:.5g} {y:.5g}" for x, y in points)


def _spots(map: Map, board: Board, focus: Sequence[str]) -> list[Spot]:
    standing = stacks(board)
    battles = {clash.territory: clash.number for clash in board.clashes}
    places = sorted(
        {*board.owners, *board.features, *board.marks, *board.points, *standing, *battles}
    )
    if len(places) > _MOST_SPOTS:
        middle = focus[0] if focus else places[0]
        places.sort(key=lambda each: (each not in standing, map.distance(middle, each)))
    sizes = visit().art.sizes
    return [
        Spot(
            transform=_placed(map.territories[each].centre, sizes[each]),
            owner=board.banners.get(board.owners.get(each, "")),
            icons=tuple(
                s.icon for s in (*board.features.get(each, ()), *board.marks.get(each, ()))
            ),
            near=tuple(lay_out(there, near=True)),
            far=tuple(lay_out(there, near=False)),
            words_from=words_from(there) / sizes[each],
            points=tuple(
                (board.banners[side], n) for side, n in board.points.get(each, {}).items()
            ),
            battle=battles.get(each, 0),
        )
        for each in places[:_MOST_SPOTS]
        for there in [tuple(standing.get(each, ()))]
    ]


@lru_cache(maxsize=4096)  # writing them was half of a page, and an answer changes few
def _svg(spot: Spot, _link: str) -> Markup:
    """Kept for each link apart, since a crest's address holds the link."""
    svg: Markup = get_template_attribute("parts.html", "standing_in")(spot)
    return svg


def _placed(point: Sequence[float], size: float) -> str:
    return f"translate({_points([point])}) scale({size:.3g})"


def _drawn(map: Map, arrow: Arrow, unit: float) -> DrawnArrow:
    points = [map.territories[each].centre for each in arrow.path]
    if len(points) < 2 or points[-1] == points[-2] or points[0] == points[1]:
        x, y = points[-1]
        return DrawnArrow(
            "", _placed((x - 17 * unit, y - 9 * unit), unit), arrow.label, arrow.faint
        )
    start = _towards(points[0], points[1], 16 * unit)
    end = _towards(points[-1], points[-2], 19 * unit)
    line = f"M{_points([start, *points[1:-1], end])}"
    # Its number stands beside it, on the border, where it hides no counter.
    (x, y), (from_x, from_y) = _towards(points[0], points[1], 26 * unit), points[0]
    aside = math.copysign(12 * unit, x - from_x) / math.dist((x, y), points[0])
    badge = x + (y - from_y) * aside, y - (x - from_x) * aside
    return DrawnArrow(line, _placed(badge, unit), arrow.label, arrow.faint)


def _towards(a: Sequence[float], b: Sequence[float], distance: float) -> tuple[float, float]:
    share = min(distance / math.dist(a, b), 0.4)
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
