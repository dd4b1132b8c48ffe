"""Features and start positions, spread so that no part of a map has the best of it."""

import math
from collections import Counter
from collections.abc import Container, Sequence
from random import Random
from statistics import median
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.players import MAX_PLAYERS
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.building import build_map
from forlorn.map.files import MapError, read_map
from forlorn.map.model import Map
from forlorn.map.progress import report, tracked
from forlorn.map.schema import MapTable
from forlorn.rules.mechanics.territory.features import FEATURE_RULES

_THINNING: Final = 0.8  # a map twice as large has 2 ** 0.8 times the features
_ISLET: Final = 2  # territories besides its port, which then is not one of the usual number
_NEARBY: Final = 2  # steps
_CANDIDATES: Final = 600


def check_players(players: int) -> None:
    if not 2 <= players <= MAX_PLAYERS:
        raise MapError(f"A map is for 2 players up to the limit of {MAX_PLAYERS}, not {players}.")


def ports() -> dict[str, str]:
    """The name of each feature that lets its holder leave a landmass."""
    kinds = FEATURE_RULES.shipped().features
    return {id: each.name.lower() for id, each in kinds.items() if each.passage}


def furnished(table: MapTable, rules: RuleSet, players: int, random: Random) -> MapTable:
    """The map with the features that these rules like, and a start position for each player."""
    check_players(players)
    map = build_map(table)
    if rules.map_needs.model:
        features = spread_features(map, read_map(rules.map_needs.model), random)
    else:
        features = {id: each.features for id, each in map.territories.items() if each.features}
    starts = set(spread_starts(map, features, players, random))
    report()
    bodies = [
        replace(
            body,
            territories=[
                replace(each, features=features.get(each.id, ()), start=each.id in starts)
                for each in body.territories
            ],
        )
        for body in table.bodies
    ]
    return replace(table, bodies=bodies)


def spread_features(map: Map, model: Map, random: Random) -> dict[str, tuple[str, ...]]:
    """Every landmass has its share, and a way off it, and no kind is bunched in one place."""
    placed = _sets(map, model, random)
    wanted = _mix(model, len(map.territories))
    lands = [
        _in_a_walk(map, _dry(map, land, placed))
        for land in tracked(map.landmasses, "Spreading features…")
    ]
    lands = [land for land in lands if land]
    if port := next((kind for kind in ports() if kind in wanted), ""):
        for land in lands:
            placed[land.pop(random.randrange(len(land)))] = port
        wanted[port] -= sum(len(land) > _ISLET for land in lands)

    # Each kind is dealt at even intervals through the deck, and the deck likewise along the walk.
    deck = sorted(
        ((copy + offset) / count, kind)
        for kind, count in sorted(wanted.items())  # whatever order the model map has them in
        for offset in [random.random()]
        for copy in range(count)
    )
    walk = [territory for land in lands for territory in land]
    deck = deck[: len(walk)]
    for index, (_, kind) in enumerate(deck):
        stretch = walk[index * len(walk) // len(deck) : (index + 1) * len(walk) // len(deck)]
        few = random.sample(stretch, min(len(stretch), 4))
        placed[min(few, key=lambda each: _crowding(map, placed, each, kind))] = kind
    return {territory: (kind,) for territory, kind in placed.items()}


def spread_starts(
    map: Map, features: dict[str, tuple[str, ...]], players: int, random: Random
) -> list[str]:
    """Far apart, on plain ground, and each with much the same within reach."""
    large = [land for land in map.landmasses if len(land) >= min(6, len(map.landmasses[0]))]
    ground = [territory for land in large for territory in _dry(map, land, features)]
    if len(ground) < players:
        ground = list(map.territories)
    ground = random.sample(ground, min(len(ground), _CANDIDATES))
    worth = {territory: nearby_worth(map, features, territory) for territory in ground}
    usual = median(worth.values())
    ground.sort(key=lambda each: abs(worth[each] - usual))
    ground = ground[: max(3 * players, len(ground) // 3)]
    starts = ground[:1]
    while len(starts) < min(players, len(ground)):
        starts.append(max(ground, key=lambda each: min(map.distance(each, s) for s in starts)))
    return starts[:players]


def nearby_worth(map: Map, features: dict[str, tuple[str, ...]], territory: str) -> float:
    """The features within a short march, of which the nearer count for more."""
    reach = map.steps(territory, limit=_NEARBY)
    return sum(len(features.get(other, ())) / max(1, steps) for other, steps in reach.items())


def _mix(model: Map, territories: int) -> Counter[str]:
    kinds, scale = FEATURE_RULES.shipped().features, territories / len(model.territories)
    scale = min(scale, scale**_THINNING)
    counts = Counter(kind for each in model.territories.values() for kind in each.features)
    return Counter(
        {kind: round(count * scale) for kind, count in counts.items() if kinds[kind].size == 1}
    )


def _sets(map: Map, model: Map, random: Random) -> dict[str, str]:
    """The features that are made of several territories, each placed as the model has it."""
    placed: dict[str, str] = {}
    for kind, feature in FEATURE_RULES.shipped().features.items():
        parts = [each for each in model.territories.values() if kind in each.features]
        if feature.size == 1 or not parts:
            continue
        home = model.bodies[parts[0].body]
        if len(model.on_body(home.id)) == feature.size:  # it fills a body
            alike = (map.on_body(id) for id, body in map.bodies.items() if body.kind == home.kind)
            placed |= {each: kind for ids in alike if len(ids) == feature.size for each in ids}
        else:
            placed |= dict.fromkeys(_patch(map, feature.size, placed, random), kind)
    return placed


def _patch(map: Map, size: int, taken: Container[str], random: Random) -> list[str]:
    """Side by side on the smallest land that has room, to give players a reason to go there."""
    for land in reversed(map.landmasses):
        free = _dry(map, land, taken)
        if len(free) >= 4 * size:
            patch = list(map.steps(random.choice(free), within=free, limit=size))[:size]
            if len(patch) == size:
                return patch
    return []


def _dry(map: Map, land: Sequence[str], taken: Container[str]) -> list[str]:
    return [each for each in land if each not in taken and map.territories[each].terrain != "water"]


def _in_a_walk(map: Map, land: list[str]) -> list[str]:
    """An order in which any stretch is a compact patch: halve the longer way, again and again."""
    if len(land) <= 2:
        return land
    xs, ys = zip(*(map.territories[each].centre for each in land), strict=True)
    along = xs if max(xs) - min(xs) >= max(ys) - min(ys) else ys
    ordered = [each for _, each in sorted(zip(along, land, strict=True))]
    half = math.ceil(len(land) / 2)
    return _in_a_walk(map, ordered[:half]) + _in_a_walk(map, ordered[half:])


def _crowding(map: Map, placed: dict[str, str], territory: str, kind: str) -> tuple[int, int]:
    beside = [placed[other] for other in map.neighbours(territory) if other in placed]
    return beside.count(kind), len(beside)
