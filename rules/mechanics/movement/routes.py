"""Where a detachment may go, as far as its owner can tell."""

from collections.abc import Sequence
from functools import cache

from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.forces import Detachment, enemies_in, kind_of
from forlorn.rules.mechanics.movement.hooks import BARRED, EXTRA_STEPS, LIFTS
from forlorn.rules.mechanics.scouting.exploration import is_broken_ground
from forlorn.rules.mechanics.territory.control import in_map_order, out_of_bounds, owners
from forlorn.rules.mechanics.words import count


class Routes:
    def __init__(self, view: View, detachment: Detachment, *, one_step: bool = False) -> None:
        self.view, self.detachment = view, detachment
        self.player = detachment.owner
        self.kind = kind_of(view, detachment)
        steps = max(1, self.kind.steps + sum(EXTRA_STEPS(view, detachment)))
        self.steps = 1 if one_step else steps
        self.owners = owners(view)
        self.closed = out_of_bounds(view, self.player) | dict(BARRED(view, detachment))
        lifts = [] if one_step else LIFTS(view, detachment)
        self.lifts = [t for t in lifts if t not in self.closed and t != detachment.territory]

    def fault(self, path: Sequence[str]) -> str:
        """The rule that this path breaks, or ""."""
        if len(path) == 1 and path[0] in self.lifts:
            return ""
        for index, territory in enumerate(path):
            previous = path[index - 1] if index else self.detachment.territory
            if territory not in self.view.map.territories:
                return f"There is no territory “{territory[:20]}” on this map."
            if territory not in self.view.map.neighbours(previous):
                left, reached = self.view.map.labelled(previous), self.view.map.labelled(territory)
                return f"No border: {left} does not touch {reached}."
            if barred := self._barred(territory):
                return barred
            if index > 0 and (ended := self._ended(path[:index])):
                return ended
        return ""

    def best(self) -> dict[str, tuple[str, ...]]:
        """A shortest legal path to each territory in reach."""
        import networkx as nx  # only now, or every launch would wait for it

        # A node is a territory, and the unoccupied steps that were spent to get there.
        map, start = self.view.map, (self.detachment.territory, 0)
        moves: nx.DiGraph[tuple[str, int]] = nx.DiGraph()
        moves.add_node(start)
        barred = cache(self._barred)
        for here in map.steps(start[0], limit=max(0, self.steps - 1)):
            if here != start[0] and barred(here):
                continue
            for spent in range(max(1, self.kind.unoccupied)):
                if (here, spent) == start or not self._stopped(here, spent):
                    moves.add_edges_from(
                        ((here, spent), (there, spent + (there not in self.owners)))
                        for there in map.neighbours(here)
                        if not barred(there)
                    )
        found: dict[str, tuple[str, ...]] = {}
        ways = nx.single_source_shortest_path(moves, start, cutoff=max(1, self.steps))
        for (end, _), way in ways.items():
            found.setdefault(end, tuple(territory for territory, _ in way[1:]))
        for territory in self.lifts:  # a flight, unless the walk is as safe
            if territory not in found or self._unoccupied(found[territory]):
                found[territory] = (territory,)
        found.pop(self.detachment.territory, None)
        return {territory: found[territory] for territory in in_map_order(self.view, found)}

    def why_not(self, territory: str) -> str:
        origin = self.detachment.territory
        if territory == origin:
            return "It is here already. Hold position to stay."
        way = self.view.map.path(origin, territory)
        if way is None:
            return self._barred(territory) or "No way there: sea or space lies between."
        return self._barred(territory) or self.fault(way[1:])

    def is_lift(self, path: Sequence[str]) -> bool:
        return len(path) == 1 and path[0] not in self.view.map.neighbours(self.detachment.territory)

    def _unoccupied(self, path: Sequence[str]) -> int:
        return sum(territory not in self.owners for territory in path)

    def _barred(self, territory: str) -> str:
        if not self.kind.unoccupied and self.owners.get(territory) != self.player:
            return f"Not yours: the {self.kind.name} keeps to friendly territory."
        return self.closed.get(territory, "")

    def _ended(self, path: Sequence[str]) -> str:
        """Why the move can go no further after these steps, or ""."""
        stopped = self._stopped(path[-1], self._unoccupied(path))
        if not stopped and len(path) >= self.steps:
            return f"Too far: this move takes at most {count(self.steps, 'step')}."
        return stopped

    def _stopped(self, last: str, unoccupied: int) -> str:
        """Why a move ends on entering this territory, after so many unoccupied steps, or ""."""
        name, place = self.kind.name, self.view.map.labelled(last)
        if self.owners.get(last, self.player) != self.player:
            return f"Too far: a move ends on entering enemy territory, as at {place}."
        if self.kind.unoccupied and enemies_in(self.view, self.player, last):
            return f"Blocked: a move ends on meeting an enemy detachment, as at {place}."
        if last not in self.owners and unoccupied >= self.kind.unoccupied:
            which = "first" if self.kind.unoccupied == 1 else "second"
            return f"Too far: the {name} stops on its {which} step into unclaimed ground."
        if is_broken_ground(self.view, last):
            return f"Too far: the broken ground at {place} ends a move."
        return ""
