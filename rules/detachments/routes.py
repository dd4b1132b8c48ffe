"""Where a detachment may go, as far as its owner can tell."""

from collections.abc import Sequence

from forlorn.campaign.ruleset import Query
from forlorn.campaign.view import View
from forlorn.rules.core.ground import in_map_order, out_of_bounds, owners
from forlorn.rules.core.words import count
from forlorn.rules.detachments.exploration import is_broken_ground
from forlorn.rules.detachments.forces import Detachment, enemies_in, kind_of

# Territories that a detachment can be flown to, in place of its move.
LIFTS: Query[[Detachment], str] = Query()
# Territories that are closed to this detachment in particular, each with the reason.
BARRED: Query[[Detachment], tuple[str, str]] = Query()
# Further steps. They can only be friendly ones, since any other kind ends a move as usual.
EXTRA_STEPS: Query[[Detachment], int] = Query()


class Routes:
    def __init__(self, view: View, detachment: Detachment, *, one_step: bool = False) -> None:
        self.view, self.detachment = view, detachment
        self.player = detachment.owner
        self.kind = kind_of(view, detachment)
        self.steps = 1 if one_step else self.kind.steps + sum(EXTRA_STEPS(view, detachment))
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
                return f"No border: {previous} does not touch {territory}."
            if barred := self._barred(territory):
                return barred
            if index > 0 and (ended := self._ended(path[:index])):
                return ended
        return ""

    def best(self) -> dict[str, tuple[str, ...]]:
        """A shortest legal path to each territory in reach."""
        found: dict[str, tuple[str, ...]] = {}
        paths: list[tuple[str, ...]] = [()]
        # Two paths to one territory differ only in the unoccupied steps that they have spent.
        seen = {(self.detachment.territory, 0)}
        for path in paths:
            if path and self._ended(path):
                continue
            for step in self.view.map.neighbours(path[-1] if path else self.detachment.territory):
                longer = (*path, step)
                if (step, self._unoccupied(longer)) not in seen and not self._barred(step):
                    seen.add((step, self._unoccupied(longer)))
                    found.setdefault(step, longer)
                    paths.append(longer)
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
        last, name = path[-1], self.kind.name
        if self.owners.get(last, self.player) != self.player:
            return f"Too far: a move ends on entering enemy territory, as at {last}."
        if self.kind.unoccupied and enemies_in(self.view, self.player, last):
            return f"Blocked: a move ends on meeting an enemy detachment, as at {last}."
        if last not in self.owners and self._unoccupied(path) >= self.kind.unoccupied:
            which = "first" if self.kind.unoccupied == 1 else "second"
            return f"Too far: the {name} stops on its {which} step into unclaimed ground."
        if is_broken_ground(self.view, last):
            return f"Too far: the broken ground at {last} ends a move."
        if len(path) >= self.steps:
            return f"Too far: this move takes at most {count(self.steps, 'step')}."
        return ""
