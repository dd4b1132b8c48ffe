"""The current records. Only the engine holds this; everything else gets a view."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from forlorn.campaign.journal import Change, Journal
from forlorn.campaign.pending import Pending
from forlorn.campaign.records import DEFINITION, PUBLIC, Clock, Record, RuleData
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import Map


class Index(Protocol):
    """A summary of one kind of record, which is amended as each of them changes."""

    def follow(self, id: str, record: Any, /) -> None:
        """The public now sees this record under that id, or None."""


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
        self.keeps_log = True
        # While an entry is being made the stored queue is behind, and this gives the steps to come.
        self.running: Callable[[], Sequence[Pending]] | None = None
        self.original: State | None = None  # if this is a copy
        self.replace_records(records)

    def replace_records(self, records: Iterable[Record]) -> None:
        self.tables: defaultdict[type[Record], dict[str, Any]] = defaultdict(dict)
        self.secret_kinds: set[type[Record]] = set()  # that have ever had a record kept from anyone
        self.handlers, self.turn = self.rules.usual_handlers, 0  # both follow the records
        self.memos: dict[object, Any] = {}
        # Plans, by player, and whatever else lasts until the game changes. A copy has its own.
        self.fleeting: dict[object, Any] = {}
        self.indexes: defaultdict[type[Record], dict[object, Index]] = defaultdict(dict)
        self._resting_on: defaultdict[type[Record], set[object]] = defaultdict(set)
        self._shared: set[type[Record]] = set()  # the tables that a copy has too
        for record in records:
            self.write(type(record), record.id, record)

    def records(self) -> list[Record]:
        return [record for table in list(self.tables.values()) for record in table.values()]

    def copy(self) -> "State":
        """One to change freely. The two share each table, and each memo, until it changes."""
        for kind, keys in self.indexes.items():  # neither may amend what the other reads
            self._resting_on[kind].update(keys)
        self.indexes.clear()
        self._shared = set(self.tables)
        copy = State(self.rules, self.map, self.journal, last_turn=self.last_turn)
        copy.tables, copy._shared = self.tables.copy(), self._shared.copy()
        copy.handlers, copy.turn = self.handlers, self.turn
        copy.original, copy.secret_kinds = self, self.secret_kinds.copy()
        # These sets only grow, and a key too many does no harm.
        copy.memos, copy._resting_on = self.memos.copy(), self._resting_on.copy()
        return copy

    def keep_only(self, kind: type[Record], records: Iterable[Record]) -> None:
        """In a copy: drop all the others of that kind."""
        self.tables[kind] = {record.id: record for record in records}
        for key in self._resting_on.pop(kind, ()):
            self.memos.pop(key, None)

    def remember(self, key: object, value: object, sources: Sequence[type[Record]]) -> None:
        """Keep it in `memos` until a record of one of those kinds changes."""
        self.memos[key] = value
        original = self.original
        for kind in sources:
            self._resting_on[kind].add(key)
            if original and original.tables[kind] is not self.tables[kind]:
                original = None
        # It rests only on tables that the two still share, so other copies need not work it out.
        if original and original.rules is self.rules and key not in original.memos:
            original.remember(key, value, sources)

    def write(self, kind: type[Record], id: str, record: Record | None) -> None:
        if self.fleeting and not kind.apart_from_plans:
            self.fleeting.clear()
        if kind in self._shared:
            self._shared.remove(kind)
            self.tables[kind] = self.tables[kind].copy()
        if record is None:
            self.tables[kind].pop(id, None)
        else:
            self.tables[kind][id] = record
            if PUBLIC not in record.audience:
                self.secret_kinds.add(kind)
        if kind is Clock:
            self.turn = record.turn if isinstance(record, Clock) else 0
        elif kind is RuleData:
            self._follow_rules(id)
        if kind in self._resting_on:
            for key in self._resting_on.pop(kind):
                self.memos.pop(key, None)
        if kind in self.indexes:
            for index in self.indexes[kind].values():
                index.follow(id, record if record and PUBLIC in record.audience else None)

    def _follow_rules(self, changed: str) -> None:
        data = self.tables[RuleData]
        if changed == DEFINITION and changed in data:
            self.rules = self.rules.defined_by(data[changed].body)
            self.memos.clear()
            self.indexes.clear()
        needed = any(data[name].body for name in self.rules.needs & data.keys())
        self.handlers = self.rules.handlers if needed else self.rules.usual_handlers

    def revert(self, changes: Iterable[Change[Record]]) -> None:
        for change in reversed(list(changes)):
            self.write(type(change.record), change.record.id, change.before)
