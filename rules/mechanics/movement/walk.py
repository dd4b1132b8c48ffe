"""The ways that a piece may go: judging one, finding the best, and saying why there is none."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.pieces import Piece
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.territory.control import out_of_bounds
from forlorn.rules.mechanics.words import count

Node = tuple[str, int]  # a territory, and the tallied steps that were spent to get there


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
        return pairwise((self.origin, *path))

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
        import networkx as nx  # only now, or every launch would wait for it

        map, first = self.view.map, (self.origin, 0)
        barred, stopped = cache(self.barred), cache(self.stopped)
        moves: nx.DiGraph[Node] = nx.DiGraph()
        moves.add_node(first)
        moves.add_edges_from(
            ((here, tallied), (there, tallied + self.is_tallied(there)))
            for here in (map.steps(self.origin, limit=speed - 1) if speed else ())
            for tallied in range(self.tallies)
            for there in map.neighbours(here)
        )

        def weight(node: Node, to: Node, _: object) -> float | None:
            start, end = node[0], to[0]
            if (node != first and stopped(*node)) or barred(end) or not along(start, end):
                return None
            return None if self.blocked(start, end) else self.cost(start, end)

        found: dict[str, tuple[str, ...]] = {}
        costs, ways = nx.single_source_dijkstra(moves, first, cutoff=speed + 0.5, weight=weight)
        for node in costs:  # cheapest first
            found.setdefault(node[0], tuple(territory for territory, _ in ways[node][1:]))
        del found[self.origin]
        return found
