"""The ways that a piece may go: judging one, finding the best, and saying why there is none."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf

from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.pieces import Piece
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.territory.control import out_of_bounds
from forlorn.rules.mechanics.words import count

Node = tuple[str, int]  # a territory, and the steps that were tallied before it


class Walk:
    """A rule book overrides the first six methods. In words, a reason is "" if there is none."""

    tallies = 1  # a move ends before it has tallied so many steps
    no_way = "No way leads there."

    def __init__(self, view: View, piece: Piece, speed: int) -> None:
        self.view, self.player, self.origin, self.speed = view, piece.owner, piece.territory, speed
        self.closed = out_of_bounds(view, piece.owner)

    def barred(self, territory: str) -> str:
        """Why it cannot be entered from anywhere."""
        return self.closed.get(territory, "")

    def blocked(self, start: str, end: str) -> str:
        """Why this border cannot be crossed."""
        return ""

    def cost(self, start: str, end: str) -> float:
        """In steps. A small fraction more only makes it the less favoured of two equal ways."""
        return 1

    def is_tallied(self, territory: str) -> bool:
        """Whether it is a kind of ground that a move may enter only so often."""
        return False

    def stopped(self, territory: str, tallied: int) -> str:
        """Why a move ends on entering it."""
        return ""

    def speed_along(self, path: Sequence[str]) -> int:
        return self.speed

    def legs(self, path: Sequence[str]) -> Iterator[tuple[str, str]]:
        return itertools.pairwise((self.origin, *path))

    def tally(self, path: Sequence[str]) -> int:
        return sum(map(self.is_tallied, path))

    def fault(self, path: Sequence[str]) -> str:
        """The rule that this path breaks."""
        map, spent = self.view.map, 0
        for index, (start, end) in enumerate(self.legs(path)):
            if end not in map.territories:
                return f"There is no {worded(self.view, 'territory')} “{end[:20]}” on this map."
            if end not in map.neighbours(start):
                return f"No border: {map.labelled(start)} does not touch {map.labelled(end)}."
            if shut := self.blocked(start, end) or self.barred(end):
                return shut
            if index and (stopped := self.stopped(start, self.tally(path[:index]))):
                return stopped
            if (spent := spent + int(self.cost(start, end))) > (speed := self.speed_along(path)):
                dear = f", and {map.labelled(end)} is {spent} away" * (spent > index + 1)
                return f"Too far: this move takes at most {count(speed, 'step')}{dear}."
        return ""

    def why_not(self, territory: str) -> str:
        if territory == self.origin:
            return "It is here already. Hold to stay."
        way = self.view.map.path(self.origin, territory)
        return self.barred(territory) or (self.fault(way[1:]) if way else self.no_way)

    def cheapest(
        self, speed: int, along: Callable[[str, str], bool] = lambda start, end: True
    ) -> dict[str, tuple[str, ...]]:
        """A legal path to each other territory in reach, over the borders that `along` allows."""
        neighbours, first, limit = self.view.map.neighbours, (self.origin, 0), speed + 0.5
        # Dijkstra's search, by hand: networkx's called back for every edge, in a tenth of the
        # time of a simulated campaign. Of two equal ways, the one that was found first is kept.
        spent: dict[Node, float] = {first: 0}
        waiting: list[tuple[float, int, Node, tuple[str, ...]]] = [(0, 0, first, ())]
        found: dict[str, tuple[str, ...]] = {}
        numbers = itertools.count(1)
        while waiting:
            so_far, _, node, path = heappop(waiting)
            start, tallied = node
            found.setdefault(start, path)
            if so_far > spent[node] or so_far + 1 > limit:
                continue
            if path:
                tallied += self.is_tallied(start)
                if tallied >= self.tallies or self.stopped(start, tallied):
                    continue
            for end in neighbours(start):
                best = spent.get(to := (end, tallied), inf)
                if so_far + 1 >= best or not along(start, end):  # no step costs less than 1
                    continue
                if self.barred(end) or self.blocked(start, end):
                    continue
                if (cost := so_far + self.cost(start, end)) < best and cost <= limit:
                    spent[to] = cost
                    heappush(waiting, (cost, next(numbers), to, (*path, end)))
        del found[self.origin]
        return found
