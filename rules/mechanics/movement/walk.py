"""The ways that a piece may go: judging one, finding the best, and saying why there is none."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, Any, Final
from weakref import WeakKeyDictionary

from forlorn.campaign.view import View
from forlorn.map.model import Map
from forlorn.rules.mechanics.armies.pieces import Piece
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.territory.control import out_of_bounds
from forlorn.rules.mechanics.words import count

if TYPE_CHECKING:
    import networkx as nx

Node = tuple[str, int]  # a territory, and the steps that were tallied before it

# Every step that a rule might allow, by `tallies`. Each graph grows as far as walks have gone.
_MOVES: Final = WeakKeyDictionary[Map, dict[int, "nx.DiGraph[Node]"]]()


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

        map, first, limit = self.view.map, (self.origin, 0), speed + 0.5
        moves = _MOVES.setdefault(map, defaultdict(nx.DiGraph))[self.tallies]
        spent: dict[Node, float] = {first: 0}
        onward = {first: 0}  # the tally on leaving each node that a move may go on from

        def weight(node: Node, to: Node, _: object) -> float | None:
            if onward.get(node) != to[1] or spent[node] + 1 >= spent.get(to, inf):
                return None  # as for most edges, with no rule asked
            start, (end, tallied) = node[0], to
            if not along(start, end) or self.barred(end) or self.blocked(start, end):
                return None
            cost = self.cost(start, end)
            spent[to] = total = min(spent[node] + cost, spent.get(to, inf))
            if total + 1 <= limit:
                tallied += self.is_tallied(end)
                if not self.stopped(end, tallied):
                    onward[to] = tallied
                    self._extend(moves, to)
            return cost

        self._extend(moves, first)
        found: dict[str, tuple[str, ...]] = {}
        search: Any = nx.single_source_dijkstra  # its stubs allow for a target
        costs, ways = search(moves, first, cutoff=limit, weight=weight)
        for node in costs:  # cheapest first
            if node[0] not in found:
                found[node[0]] = tuple([territory for territory, _ in ways[node][1:]])
        del found[self.origin]
        return found

    def _extend(self, moves: "nx.DiGraph[Node]", node: Node) -> None:
        if node not in (extended := moves.graph.setdefault("extended", set())):
            here, tallied = node
            extended.add(node)
            moves.add_node(node)
            moves.add_edges_from(
                (node, (there, then))
                for there in self.view.map.neighbours(here)
                for then in range(tallied, min(tallied + 2, self.tallies))
            )
