"""A journal as the rows of a database, which are read and written through sqlite-utils."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast
from uuid import UUID

import msgspec
from sqlite_utils import Database
from sqlite_utils.db import Table

from forlorn.campaign.journal import Alike, Entry, Filed, Former, Head, Page, Reach, reach_of
from forlorn.campaign.pending import Queue
from forlorn.campaign.players import Player
from forlorn.campaign.records import Charter, Clock, Fact, Record, RuleData, tag_of
from forlorn.campaign.storage.codec import (
    decode_entry,
    decode_fact,
    decode_record,
    encode,
    pack,
    unpack,
    unpack_facts,
    unpack_filed,
)
from forlorn.campaign.storage.connection import damaged, plainly, sqlite_finding
from forlorn.campaign.storage.schema import COLUMNS, Row, checksum, head_checksum
from forlorn.campaign.storage.trimming import Trimmed, made_whole, sharing_records, trimmed
from forlorn.map.progress import report, tracked

F = TypeVar("F", bound=Fact)

_STANDS = "EXISTS (SELECT 1 FROM entries WHERE number = entry AND standing)"
_PHOTO = "photo/"  # and its id: a kind in the archive that belongs to no entry
# Kinds in the archive that hold records as they stood before an entry, and which records those are.
_PLAY, _RULES = "before/play", "before/rules"
_BEFORE = {
    _PLAY: "kind NOT IN ('rule_data', 'old_answer', 'kept_rolls')",  # if it begins a turn
    _RULES: "kind = 'rule_data'",  # which is large, so only if it changes that
}
_REACH = msgspec.json.Decoder(Reach)
_ONE_RECORD = "kind = ? AND id = ?"


class KnownTable(Table):
    """Known to be there, which sqlite-utils would otherwise ask SQLite before every use."""

    def exists(self) -> bool:
        return True


class Tables:
    def __init__(self, db: Database, name: str) -> None:
        self.db, self.name = db, name
        self._tables = {table: KnownTable(db, table) for table in COLUMNS}
        self._read_once = cache(unpack_filed)  # for old battles, which rules count again and again
        self._sum = 0  # the checksum of the write in hand

    def head(self) -> Head:
        with plainly(self.name):
            row = self.only_row("head")
            undone_for = msgspec.json.decode(str(row["undone_for"]))
            return msgspec.convert(row | {"undone_for": undone_for}, Head)

    def records(self) -> list[Record]:
        with plainly(self.name):
            rows = self._tables["records"].rows
            facts = [decode_record(row["kind"], row["body"]) for row in rows]
        if not {Clock, Charter, Player, Queue} <= {type(fact) for fact in facts}:
            raise damaged(self.name, "records are missing")
        return [fact for fact in facts if isinstance(fact, Record)]

    def formers(self) -> list[Former]:
        with plainly(self.name):
            rows = self._tables["formers"].rows_where(order_by="serial DESC")
            return [msgspec.json.decode(str(row["body"]), type=Former) for row in rows]

    def entries(self) -> Iterator[Entry[Record]]:
        with plainly(self.name):
            for row in self._tables["records"].rows_where(_ONE_RECORD, [tag_of(Queue), ""]):
                if isinstance(queue := decode_fact(row["body"]), Queue):
                    rows = self._tables["entries"].rows_where("standing", order_by="number DESC")
                    yield from made_whole(map(_entry_in, rows), queue, backwards=True)

    def history(self, former: Former | None = None) -> list[Page]:
        wanted = set(former.numbers) if former else set()
        with plainly(self.name):
            rows = self._tables["entries"].rows_where(order_by="number")
            kept = [r for r in rows if (r["number"] in wanted if former else r["standing"])]
            return self._pages(kept, doing="Reading the campaign’s history…")

    def outline(self) -> list[Alike]:
        with plainly(self.name):
            rows = self._tables["entries"].rows_where(
                "standing GROUP BY reach",
                select="reach, count(*) AS count, min(number) AS first, max(number) AS last",
            )
            return [
                Alike(_REACH.decode(str(row["reach"])), row["count"], row["first"], row["last"])
                for row in rows
            ]

    def stretch(self, first: int, last: int) -> tuple[list[Record], list[Page]]:
        with plainly(self.name):
            start, facts = self._before(_PLAY, "entry <= ?", first, "turn DESC") or (0, [])
            _, rules = self._before(_RULES, "entry >= ?", start, "entry") or (0, self._rule_data())
            records = [fact for fact in (*rules, *facts) if isinstance(fact, Record)]
            queue = next((each for each in records if isinstance(each, Queue)), None)
            where = "standing AND number BETWEEN ? AND ?"
            rows = self._tables["entries"].rows_where(where, [start, last], "number")
            return records, self._pages(rows, queue)

    def _before(self, kind: str, which: str, entry: int, by: str) -> tuple[int, list[Fact]] | None:
        where = f"kind = ? AND {which} AND {_STANDS}"
        rows = self._tables["archive"].rows_where(where, [kind, entry], by, limit=1)
        return next(((row["entry"], unpack_facts(row["body"])) for row in rows), None)

    def _rule_data(self) -> list[Fact]:
        rows = self._tables["records"].rows_where(_BEFORE[_RULES])
        return [decode_fact(row["body"]) for row in rows]

    def _pages(
        self, rows: Iterable[Row], queue: Queue[Any] | None = None, doing: str = ""
    ) -> list[Page]:
        whole = made_whole(map(_entry_in, tracked(list(rows), doing, every=100)), queue)
        entries = list(sharing_records(whole))
        filing: dict[int, list[Filed]] = {entry.number: [] for entry in entries}
        values = [min(filing, default=0), max(filing, default=0), *_BEFORE]
        where = "entry BETWEEN ? AND ? AND kind NOT IN (?, ?)"
        archive = list(self._tables["archive"].rows_where(where, values, "rowid"))
        for row in tracked(archive, every=2000):
            if row["entry"] in filing:
                facts = unpack_facts(row["body"])
                filing[row["entry"]] += [Filed(row["turn"], fact) for fact in facts]
        return [(entry, filing[entry.number]) for entry in entries]

    def filed(self, kind: type[F], first_turn: int, last_turn: int | None) -> Iterator[F]:
        where = f"kind = ? AND turn BETWEEN ? AND ? AND {_STANDS}"
        values = [tag_of(kind), first_turn, 2**31 if last_turn is None else last_turn]
        read = self._read_once if issubclass(kind, Record) else unpack_filed
        with plainly(self.name):
            for row in self._tables["archive"].rows_where(where, values, "turn DESC, rowid DESC"):
                yield from cast(list[F], read(kind, row["body"])[::-1])

    def photo(self, id: str) -> bytes:
        with plainly(self.name):
            found = [
                r["body"] for r in self._tables["archive"].rows_where("kind = ?", [_PHOTO + id])
            ]
        return next((jpeg for jpeg in found if isinstance(jpeg, bytes)), b"")

    def close(self) -> None:
        self.db.close()

    def only_row(self, table: str) -> Row:
        rows = list(self._tables[table].rows)
        if len(rows) != 1:
            raise damaged(self.name, "its header is missing")
        return rows[0]

    def flaw(self) -> str:
        """How the rows differ from what was written, if they do."""
        with plainly(self.name):
            if finding := sqlite_finding(self.db):
                return finding
            head = self.only_row("head")
            rows = (row for t in self._tables.values() if t.name != "head" for row in t.rows)
            matches = sum(map(checksum, rows)) + head_checksum(head) == head["sum"]
        return "" if matches else "it does not match its checksum"

    def holds_all_of(self, other: "Tables") -> bool:
        """Whether every entry of the other is here too, standing or not."""
        with plainly(self.name):
            bodies = "SELECT number, body FROM entries"
            return set(self.db.execute(bodies)).issuperset(other.db.execute(bodies))

    # The rest write within `changing`, or fill new tables, which `set_head` then completes.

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
        table, rows = self._tables["records"], list[Row]()
        for count, ((kind, id), record) in enumerate(latest.items(), 1):
            if count % 2000 == 0:  # an amendment can leave every later answer waiting
                self._insert("records", rows)
                rows = []
                report()
            self._sum -= sum(map(checksum, table.rows_where(_ONE_RECORD, [kind, id])))
            if record:
                rows.append({"kind": kind, "id": id, "body": encode(record)})
            else:
                table.delete_where(_ONE_RECORD, [kind, id])
        self._insert("records", rows)

    def keep(self, formers: Iterable[Former]) -> None:
        self._insert("formers", [{"serial": f.serial, "body": encode(f)} for f in formers])

    def hold(self, photos: Mapping[str, bytes]) -> None:
        for id, jpeg in photos.items():
            if not jpeg:
                archive, its = self._tables["archive"], ("kind = ?", [_PHOTO + id])
                self._sum -= sum(map(checksum, archive.rows_where(*its)))
                archive.delete_where(*its)
            elif not self.photo(id):
                self._insert(
                    "archive", [{"entry": 0, "kind": _PHOTO + id, "turn": 0, "body": jpeg}]
                )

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
                rows = self._tables["records"].rows_where(_BEFORE[kind], select="body")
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

    def rebuild(self, old: "Tables") -> None:
        """The old history, and the records that it leads to in place of the old ones."""
        with plainly(old.name):
            for name in ("campaign", "entries", "archive", "formers"):
                self._insert(name, list(old._tables[name].rows_where(order_by="rowid")))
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
        with self.db.atomic():
            old = self.only_row("head")
            self._sum = old["sum"] - head_checksum(old)
            yield
            self.set_head(head)


def _kept_before(entry: Entry[Record]) -> Iterator[str]:
    if entry.changes and entry.changes[-1].turn > entry.turn:
        yield _PLAY
    if any(isinstance(change.record, RuleData) for change in entry.changes):
        yield _RULES


def _entry_in(row: Row) -> Trimmed:
    return decode_entry(unpack(row["body"]))
