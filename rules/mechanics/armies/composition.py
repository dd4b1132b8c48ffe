"""What a roster and a detachment must be made of."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Final

from msgspec import Struct

from forlorn.campaign.records import Record
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES, RECON
from forlorn.rules.mechanics.armies.roster_rules import ARMIES
from forlorn.rules.mechanics.units.roster import HQ, Unit
from forlorn.rules.mechanics.words import count, listed

# Each check by its id, in words that give away nothing of the list that fails it.
CHECKS: Final = {
    "roster_points": "The roster’s points limit",
    "slots": "The roster’s number of units in each role",
    "cheap_hq": "The roster’s one cheap HQ",
    "size": "A detachment’s size",
    "core": "A detachment’s HQ and core units",
    "light": "The limits on a Reconnaissance Force’s saves and armour",
}
_TRIES: Final = 1500
_EMPTY: Final = 10_000  # the gravity of a detachment with no unit, which no waiver allows


class Waiver(Record, frozen=True, kw_only=True, tag="waiver"):
    """The checks that the organiser has excused this player from."""

    checks: tuple[str, ...]


class Fault(Struct, frozen=True):
    check: str
    text: str
    gravity: float = 1  # how far from legal, to steer a suggestion by


def points_of(units: Iterable[Unit]) -> int:
    return sum([unit.points for unit in units])


class Inspector:
    """Judges one player's lists, leaving out the checks that are waived for them."""

    def __init__(self, view: View, player: str) -> None:
        self.book, self.armies = DETACHMENT_RULES(view), ARMIES(view)
        waiver = view.find(Waiver, player)
        self.waived = waiver.checks if waiver else ()

    def roster_faults(self, units: Sequence[Unit]) -> list[Fault]:
        return [fault for fault in self._roster(units) if fault.check not in self.waived]

    def faults(self, kind: str, units: Sequence[Unit]) -> list[Fault]:
        found = (*self._size(points_of(units)), *self._core(kind, units), *self._light(kind, units))
        return [fault for fault in found if fault.check not in self.waived]

    def needs(self, kind: str) -> str:
        """In a line, for the head of a detachment in the builder."""
        core, limits = self.armies.cores[kind], self.armies.recon
        text = f"An HQ and {core.units} {listed(core.roles, 'or')}"
        if kind == RECON:
            text += f"; no {limits.barred_save}+ save, no combined armour over {limits.most_armour}"
        return text

    def is_heavy(self, unit: Unit) -> str:
        """Why it cannot join a Reconnaissance Force, or ""."""
        limits = self.armies.recon
        if unit.save == limits.barred_save:
            return f"a {unit.save}+ save"
        if sum(unit.armour) > limits.most_armour:
            armour = f"combined armour of {sum(unit.armour)}, over {limits.most_armour}"
            return armour if unit.vehicle else f"a transport with {armour}"
        return ""

    def share_out(self, units: Sequence[Unit], kinds: Sequence[str]) -> list[list[Unit]]:
        """A legal split if one can be found, with the spare points in the first detachment."""
        groups: list[list[Unit]] = [[] for _ in kinds]

        def gravity(place: int, group: Sequence[Unit]) -> float:
            faults = self.faults(kinds[place], group)
            return sum(fault.gravity for fault in faults) + (0 if group else _EMPTY)

        # Those that fit in fewest places are dealt first.
        for unit in sorted(units, key=lambda u: (u.role != HQ, not self.is_heavy(u), -u.points)):
            gains = [
                gravity(n, [*group, unit]) - gravity(n, group) for n, group in enumerate(groups)
            ]
            groups[gains.index(min(gains))].append(unit)

        # Then moves and swaps that do no harm. The seed is fixed, so the same list splits alike.
        generator, gravities = Random(0), [gravity(n, group) for n, group in enumerate(groups)]
        for _ in range(_TRIES):
            if not any(gravities):
                break
            a, b = generator.sample(range(len(groups)), 2)
            giver, taker = (generator.sample(groups[n], len(groups[n])) for n in (a, b))
            back = generator.randint(0, 2)
            giver, taker = giver[1:] + taker[:back], taker[back:] + giver[:1]
            after = gravity(a, giver), gravity(b, taker)
            if sum(after) <= gravities[a] + gravities[b]:
                groups[a], groups[b], (gravities[a], gravities[b]) = giver, taker, after

        # Last, the first detachment takes whatever the others can spare.
        for place, group in enumerate(groups[1:], 1):
            for unit in sorted(group, key=lambda unit: -unit.points):
                rest = [other for other in groups[place] if other is not unit]
                if not gravity(place, rest) and not gravity(0, [*groups[0], unit]):
                    groups[0], groups[place] = [*groups[0], unit], rest
        return groups

    def _roster(self, units: Sequence[Unit]) -> Iterator[Fault]:
        rules, limit = self.armies.roster, self.book.roster_points
        if points_of(units) > limit:
            yield Fault("roster_points", f"The roster is over its limit of {limit:,} points.")
        roles = Counter(unit.role for unit in units)
        for role, (fewest, most) in rules.slots.items():
            if not fewest <= roles[role] <= most:
                span = f"{fewest} to {most}" if fewest else f"up to {most}"
                span = str(most) if fewest == most else span
                yield Fault("slots", f"The roster takes {span} {role}, and has {roles[role]}.")
        free = {role.casefold() for role in rules.free_roles}
        for role in roles:
            if role not in rules.slots and role.casefold().removesuffix("s") not in free:
                which = f"the role “{role}”" if role else "no role"
                yield Fault("slots", f"No slot takes {count(roles[role], 'unit')} with {which}.")
        if not any(unit.role == HQ and unit.points < rules.cheap_hq_under for unit in units):
            yield Fault("cheap_hq", f"One HQ must cost under {rules.cheap_hq_under} points.")

    def _size(self, points: int) -> Iterator[Fault]:
        smallest, largest = self.book.smallest, self.book.largest
        if (short := smallest - points) > 0:
            yield Fault("size", f"It is {short:,} short of {smallest:,} points.", short / 100)
        if (over := points - largest) > 0:
            yield Fault("size", f"It is {over:,} over {largest:,} points.", over / 100)

    def _core(self, kind: str, units: Sequence[Unit]) -> Iterator[Fault]:
        core, roles = self.armies.cores[kind], [unit.role for unit in units]
        if HQ not in roles:
            yield Fault("core", "It needs an HQ.", 5)
        if (have := sum(map(roles.count, core.roles))) < core.units:
            text = f"It needs {core.units} {listed(core.roles, 'or')}, and has {have}."
            yield Fault("core", text, 3 * (core.units - have))

    def _light(self, kind: str, units: Sequence[Unit]) -> Iterator[Fault]:
        for unit in units if kind == RECON else ():
            if reason := self.is_heavy(unit):
                yield Fault("light", f"{unit.name} cannot scout, having {reason}.", 8)
