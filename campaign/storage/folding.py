"""An old record that has become part of another with the same id.

That is the one rewrite that needs two records, so each history is followed to see how both stood.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from forlorn.map.progress import tracked

Json = dict[str, Any]
Held = dict[tuple[str, str], Json | None]  # by tag and id


class Fold(NamedTuple):
    part: str
    whole: str
    merge: Callable[[Json, Json], Json]  # the whole and its part, both in the old format

    def concerns(self, change: Json) -> bool:
        return (change["after"] or change["before"])["record"] in (self.part, self.whole)

    def facts(self, facts: Sequence[Json]) -> list[Json]:
        """Those that stand together, or were filed together."""
        parts = {fact["id"]: fact for fact in facts if fact["record"] == self.part}
        return [
            self.merge(fact, parts[fact["id"]])
            if fact["record"] == self.whole and fact["id"] in parts
            else fact
            for fact in facts
            if fact["record"] != self.part
        ]

    def changes(
        self, old: Mapping[int, Sequence[Json]], histories: Iterable[Sequence[int]]
    ) -> dict[int, list[Json]]:
        """By entry, given those that concern it. An entry has the same past in any history."""
        new = {}
        for history in histories:
            held: Held = {}
            for number in tracked(history, every=200):
                new[number] = list(self._follow(old.get(number, ()), held))
        return new

    def _follow(self, changes: Sequence[Json], held: Held) -> Iterator[Json]:
        def merged(id: str) -> Json | None:
            whole, part = deepcopy(held.get((self.whole, id))), held.get((self.part, id))
            return self.merge(whole, part) if whole and part else whole

        for change in changes:
            record = change["after"] or change["before"]
            before = merged(record["id"])
            held[record["record"], record["id"]] = change["after"]
            if before != (after := merged(record["id"])):
                yield {"turn": change["turn"], "before": before, "after": after}
