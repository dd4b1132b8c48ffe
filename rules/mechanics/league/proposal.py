"""Who should play whom. A player who is at no table has the bye."""

from collections.abc import Callable, Sequence
from itertools import combinations, product
from random import Random
from typing import Final

from forlorn.campaign.view import View
from forlorn.rules.mechanics.league.history import byes_of, games_of, meetings
from forlorn.rules.mechanics.league.standings import points_of
from forlorn.rules.mechanics.league.swapping import Tables, settled, unstuck
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.turns.calendar import ranking

_BYE: Final = ""
_OUTWEIGHS: Final = 10**9  # each concern outweighs the next, summed over all of a round's games
_ANY_REMATCH: Final = 100


def propose(view: View, players: Sequence[str], seats: range, *, swiss: bool) -> Tables:
    """`seats` are the sizes that a table may have."""
    if len(players) < seats[0]:
        return []
    if seats[-1] > 2:
        return _tables(view, players, seats, swiss)
    if swiss:
        order = _best_first(view, players)
        return _pairs(order, _swiss(view, order))
    return _pairs(players, _round_robin(view))


def _best_first(view: View, players: Sequence[str]) -> list[str]:
    return [player for player in ranking(view) if player in players]


def _pairs(players: Sequence[str], concerns: Callable[[str, str], Sequence[int]]) -> Tables:
    """The matching with the least of the first concern, and then of the next."""
    import networkx as nx  # only now, or every launch would wait for it

    entrants = _evened(players)
    graph: nx.Graph[int] = nx.Graph()
    for a, b in combinations(range(len(entrants)), 2):
        lightest_first = enumerate(reversed(concerns(entrants[a], entrants[b])))
        graph.add_edge(a, b, weight=sum(each * _OUTWEIGHS**rank for rank, each in lightest_first))
    matched = sorted(sorted(pair) for pair in nx.min_weight_matching(graph))
    return [[entrants[a], entrants[b]] for a, b in matched if entrants[b] != _BYE]


def _evened(players: Sequence[str]) -> list[str]:
    return [*players, *[_BYE] * (len(players) % 2)]


def _repeats(view: View, first: str, second: str) -> tuple[int, int, int]:
    """Another bye is worst, then another meeting, and most of all one straight after the last."""
    return (
        len(byes_of(view, first)) if second == _BYE else 0,
        len(meetings(view, first).get(second, ())),
        any(second in game.outcomes for game in games_of(view, first)[-1:]),
    )


def _round_robin(view: View) -> Callable[[str, str], Sequence[int]]:
    """The circle method. Pairing one round at a time, with no plan, can force an early repeat."""
    *circle, hub = _evened(remaining(view))
    shift = -view.turn % len(circle)
    ring = [hub, *circle[shift:], *circle[:shift]]
    planned = [{ring[n], ring[(1 - n) % len(ring)]} for n in range(1, len(ring) // 2 + 1)]
    return lambda first, second: (*_repeats(view, first, second), {first, second} not in planned)


def _swiss(view: View, order: Sequence[str]) -> Callable[[str, str], Sequence[int]]:
    totals = sorted({points_of(view, player) for player in order})
    group = {player: totals.index(points_of(view, player)) for player in order}
    resting = _next_to_rest(view, order)

    def concerns(first: str, second: str) -> Sequence[int]:
        if second == _BYE:
            return *_repeats(view, first, second), resting.index(first), 0, 0
        # A gap counts for more the wider it is, and the nearer the top: the leaders should meet.
        gap = (group[first] - group[second]) * (group[first] + 1)
        places = order.index(first) - order.index(second)
        return *_repeats(view, first, second), 0, gap**2, places**2

    return concerns


def _next_to_rest(view: View, order: Sequence[str]) -> list[str]:
    """From the end. A newcomer is last in the table, but should have a game before a bye."""
    last_first = order[::-1]
    return sorted(last_first, key=lambda p: (len(byes_of(view, p)), not games_of(view, p)))


def _tables(view: View, players: Sequence[str], seats: range, swiss: bool) -> Tables:
    """As few as will do. A matching joins only two, so these are found by swapping."""
    seated = _best_first(view, players) if swiss else list(players)
    number = -(-len(seated) // seats[-1])
    if len(seated) < number * seats[0]:
        number -= 1
        for player in _next_to_rest(view, seated)[: len(seated) - number * seats[-1]]:
            seated.remove(player)
    tables = [seated[first::number] for first in range(number)]
    if swiss:
        queue = iter(seated)
        tables = [[next(queue) for _ in table] for table in tables]

    pairs = list(product(seated, seated))
    met = {(a, b): len(meetings(view, a).get(b, ())) for a, b in pairs}
    # Strangers come first. Then it is squared, since a third meeting is worse than two second ones.
    stale = {pair: _ANY_REMATCH * bool(times) + times**2 for pair, times in met.items()}
    gaps = {(a, b): swiss * (seated.index(a) - seated.index(b)) ** 2 for a, b in pairs}
    costs = {pair: stale[pair] * _OUTWEIGHS + gaps[pair] for pair in pairs}
    return settled(unstuck(settled(tables, costs), stale, Random(view.turn)), costs)
