"""Where an army may go, what each step costs, and what it must roll on the way."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Final

from msgspec import Struct

from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.army import (
    Army,
    army_rules,
    enemies_in,
    is_full,
    rival_at,
    scene_for,
)
from forlorn.rules.custom.blocks.armies.exploring import is_unexplored, tiles_at
from forlorn.rules.custom.schema.ground import EdgeType, Tile
from forlorn.rules.custom.sentences.amounts import banned, figure, worth
from forlorn.rules.custom.sentences.scene import defined, edges_between, said
from forlorn.rules.mechanics.territory.control import in_map_order, out_of_bounds, owner
from forlorn.rules.mechanics.words import count

_SHYNESS: Final = 1e-4  # of two ways that cost the same, the one with fewer tests is offered


class Crossing(Struct, frozen=True):
    cost: int  # 0 if there is no way over
    test: int  # the lowest D6 that gets over, with its modifiers. 1 or less cannot fail
    cause: str  # what bars the way, or sets the test


def crossing(view: View, army: Army, start: str, end: str) -> Crossing:
    """An edge with a cost of its own, such as a road, sets aside all that it runs over."""
    edges = [defined(view).edges[id] for id in edges_between(view, start, end)]
    tiles, scene = tiles_at(view, end), scene_for(army, end)
    ground: list[EdgeType | Tile] = [*edges, *tiles]
    if ways := [(edge.move_cost, edge.test, edge.name) for edge in edges if edge.move_cost]:
        cost, test, cause = min(ways)
    elif bars := [each.name for each in ground if each.move_cost == 0]:
        return Crossing(0, 0, bars[0])
    else:
        cost = max((tile.move_cost for tile in tiles), default=1)
        test, cause = max(((each.test, each.name) for each in ground), default=(0, ""))
    needs = test - figure(view, "terrain_roll", scene, 0) if test else 0
    return Crossing(max(1, figure(view, "move_cost", scene, cost)), needs, cause)


def speed_of(view: View, army: Army) -> int:
    """Dice that are yet to be rolled count as their average."""
    scene, (turn, roll) = scene_for(army), army.speed
    base = roll if turn == view.turn else worth(view, army_rules(view).speed, scene)
    return max(0, figure(view, "speed", scene, base))


class Routes:
    def __init__(self, view: View, army: Army) -> None:
        self.view, self.army, self.rules = view, army, army_rules(view)
        self.speed = speed_of(view, army)
        self.fast_ways = {id: edge for id, edge in defined(view).edges.items() if edge.speed}
        self._closed = out_of_bounds(view, army.owner)
        self.crossing = cache(lambda start, end: crossing(view, army, start, end))
        self._barred, self._stops = cache(self._bar), cache(self._stop)

    def steps(self, path: Sequence[str]) -> Iterator[tuple[str, str]]:
        return pairwise((self.army.territory, *path))

    def fault(self, path: Sequence[str]) -> str:
        """The rule that this path breaks, or ""."""
        for number, (start, end) in enumerate(self.steps(path)):
            if end not in self.view.map.territories:
                return said(self.view, "There is no <territory>") + f" “{end[:20]}” on this map."
            if end == self.army.territory or end in path[:number]:
                return f"A move cannot come back to {self.view.map.labelled(end)}."
            if fault := self._step_fault(start, end):
                return fault
        cost = sum(self.crossing(*step).cost for step in self.steps(path))
        if path and cost > (speed := self._speed_along(path)):
            return f"Too far: that takes {count(cost, 'step')}, and it has {speed}."
        if path and is_full(self.view, self.army, path[-1]):
            most = count(self.rules.stack, said(self.view, "<army>"), said(self.view, "<armies>"))
            return f"No room: {self.view.map.labelled(path[-1])} takes only {most} of a side."
        return ""

    def best(self) -> dict[str, tuple[str, ...]]:
        """A cheapest legal path to each territory in reach."""
        found = self._search(self.speed)
        for id, edge in self.fast_ways.items():
            found = self._search(self.speed + edge.speed, id) | found
        ends = in_map_order(self.view, found)
        return {end: found[end] for end in ends if not is_full(self.view, self.army, end)}

    def why_not(self, territory: str) -> str:
        if territory not in self.view.map.territories:
            return self.fault([territory])
        if territory == self.army.territory:
            return "It is here already. Hold to stay."
        way = self.view.map.path(self.army.territory, territory)
        return self._barred(territory) or (self.fault(way[1:]) if way else "No way leads there.")

    def _search(self, speed: int, along: str = "") -> dict[str, tuple[str, ...]]:
        import networkx as nx  # only now, or every launch would wait for it

        graph, origin = self.view.map.graph, self.army.territory
        far = self.view.map.steps(origin, limit=speed)

        def cost(start: str, end: str, _: object) -> float | None:
            if far[start] >= speed or (along and along not in edges_between(self.view, start, end)):
                return None
            over = None if self._step_fault(start, end) else self.crossing(start, end)
            return over.cost + _SHYNESS * (over.test > 1) if over else None

        ways = nx.single_source_dijkstra_path(graph, origin, cutoff=speed + 0.5, weight=cost)
        return {end: tuple(way[1:]) for end, way in ways.items() if end != origin}

    def _speed_along(self, path: Sequence[str]) -> int:
        kept_to = set(self.fast_ways).intersection(
            *(edges_between(self.view, *step) for step in self.steps(path))
        )
        return self.speed + max((self.fast_ways[id].speed for id in kept_to), default=0)

    def _step_fault(self, start: str, end: str) -> str:
        view = self.view
        if start != self.army.territory and (stop := self._stops(start)):
            return stop
        if end not in view.map.neighbours(start):
            return f"No border: {view.map.labelled(start)} does not touch {view.map.labelled(end)}."
        if not (over := self.crossing(start, end)).cost:
            left, reached = view.map.labelled(start), view.map.labelled(end)
            return f"{over.cause} bars the way from {left} to {reached}."
        return self._barred(end)

    def _bar(self, territory: str) -> str:
        view, player = self.view, self.army.owner
        if ban := banned(view, "enter", scene_for(self.army, territory)):
            return f"{ban}: it cannot enter {view.map.labelled(territory)}."
        allied = owner(view, territory) not in ("", player, rival_at(view, player, territory))
        if allied and not defined(view).teams.passage:
            return f"No passage: {view.map.labelled(territory)} is an ally’s ground."
        return self._closed.get(territory, "")

    def _stop(self, territory: str) -> str:
        """Why a move ends on entering it, or ""."""
        view, player = self.view, self.army.owner
        if enemies_in(view, player, territory):
            why = said(view, "meeting an enemy <army>")
        elif self.rules.rival_ground != "open" and rival_at(view, player, territory):
            why = "entering a rival’s ground"
        elif self.rules.explore_stops and is_unexplored(view, territory):
            why = "entering unexplored ground"
        else:
            return ""
        return f"Too far: a move ends on {why}, as at {view.map.labelled(territory)}."
