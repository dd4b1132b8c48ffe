"""Where the Spire, the two holders and the players begin, on any map."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final

from msgspec import Struct

from forlorn.campaign.ruleset import MapNeeds
from forlorn.map.model import Map
from forlorn.map.words import some
from forlorn.rules.mechanics.territory.features import FEATURE_RULES

SPIRE, HOLDER = "spire", "artefact_holder"  # features, with which a map may place them
HOLDERS: Final = 2
_RING: Final = 2


class Layout(Struct, frozen=True):
    spire: str
    holders: tuple[str, ...]
    starts: tuple[str, ...]  # by seat, clockwise


def no_room(map: Map, players: int) -> Iterator[str]:
    spires, holders, land = _marked(map, SPIRE), _marked(map, HOLDER), _land(map)
    needed = players + HOLDERS + 1
    if len(spires) > 1:
        yield f"There is one Spire, and this map marks {len(spires)}. Keep “{SPIRE}” on just one."
    if len(holders) not in (0, HOLDERS) or set(holders) & set(spires) or set(holders) - set(land):
        yield (
            f"Mark “{HOLDER}” on two territories that can be reached from the Spire, "
            "or on none to have them chosen for you."
        )
    if len(land) < needed:
        yield (
            f"{players} players, two holders and the Spire need {needed} connected territories, "
            f"and this map has {len(land)}. Choose a larger map, or fewer players."
        )


def left_off(map: Map) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The features of other rule sets mean nothing here."""
    kinds = FEATURE_RULES.shipped().features
    known = {SPIRE, HOLDER, *(id for id, each in kinds.items() if not each.book)}
    if ids := [id for id, each in map.territories.items() if set(each.features) - known]:
        why = (
            f"Detachments has no rules for the features on {some(ids)}, so the campaign "
            "leaves them off. The map file keeps them, and the Forlorn rules use them."
        )
        yield why, tuple(ids)


MAP_NEEDS: Final = MapNeeds(
    words=f"needs one landmass, with a territory for each player and {HOLDERS + 1} more. "
    "It uses any start positions, Spire and artefact holders.",
    checks=(no_room,),
    starts=True,
    landmarks=((SPIRE, "Spire", "eiffel-tower"), (HOLDER, "Artefact holder", "necklace")),
    omits=left_off,
)


@lru_cache(maxsize=8)
def lay_out(map: Map, players: int) -> Layout:
    land, holders = _land(map), _marked(map, HOLDER)
    [spire] = _marked(map, SPIRE) or [_heart(map, [each for each in land if each not in holders])]
    around = sorted(set(land) - {spire}, key=lambda each: (_bearing(map, spire, each), each))
    holders = holders or _opposite(map, spire, around)
    free = [each for each in around if each not in holders]
    marked = [each for each in free if map.territories[each].start]
    rim = [each for each in free if each in map.rim]
    ring = next(each for each in (marked, rim, free) if len(each) >= players)
    return Layout(spire, tuple(holders), _spaced(map, ring, players, holders))


def _marked(map: Map, feature: str) -> list[str]:
    return [id for id, territory in map.territories.items() if feature in territory.features]


def _land(map: Map) -> list[str]:
    """The landmass that is played on: the Spire's, or else the largest."""
    spires = _marked(map, SPIRE)[:1]
    masses = [set(each) for each in map.landmasses]
    mass = max(masses, key=lambda each: (each.issuperset(spires), len(each)), default=set())
    return [each for each in map.territories if each in mass]


def _heart(map: Map, land: Sequence[str]) -> str:
    xs, ys = zip(*(map.territories[each].centre for each in land), strict=True)
    middle = sum(xs) / len(land), sum(ys) / len(land)
    return min(land, key=lambda each: math.dist(map.territories[each].centre, middle))


def _bearing(map: Map, origin: str, territory: str) -> float:
    """In degrees, clockwise from the north."""
    (x0, y0), (x, y) = (map.territories[each].centre for each in (origin, territory))
    return round(math.degrees(math.atan2(x - x0, y0 - y)), 3) % 360


def _opposite(map: Map, spire: str, around: Sequence[str]) -> list[str]:
    """The two in the second ring that are furthest apart. A tiny map may have no such ring."""
    steps = map.steps(spire, limit=_RING)
    ring = [each for each in around if steps.get(each) == _RING]
    pairs = combinations(ring if ring[1:] else [each for each in around if each in steps], HOLDERS)
    return list(max(pairs, key=lambda pair: round(map.distance(*pair), 3)))


def _spaced(map: Map, ring: Sequence[str], players: int, holders: Sequence[str]) -> tuple[str, ...]:
    """Evenly round the ring, turned so that the ways to the holders are as equal as can be."""
    ways = [map.steps(holder) for holder in holders]
    gap = len(ring) / players

    def turned(by: float) -> tuple[str, ...]:
        return tuple(ring[math.floor(by + seat * gap) % len(ring)] for seat in range(players))

    def unfairness(starts: Sequence[str]) -> tuple[int, ...]:
        near, far = zip(*(sorted(way[start] for way in ways) for start in starts), strict=True)
        return max(near) - min(near), max(far) - min(far)

    # Half a gap from the north comes first: on a symmetric map, that makes four starts alike.
    offsets = ((gap + 1) / 2 + half / 2 for half in range(math.ceil(2 * gap)))
    return min((turned(by) for by in offsets), key=unfairness)
