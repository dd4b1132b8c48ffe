"""Better tables of three or more, by swapping two players at a time."""

from collections.abc import Iterator, Mapping
from itertools import chain, combinations
from math import comb
from random import Random
from typing import Final

Tables = list[list[str]]
Costs = Mapping[tuple[str, str], int]  # of seating two players together

_MOST_STEPS: Final = 300


def settled(tables: Tables, costs: Costs) -> Tables:
    """After swapping for as long as any swap lowers the cost."""
    improved = True
    while improved:
        improved = False
        for player in [player for table in tables for player in table]:
            change, other = min(_swaps(tables, costs, player), default=(0, ""))
            if change < 0:
                tables, improved = _swapped(tables, player, other), True
    return tables


def unstuck(tables: Tables, costs: Costs, generator: Random) -> Tables:
    """The cheapest that is met while moving players who cost something, even for the worse."""
    best, least, moved = tables, _cost(tables, costs), ("", "")
    floor = _floor(tables, costs)
    for _ in range(_MOST_STEPS if tables[1:] else 0):
        if least == floor:
            break
        costly = [player for pair in _pairs(tables) if costs[pair] for player in pair]
        player = generator.choice(costly)
        # Whoever has just moved stays, or the next swap would undo the last.
        swaps = [swap for swap in _swaps(tables, costs, player) if swap[1] not in moved]
        generator.shuffle(swaps)
        moved = player, min(swaps, key=lambda swap: swap[0])[1]
        tables = _swapped(tables, *moved)
        if (cost := _cost(tables, costs)) < least:
            best, least = tables, cost
    return best


def _floor(tables: Tables, costs: Costs) -> int:
    """No seating costs less. Two small tables have so few that each can be tried."""
    players, seats = list(chain(*tables)), len(tables[0])
    if len(tables) != 2 or comb(len(players), seats) > _MOST_STEPS:
        return 0
    firsts = map(list, combinations(players, seats))
    return min(_cost([first, [p for p in players if p not in first]], costs) for first in firsts)


def _cost(tables: Tables, costs: Costs) -> int:
    return sum(map(costs.__getitem__, _pairs(tables)))


def _pairs(tables: Tables) -> Iterator[tuple[str, str]]:
    return chain.from_iterable([combinations(table, 2) for table in tables])


def _swaps(tables: Tables, costs: Costs, player: str) -> Iterator[tuple[int, str]]:
    """Each player at another table, after what swapping with them would add to the cost."""
    [here] = (table for table in tables if player in table)
    for there in tables:
        for other in there if there is not here else ():
            change = 0
            for p in here:
                change += costs[other, p] - costs[player, p] if p != player else 0
            for p in there:
                change += costs[player, p] - costs[other, p] if p != other else 0
            yield change, other


def _swapped(tables: Tables, first: str, second: str) -> Tables:
    swap = {first: second, second: first}
    return [[swap.get(player, player) for player in table] for table in tables]
