"""A journal as the rows of a database. `writing` adds to them, through sqlite-utils.

They are read in plain SQL, so that no launch or export waits 35 ms for that library to load.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from sqlite3 import Connection
from typing import Any, TypeVar, cast

import msgspec

from forlorn.campaign.journal import Alike, Entry, Filed, Former, Head, Page, Reach
from forlorn.campaign.pending import Queue
from forlorn.campaign.players import Player
from forlorn.campaign.records import Charter, Clock, Fact, Record, tag_of
from forlorn.campaign.storage.codec import (
    decode_entry,
    decode_fact,
    decode_record,
    unpack,
    unpack_facts,
    unpack_filed,
)
from forlorn.campaign.storage.connection import damaged, plainly, rows_of, sqlite_finding
from forlorn.campaign.storage.schema import COLUMNS, Row, checksum, head_checksum
from forlorn.campaign.storage.trimming import Trimmed, made_whole, sharing_records
from forlorn.map.progress import tracked

F = TypeVar("F", bound=Fact)

_STANDS = "EXISTS (SELECT 1 FROM entries WHERE number = entry AND standing)"
PHOTO = "photo/"  # and its id: a kind in the archive that belongs to no entry
# Kinds in the archive that hold records as they stood before an entry, and which records those are.
PLAY, RULES = "before/play", "before/rules"
BEFORE = {
    PLAY: "kind NOT IN ('rule_data', 'old_answer', 'kept_rolls')",  # if it begins a turn
    RULES: "kind = 'rule_data'",  # which is large, so only if it changes that
}
_REACH = msgspec.json.Decoder(Reach)
ONE_RECORD = "kind = ? AND id = ?"


class Tables:
    def __init__(self, db: Connection, name: str) -> None:
        self.db, self.name = db, name
        self._read_once = cache(unpack_filed)  # for old battles, which rules count again and again

    def head(self) -> Head:
        with plainly(self.name):
            row = self.only_row("head")
            undone_for = msgspec.json.decode(str(row["undone_for"]))
            return msgspec.convert(row | {"undone_for": undone_for}, Head)

    def records(self) -> list[Record]:
        with plainly(self.name):
            rows = self.db.execute("SELECT kind, body FROM records")
            facts = [decode_record(kind, body) for kind, body in rows]
        if not {Clock, Charter, Player, Queue} <= {type(fact) for fact in facts}:
            raise damaged(self.name, "records are missing")
        return [fact for fact in facts if isinstance(fact, Record)]

    def formers(self) -> list[Former]:
        with plainly(self.name):
            rows = self._rows("formers ORDER BY serial DESC")
            return [msgspec.json.decode(str(row["body"]), type=Former) for row in rows]

    def entries(self) -> Iterator[Entry[Record]]:
        with plainly(self.name):
            for row in self._rows(f"records WHERE {ONE_RECORD}", tag_of(Queue), ""):
                if isinstance(queue := decode_fact(row["body"]), Queue):
                    rows = self._rows("entries WHERE standing ORDER BY number DESC")
                    yield from made_whole(map(_entry_in, rows), queue, backwards=True)

    def history(self, former: Former | None = None) -> list[Page]:
        wanted = set(former.numbers) if former else set()
        with plainly(self.name):
            rows = self._rows("entries ORDER BY number")
            kept = [r for r in rows if (r["number"] in wanted if former else r["standing"])]
            return self._pages(tracked(kept, "Reading the campaign’s history…", every=100))

    def outline(self) -> list[Alike]:
        with plainly(self.name):
            rows = rows_of(
                self.db,
                "SELECT reach, count(*) AS count, min(number) AS first, max(number) AS last "
                "FROM entries WHERE standing GROUP BY reach",
            )
            return [
                Alike(_REACH.decode(str(row["reach"])), row["count"], row["first"], row["last"])
                for row in rows
            ]

    def stretch(self, first: int, last: int) -> tuple[list[Record], list[Page]]:
        with plainly(self.name):
            start, facts = self._before(PLAY, "entry <= ?", first, "turn DESC") or (0, [])
            _, rules = self._before(RULES, "entry >= ?", start, "entry") or (0, self._rule_data())
            records = [fact for fact in (*rules, *facts) if isinstance(fact, Record)]
            queue = next((each for each in records if isinstance(each, Queue)), None)
            where = "standing AND number BETWEEN ? AND ?"
            rows = self._rows(f"entries WHERE {where} ORDER BY number", start, last)
            return records, self._pages(rows, queue)

    def _before(self, kind: str, which: str, entry: int, by: str) -> tuple[int, list[Fact]] | None:
        where = f"kind = ? AND {which} AND {_STANDS}"
        rows = self._rows(f"archive WHERE {where} ORDER BY {by} LIMIT 1", kind, entry)
        return next(((row["entry"], unpack_facts(row["body"])) for row in rows), None)

    def _rule_data(self) -> list[Fact]:
        rows = self._rows(f"records WHERE {BEFORE[RULES]}")
        return [decode_fact(row["body"]) for row in rows]

    def _pages(self, rows: Iterable[Row], queue: Queue[Any] | None = None) -> list[Page]:
        whole = made_whole(map(_entry_in, tracked(list(rows), every=500)), queue)
        entries = list(sharing_records(whole))
        filing: dict[int, list[Filed]] = {entry.number: [] for entry in entries}
        values = [min(filing, default=0), max(filing, default=0), *BEFORE]
        where = "entry BETWEEN ? AND ? AND kind NOT IN (?, ?)"
        archive = list(self._rows(f"archive WHERE {where} ORDER BY rowid", *values))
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
            for row in self._rows(f"archive WHERE {where} ORDER BY turn DESC, rowid DESC", *values):
                yield from cast(list[F], read(kind, row["body"])[::-1])

    def photo(self, id: str) -> bytes:
        with plainly(self.name):
            found = [r["body"] for r in self._rows("archive WHERE kind = ?", PHOTO + id)]
        return next((jpeg for jpeg in found if isinstance(jpeg, bytes)), b"")

    def close(self) -> None:
        self.db.close()

    def only_row(self, table: str) -> Row:
        rows = list(self._rows(table))
        if len(rows) != 1:
            raise damaged(self.name, "its header is missing")
        return rows[0]

    def flaw(self) -> str:
        """How the rows differ from what was written, if they do."""
        with plainly(self.name):
            if finding := sqlite_finding(self.db):
                return finding
            head = self.only_row("head")
            rows = (row for table in COLUMNS if table != "head" for row in self._rows(table))
            matches = sum(map(checksum, rows)) + head_checksum(head) == head["sum"]
        return "" if matches else "it does not match its checksum"

    def holds_all_of(self, other: "Tables") -> bool:
        """Whether every entry of the other is here too, standing or not."""
        with plainly(self.name):
            mine = {row["number"]: row["body"] for row in self._rows("entries")}
            return all(mine.get(r["number"]) == r["body"] for r in other._rows("entries"))

    def _rows(self, which: str, *values: object) -> Iterator[Row]:
        return rows_of(self.db, f"SELECT * FROM {which}", *values)


def _entry_in(row: Row) -> Trimmed:
    return decode_entry(unpack(row["body"]))
