"""Better tables of three or more, by swapping two players at a time."""

from collections.abc import Iterator, Mapping
from itertools import combinations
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
    best, moved = tables, ("", "")
    for _ in range(_MOST_STEPS if tables[1:] else 0):
        costly = [player for pair in _pairs(tables) if costs[pair] for player in pair]
        if not costly:
            break
        player = generator.choice(costly)
        # Whoever has just moved stays, or the next swap would undo the last.
        swaps = [swap for swap in _swaps(tables, costs, player) if swap[1] not in moved]
        generator.shuffle(swaps)
        moved = player, min(swaps, key=lambda swap: swap[0])[1]
        tables = _swapped(tables, *moved)
        best = min(best, tables, key=lambda each: sum(costs[pair] for pair in _pairs(each)))
    return best


def _pairs(tables: Tables) -> Iterator[tuple[str, str]]:
    return (pair for table in tables for pair in combinations(table, 2))


def _swaps(tables: Tables, costs: Costs, player: str) -> Iterator[tuple[int, str]]:
    """Each player at another table, after what swapping with them would add to the cost."""
    [here] = (table for table in tables if player in table)
    for there in tables:
        for other in there if there is not here else ():
            mine = sum(costs[other, p] - costs[player, p] for p in here if p != player)
            theirs = sum(costs[player, p] - costs[other, p] for p in there if p != other)
            yield mine + theirs, other


def _swapped(tables: Tables, first: str, second: str) -> Tables:
    swap = {first: second, second: first}
    return [[swap.get(player, player) for player in table] for table in tables]
