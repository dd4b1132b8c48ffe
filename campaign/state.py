"""The current records. Only the engine holds this; everything else gets a view."""

from collections.abc import Iterable
from typing import Any

from forlorn.campaign.journal import Change, Journal
from forlorn.campaign.records import Record
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import Map

# What something remembered was worked out from: one kind of record, or several.
Sources = type[Record] | tuple[type[Record], ...]


class State:
    def __init__(
        self,
        rules: RuleSet,
        map: Map,
        journal: Journal,
        records: Iterable[Record] = (),
        last_turn: int | None = None,
    ) -> None:
        self.rules = rules
        self.map = map
        self.journal = journal
        self.last_turn = last_turn  # set for a past state, which hides what was filed later
        self.tables: dict[type[Record], dict[str, Any]] = {}
        self.memos: dict[Sources, dict[object, Any]] = {}
        self._shared_memos: dict[type[Record], set[Sources]] = {}  # those with several sources
        self.replace_records(records)

    def replace_records(self, records: Iterable[Record]) -> None:
        self.tables, self.memos = {}, {}
        for record in records:
            self.write(type(record), record.id, record)

    def records(self) -> list[Record]:
        return [record for table in self.tables.values() for record in table.values()]

    def memo(self, sources: Sources) -> dict[object, Any]:
        """A place to remember things, which is emptied when one of those records changes."""
        if isinstance(sources, tuple) and sources not in self.memos:
            for kind in sources:
                self._shared_memos.setdefault(kind, set()).add(sources)
        return self.memos.setdefault(sources, {})

    def write(self, kind: type[Record], id: str, record: Record | None) -> None:
        table = self.tables.setdefault(kind, {})
        if record is None:
            table.pop(id, None)
        else:
            table[id] = record
        self.memos.pop(kind, None)
        for sources in self._shared_memos.get(kind, ()):
            self.memos.pop(sources, None)

    def revert(self, changes: Iterable[Change[Record]]) -> None:
        for change in reversed(list(changes)):
            self.write(type(change.record), change.record.id, change.before)
