"""What is wrong with a map, in itself and for a rule set."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import shapely

from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import Map
from forlorn.map.words import counted, some
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.tools.map_checks.spreading import ports

_MOST = 8  # of one kind: a map with thousands of islands needs no line for each


@dataclass(frozen=True)
class Problem:
    text: str
    territories: tuple[str, ...] = ()  # where to look
    fatal: bool = False  # the rule set refuses to start


def lacks(map: Map, rules: RuleSet, players: int) -> list[str]:
    """Everything that stops a campaign from starting."""
    checks = rules.map_needs.checks
    return [fault for check in checks for fault in _few(list(check(map, players)))]


def seats(map: Map, rules: RuleSet) -> int:
    """The most players that the rule set can seat on the map. It is 0 if the map will not do."""
    counts = range(rules.fewest_players, rules.most_players + 1)
    fitting = bisect_left(counts, True, key=lambda players: bool(lacks(map, rules, players)))
    return counts[fitting - 1] if fitting else 0


def problems(map: Map, rules: RuleSet, players: int) -> list[Problem]:
    """Only those that matter under these rules, the fatal ones first."""
    found = [Problem(fault, fatal=True) for fault in lacks(map, rules, players)]
    if rules.map_needs.model:
        found += [*flaws(map), *_featureless(map)]
    else:
        found += [*_stranded(map, "Add a border."), *_collisions(map)]
    if rules.map_needs.starts:
        found += _starts(map, players)
    return found + [Problem(*omission) for omission in rules.map_needs.omits(map)]


def flaws(map: Map) -> list[Problem]:
    """What would spoil a campaign with features, without stopping it."""
    return [*_unreachable(map), *_broken_sets(map), *_collisions(map)]


def _few(faults: list[str]) -> list[str]:
    more = len(faults) - _MOST
    return [*faults[:_MOST], f"And {more:,} more like that."] if more > 1 else faults


def _stranded(map: Map, advice: str) -> Iterator[Problem]:
    if cut_off := tuple(territory for land in map.landmasses[1:] for territory in land):
        yield Problem(
            f"{some(cut_off)} cannot be reached from the rest of the map. {advice}", cut_off
        )


def _unreachable(map: Map) -> Iterator[Problem]:
    kinds = ports()
    port = " or ".join(kinds.values())
    exits = {id for id, each in map.territories.items() if kinds.keys() & each.features}
    if not exits or len(map.landmasses) == 1:
        yield from _stranded(map, f"Add a border, or {port}s.")
        return
    # A port sends its holder anywhere, but nobody marches off an island that has none.
    stuck = [
        territory
        for land in map.landmasses
        if exits.isdisjoint(land) and map.bodies[map.territories[land[0]].body].kind != "asteroids"
        for territory in land
    ]
    if stuck:
        yield Problem(
            f"{some(stuck)} can be reached only from space, and there is no way back. "
            f"Add a border, or a {port} there.",
            tuple(stuck),
        )


def _broken_sets(map: Map) -> Iterator[Problem]:
    kinds, parts = FEATURE_RULES.shipped().features, defaultdict(list)
    for territory in map.territories.values():
        for kind in territory.features:
            if kind in kinds and kinds[kind].size > 1:
                parts[kind].append(territory.id)
    for kind, found in parts.items():
        name, size = kinds[kind].name.lower(), kinds[kind].size
        if len(found) % size:
            what = f"Half a {name}" if size == 2 else f"Part of the {name}"
            yield Problem(
                f"{what}: it takes {size} territories, and the map has it on {some(found)}.",
                tuple(found),
            )
        elif size == 2:
            every = set(found)
            if apart := [each for each in found if every.isdisjoint(map.neighbours(each))]:
                yield Problem(f"The halves of a {name} do not touch: {some(apart)}.", tuple(apart))


def _featureless(map: Map) -> Iterator[Problem]:
    if not any(each.features for each in map.territories.values()):
        yield Problem("The map has no features to fight over. The editor’s Feature tool adds them.")


def _starts(map: Map, players: int) -> Iterator[Problem]:
    starts = tuple(id for id, each in map.territories.items() if each.start)
    usable = set(starts).intersection(*map.landmasses[:1])
    if starts and len(usable) < players:
        have = counted(len(usable), "start position")
        yield Problem(f"The main land has {have}, for {players} players, so none is used.", starts)


def _collisions(map: Map) -> Iterator[Problem]:
    if not 1 < len(map.bodies) <= 50:
        return
    shapes = {id: [map.territories[each].shape for each in map.on_body(id)] for id in map.bodies}
    trees = {id: shapely.STRtree(each) for id, each in shapes.items()}
    for a, b in combinations(map.bodies, 2):
        ours, theirs = trees[b].query(shapes[a], "intersects")
        deep = ~shapely.touches(trees[a].geometries[ours], trees[b].geometries[theirs])
        if covered := tuple(dict.fromkeys(map.on_body(a)[index] for index in ours[deep])):
            names = f"{map.bodies[a].name} and {map.bodies[b].name}"
            yield Problem(f"{names} overlap at {some(covered)}. Move one of them.", covered)


def needs(rules: RuleSet) -> str:
    return rules.map_needs.words and f"{rules.title} {rules.map_needs.words}"
