"""Where an army may go, what each step costs, and what it must roll on the way."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from msgspec import Struct

from forlorn.campaign.records import RuleData
from forlorn.campaign.view import View, common, common_for
from forlorn.rules.custom.blocks.armies.army import (
    Army,
    army_rules,
    enemies_in,
    is_full,
    rival_at,
    scene_for,
)
from forlorn.rules.custom.blocks.armies.exploring import is_unexplored
from forlorn.rules.custom.schema.ground import EdgeType, Tile
from forlorn.rules.custom.sentences.amounts import banned, figure, is_modified, worth
from forlorn.rules.custom.sentences.scene import defined, edges_between, said, standing_on
from forlorn.rules.mechanics.movement.walk import Walk
from forlorn.rules.mechanics.territory.control import in_map_order, owner
from forlorn.rules.mechanics.words import count

_SHYNESS: Final = 1e-4  # of two ways that cost the same, the one with fewer tests is offered


class Crossing(Struct, frozen=True):
    cost: int  # 0 if there is no way over
    test: int  # the lowest D6 that gets over, with its modifiers. 1 or less cannot fail
    cause: str  # what bars the way, or sets the test


def crossing(view: View, army: Army, start: str, end: str) -> Crossing:
    over = _over(view, (edges_between(view, start, end), standing_on(view, end)))
    if not (over.cost and _depends_on_the_army(view)):
        return over
    scene = scene_for(army, end)
    needs = over.test - figure(view, "terrain_roll", scene, 0) if over.test else 0
    return Crossing(max(1, figure(view, "move_cost", scene, over.cost)), needs, over.cause)


@common(RuleData)
def _depends_on_the_army(view: View) -> bool:
    return is_modified(view, "move_cost") or is_modified(view, "terrain_roll")


@common_for(RuleData)
def _over(view: View, way: tuple[tuple[str, ...], tuple[str, ...]]) -> Crossing:
    """Given a border's edges and what stands beyond it, before any modifier.

    An edge with a cost of its own, such as a road, sets aside all that it runs over.
    """
    definition = defined(view)
    edges = [definition.edges[id] for id in way[0]]
    tiles = [definition.tiles[id] for id in way[1] if id in definition.tiles]
    ground: list[EdgeType | Tile] = [*edges, *tiles]
    if roads := [(edge.move_cost, edge.test, edge.name) for edge in edges if edge.move_cost]:
        return Crossing(*min(roads))
    if bars := [each.name for each in ground if each.move_cost == 0]:
        return Crossing(0, 0, bars[0])
    test, cause = max(((each.test, each.name) for each in ground), default=(0, ""))
    return Crossing(max((tile.move_cost for tile in tiles), default=1), test, cause)


@common(RuleData)
def fast_ways(view: View) -> dict[str, EdgeType]:
    return {id: edge for id, edge in defined(view).edges.items() if edge.speed}


def speed_of(view: View, army: Army) -> int:
    """Dice that are yet to be rolled count as their average."""
    scene, (turn, roll) = scene_for(army), army.speed
    base = roll if turn == view.turn else worth(view, army_rules(view).speed, scene)
    return max(0, figure(view, "speed", scene, base))


class Routes(Walk):
    def __init__(self, view: View, army: Army) -> None:
        super().__init__(view, army, speed_of(view, army))
        self.army, self.rules, definition = army, army_rules(view), defined(view)
        self.fast_ways = fast_ways(view)
        self._has_edges, self._passage = bool(definition.map.borders), definition.teams.passage
        self._best: dict[str, tuple[str, ...]] | None = None
        self._crossings: dict[object, Crossing] = {}
        self._bars: dict[str, str] = {}

    def crossing(self, start: str, end: str) -> Crossing:
        key = (start, end) if self._has_edges else end
        if key not in self._crossings:
            self._crossings[key] = crossing(self.view, self.army, start, end)
        return self._crossings[key]

    def barred(self, territory: str) -> str:
        if territory not in self._bars:
            self._bars[territory] = self._bar(territory) or super().barred(territory)
        return self._bars[territory]

    def _bar(self, territory: str) -> str:
        view, player, labelled = self.view, self.player, self.view.map.labelled
        if ban := banned(view, "enter", scene_for(self.army, territory)):
            return f"{ban}: it cannot enter {labelled(territory)}."
        if self._passage or owner(view, territory) in ("", player):
            return ""
        if not rival_at(view, player, territory):
            return f"No passage: {labelled(territory)} is an ally’s ground."
        return ""

    def blocked(self, start: str, end: str) -> str:
        if (over := self.crossing(start, end)).cost:
            return ""
        labelled = self.view.map.labelled
        return f"{over.cause} bars the way from {labelled(start)} to {labelled(end)}."

    def cost(self, start: str, end: str) -> float:
        over = self.crossing(start, end)
        return over.cost + _SHYNESS * (over.test > 1)

    def stopped(self, territory: str, tallied: int) -> str:
        view, player = self.view, self.player
        if enemies_in(view, player, territory):
            why = said(view, "meeting an enemy <army>")
        elif self.rules.rival_ground != "open" and rival_at(view, player, territory):
            why = "entering a rival’s ground"
        elif self.rules.explore_stops and is_unexplored(view, territory):
            why = "entering unexplored ground"
        else:
            return ""
        return f"Too far: a move ends on {why}, as at {view.map.labelled(territory)}."

    def speed_along(self, path: Sequence[str]) -> int:
        if not self.fast_ways:
            return self.speed
        legs = self.legs(path)
        kept_to = set(self.fast_ways).intersection(*(edges_between(self.view, *x) for x in legs))
        return self.speed + max((self.fast_ways[id].speed for id in kept_to), default=0)

    def fault(self, path: Sequence[str]) -> str:
        view = self.view
        if (fault := super().fault(path)) or not path:
            return fault
        if len({self.origin, *path}) <= len(path):
            again = next(end for n, end in enumerate(path) if end in (self.origin, *path[:n]))
            return f"A move cannot come back to {view.map.labelled(again)}."
        if is_full(view, self.army, path[-1]):
            most = count(self.rules.stack, said(view, "<army>"), said(view, "<armies>"))
            return f"No room: {view.map.labelled(path[-1])} takes only {most} of a side."
        return ""

    def best(self) -> dict[str, tuple[str, ...]]:
        """A cheapest legal path to each territory in reach."""
        if self._best is None:
            self._best = self._search()
        return self._best

    def _search(self) -> dict[str, tuple[str, ...]]:
        found = self.cheapest(self.speed)
        for id, edge in self.fast_ways.items():
            found = self.cheapest(self.speed + edge.speed, partial(self._runs, id)) | found
        ends = in_map_order(self.view, found)
        stacks = self.rules.stack
        return {
            end: found[end] for end in ends if not (stacks and is_full(self.view, self.army, end))
        }

    def _runs(self, edge: str, start: str, end: str) -> bool:
        return edge in edges_between(self.view, start, end)
