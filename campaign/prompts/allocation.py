"""A field that shares items out among bins."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Self

from msgspec import Struct, field

from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts.base import Answer, Tally
from forlorn.campaign.prompts.fields import Field

Placed = Mapping[str, Sequence[str]]  # each bin's items
Judge = Callable[[Placed, Mapping[str, Answer]], Mapping[str, Tally]]

_RANDOM_MOVES = 12


class Item(Struct, frozen=True):
    id: str
    label: str
    detail: str = ""
    points: int = 0
    icon: str = ""
    fixed: str = ""  # why it has to stay where the default has it, if it does

    @property
    def cost(self) -> str:
        return f"{self.points:,} pts" if self.points else ""


class Bin(Struct, frozen=True):
    id: str
    label: str
    detail: str = ""  # what it needs
    icon: str = ""


class Allocation(Field, frozen=True, kw_only=True):
    """An object that lists each bin's items.

    `judge` is given that and the form's earlier answers. It returns a tally for each bin, and
    under "" perhaps one for the whole. The default should be legal: it is the answer of anyone
    who leaves the key out, and so no rival's example need name an item.
    """

    items: Sequence[Item]
    bins: Sequence[Bin]
    default: Placed = field(default_factory=dict)
    left_out: str = "Left out"  # the name for no bin; with none, every item has to be placed
    judge: Judge = lambda _placed, _answers: {}
    strict: bool = True  # faults refuse the answer, and do not only warn
    suggest: Callable[[Mapping[str, Answer]], Placed] | None = None  # from the earlier answers
    earlier: Mapping[str, Answer] = {}  # set by the form

    def given(self, answers: Mapping[str, Answer]) -> Self:
        return self.but(earlier=dict(answers))

    def homes(self, placed: Placed) -> dict[str, str]:
        """Each item's bin, or "" for none."""
        found = {item: bin for bin, items in placed.items() for item in items}
        return {item.id: found.get(item.id, "") for item in self.items}

    def placed(self, homes: Mapping[str, str]) -> dict[str, list[str]]:
        return {
            bin.id: [item.id for item in self.items if homes[item.id] == bin.id]
            for bin in self.bins
        }

    def total(self, homes: Mapping[str, str], bin: str) -> str:
        """A bin's points or, if no item has any, how many it holds."""
        points = [item.points for item in self.items if homes[item.id] == bin]
        priced = any(item.points for item in self.items)
        return f"{sum(points):,} pts" if priced else f"{len(points):,}"

    def tallies(self, placed: Placed) -> dict[str, Tally]:
        """One for each bin, and under "" one for the whole."""
        homes = self.homes(placed)
        judged = self.judge(self.placed(homes), self.earlier)
        tallies = {}
        for bin in self.bins:
            tally = judged.get(bin.id, Tally())
            total = tally.total or self.total(homes, bin.id)
            tallies[bin.id] = Tally(total, tally.faults, tally.title or bin.label)
        whole = judged.get("", Tally())
        return {**tallies, "": Tally(whole.total, whole.faults)}

    def faults(self, placed: Placed) -> list[str]:
        return [
            f"{tally.title}: {fault}" if tally.title else fault
            for tally in self.tallies(placed).values()
            for fault in tally.faults
        ]

    def check(self, answer: Answer) -> dict[str, list[str]]:
        self._check_shape(answer)
        homes, before = self.homes(answer), self.homes(self.default)
        for item in self.items:
            if item.fixed and homes[item.id] != before[item.id]:
                raise Refusal(f"{item.label} cannot be moved. {item.fixed}")
            if not (homes[item.id] or self.left_out or item.fixed):
                raise Refusal(f"{item.label} still needs a place.")
        if self.strict and (faults := self.faults(answer)):
            raise Refusal(" ".join(faults))
        return self.placed(homes)

    def example(self) -> Answer:
        return self.placed(self.homes(self.default))

    def random(self, generator: Random) -> dict[str, list[str]]:
        """The default, after some moves that break no further rule."""
        homes = self.homes(self.default)
        free = [item.id for item in self.items if not item.fixed]
        places = [bin.id for bin in self.bins] + [""] * bool(self.left_out)
        for _ in range(_RANDOM_MOVES if free else 0):
            moved = {**homes, generator.choice(free): generator.choice(places)}
            if set(self.faults(self.placed(moved))) <= set(self.faults(self.placed(homes))):
                homes = moved
        return self.placed(homes)

    def _check_shape(self, answer: Answer) -> None:
        bins = [bin.id for bin in self.bins]
        if not isinstance(answer, dict) or any(key not in bins for key in answer):
            raise Refusal(f"give an object with a list under any of: {', '.join(bins)}.")
        known, seen = {item.id: item for item in self.items}, set()
        for bin, ids in answer.items():
            if not isinstance(ids, list | tuple):
                raise Refusal(f"give a list under “{bin}”.")
            for id in ids:
                if not isinstance(id, str) or id not in known:
                    raise Refusal(
                        f"nothing here is called “{id}”. Choose from: {', '.join(known)}."
                    )
                if id in seen:
                    raise Refusal(f"{known[id].label} cannot be in two places.")
                seen.add(id)
