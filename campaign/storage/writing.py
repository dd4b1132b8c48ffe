"""Writing a journal's rows, through sqlite-utils."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Final
from uuid import UUID

import msgspec
from sqlite_utils import Database
from sqlite_utils.db import Table

from forlorn.campaign.journal import Entry, Former, Head, Page, reach_of
from forlorn.campaign.records import Fact, Record, RuleData, tag_of
from forlorn.campaign.storage.codec import encode, pack
from forlorn.campaign.storage.connection import plainly, rows_of
from forlorn.campaign.storage.schema import (
    APPLICATION_ID,
    COLUMNS,
    FORMAT_VERSION,
    Row,
    checksum,
    head_checksum,
)
from forlorn.campaign.storage.tables import BEFORE, ONE_RECORD, PHOTO, PLAY, RULES, Tables
from forlorn.campaign.storage.trimming import trimmed

_KEYS: Final = {"head": "id", "records": ("kind", "id"), "entries": "number", "formers": "serial"}


class _KnownTable(Table):
    """Known to be there, which sqlite-utils would otherwise ask SQLite before every use."""

    def exists(self) -> bool:
        return True


class Writer(Tables):
    """It writes within `changing`, or fills new tables, which `set_head` then completes."""

    def __init__(self, db: Connection, name: str) -> None:
        super().__init__(db, name)
        self.utils = Database(db, execute_plugins=False)
        self._tables = {table: _KnownTable(self.utils, table) for table in COLUMNS}
        self._sum = 0  # the checksum of the write in hand

    def create_tables(self) -> None:
        for name, columns in COLUMNS.items():
            self.utils.table(name).create(columns, pk=_KEYS.get(name))
        self.utils.table("archive").create_index(["kind", "turn"])
        self.utils.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self.utils.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def describe(self, identity: str, rules: str, map: str) -> None:
        self._insert("campaign", [{"identity": pack(UUID(identity)), "rules": rules, "map": map}])

    def file(self, pages: Iterable[Page], *, standing: bool) -> None:
        entries: list[Row] = []
        archive: list[Row] = []
        for entry, filing in pages:
            number = entry.number
            reach, body = encode(reach_of(entry, filing)), pack(trimmed(entry))
            entries.append(
                {"number": number, "standing": int(standing), "reach": reach, "body": body}
            )
            groups: dict[tuple[str, int], list[Fact]] = defaultdict(list)
            for filed in filing:
                groups[tag_of(type(filed.fact)), filed.turn].append(filed.fact)
            archive += [
                {"entry": number, "kind": kind, "turn": turn, "body": pack(facts)}
                for (kind, turn), facts in groups.items()
            ]
        self._insert("entries", entries)
        self._insert("archive", archive)

    def store(self, writes: Iterable[tuple[Record, Record | None]]) -> None:
        """Each is a record that gives the key, and what goes under it."""
        latest = {(tag_of(type(key)), key.id): record for key, record in writes}
        table, rows = self._tables["records"], []
        for (kind, id), record in latest.items():
            self._sum -= sum(map(checksum, table.rows_where(ONE_RECORD, [kind, id])))
            if record:
                rows.append({"kind": kind, "id": id, "body": encode(record)})
            else:
                table.delete_where(ONE_RECORD, [kind, id])
        self._insert("records", rows)

    def keep(self, formers: Iterable[Former]) -> None:
        self._insert("formers", [{"serial": f.serial, "body": encode(f)} for f in formers])

    def hold(self, photos: Mapping[str, bytes]) -> None:
        for id, jpeg in photos.items():
            if not jpeg:
                archive, its = self._tables["archive"], ("kind = ?", [PHOTO + id])
                self._sum -= sum(map(checksum, archive.rows_where(*its)))
                archive.delete_where(*its)
            elif not self.photo(id):
                self._insert("archive", [{"entry": 0, "kind": PHOTO + id, "turn": 0, "body": jpeg}])

    def set_head(self, head: Head) -> None:
        row = {"id": 1, **msgspec.structs.asdict(head), "undone_for": encode(head.undone_for)}
        self._insert("head", [row | {"sum": self._sum + head_checksum(row)}])

    def add(self, pages: Iterable[Page]) -> None:
        """As each turn begins the records are kept, so that it can be read without the rest."""
        run: list[Page] = []
        for entry, filing in pages:
            for kind in _kept_before(entry):
                self._add(run)
                run = []
                rows = self._tables["records"].rows_where(BEFORE[kind], select="body")
                body = pack([msgspec.Raw(row["body"]) for row in rows])
                row = {"entry": entry.number, "kind": kind, "turn": entry.turn, "body": body}
                self._insert("archive", [row])
            run.append((entry, filing))
        self._add(run)

    def clear_records(self) -> None:
        self._sum -= sum(map(checksum, self._tables["records"].rows))
        self._tables["records"].delete_where()

    def _add(self, pages: Sequence[Page]) -> None:
        self.file(pages, standing=True)
        self.store((c.record, c.after) for entry, _ in pages for c in entry.changes)

    def rebuild(self, old: Tables) -> None:
        """The old history, and the records that it leads to in place of the old ones."""
        with plainly(old.name):
            for name in ("campaign", "entries", "archive", "formers"):
                self._insert(name, list(rows_of(old.db, f"SELECT * FROM {name} ORDER BY rowid")))
        self.store((c.record, c.after) for entry, _ in old.history() for c in entry.changes)
        self.set_head(old.head())

    def take_back(self, entries: Sequence[Entry[Record]]) -> None:
        self.store((c.record, c.before) for entry in entries for c in reversed(entry.changes))
        table = self._tables["entries"]
        rows = [row for e in entries for row in table.rows_where("number = ?", [e.number])]
        self._sum -= sum(map(checksum, rows))
        self._insert("entries", [row | {"standing": 0} for row in rows])

    def _insert(self, table: str, rows: list[Row]) -> None:
        if rows:
            self._sum += sum(map(checksum, rows))
            self._tables[table].insert_all(rows, replace=True)

    @contextmanager
    def changing(self, head: Head) -> Iterator[None]:
        """One transaction: within it, sqlite-utils commits nothing of its own."""
        with self.utils.atomic():
            old = self.only_row("head")
            self._sum = old["sum"] - head_checksum(old)
            yield
            self.set_head(head)


def _kept_before(entry: Entry[Record]) -> Iterator[str]:
    if entry.changes and entry.changes[-1].turn > entry.turn:
        yield PLAY
    if any(isinstance(change.record, RuleData) for change in entry.changes):
        yield RULES
