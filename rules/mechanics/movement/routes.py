"""Where a detachment may go, as far as its owner can tell."""

from collections.abc import Sequence
from functools import cached_property

from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.forces import Detachment, enemies_in, kind_of
from forlorn.rules.mechanics.movement.hooks import BARRED, EXTRA_STEPS, LIFTS
from forlorn.rules.mechanics.movement.walk import Walk
from forlorn.rules.mechanics.scouting.exploration import is_broken_ground
from forlorn.rules.mechanics.territory.control import control, in_map_order


class Routes(Walk):
    """It tallies its steps into unclaimed ground."""

    no_way = "No way there: sea or space lies between."

    def __init__(self, view: View, detachment: Detachment, *, one_step: bool = False) -> None:
        self.detachment, self.kind = detachment, kind_of(view, detachment)
        steps = max(1, self.kind.steps + sum(EXTRA_STEPS(view, detachment)))
        super().__init__(view, detachment, 1 if one_step else steps)
        self.tallies, self.holders = max(1, self.kind.unoccupied), control(view).holders
        self.closed.update(BARRED(view, detachment))
        lifts = [] if one_step else LIFTS(view, detachment)
        self.lifts = [t for t in lifts if t not in self.closed and t != self.origin]

    def barred(self, territory: str) -> str:
        if not self.kind.unoccupied and self.holders.get(territory) != self.player:
            return f"Not yours: the {self.detachment.name} keeps to friendly territory."
        return self.closed.get(territory, "")

    def is_tallied(self, territory: str) -> bool:
        return not self.holders.get(territory)

    def stopped(self, territory: str, tallied: int) -> str:
        holder, labelled = self.holders[territory], self.view.map.labelled
        if holder and holder != self.player:
            return f"Too far: a move ends on entering enemy territory, as at {labelled(territory)}."
        if self.kind.unoccupied and enemies_in(self.view, self.player, territory):
            place = labelled(territory)
            return f"Blocked: a move ends on meeting an enemy detachment, as at {place}."
        if not holder and tallied >= self.kind.unoccupied:
            name, which = self.detachment.name, "first" if self.kind.unoccupied == 1 else "second"
            return f"Too far: the {name} stops on its {which} step into unclaimed ground."
        if is_broken_ground(self.view, territory):
            return f"Too far: the broken ground at {labelled(territory)} ends a move."
        return ""

    def fault(self, path: Sequence[str]) -> str:
        return "" if len(path) == 1 and path[0] in self.lifts else super().fault(path)

    def lead_anywhere(self) -> bool:
        beside = self.view.map.neighbours(self.origin)
        return bool(self.lifts) or not all(map(self.barred, beside))

    @cached_property
    def best(self) -> dict[str, tuple[str, ...]]:
        """A shortest legal path to each territory in reach."""
        found = self.cheapest(self.speed)
        for territory in self.lifts:  # a flight, unless the walk is as safe
            if territory not in found or self.tally(found[territory]):
                found[territory] = (territory,)
        return {territory: found[territory] for territory in in_map_order(self.view, found)}

    def is_lift(self, path: Sequence[str]) -> bool:
        return len(path) == 1 and path[0] not in self.view.map.neighbours(self.origin)
