"""The campaign file: one SQLite transaction for each entry."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import msgspec

from forlorn.campaign.errors import SaveError, Unavailable
from forlorn.campaign.journal import Entry, Filed, Former, Head, Page
from forlorn.campaign.players import Player
from forlorn.campaign.records import Charter, Clock, Fact, Record, tag_of
from forlorn.campaign.ruleset import RuleSet
from forlorn.campaign.steps import Queue
from forlorn.campaign.storage.backups import back_up
from forlorn.campaign.storage.codec import decode_entry, decode_fact, encode
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.campaign.storage.schema import APPLICATION_ID, FORMAT_VERSION, migrate
from forlorn.map.files import MapError, pack_map, unpack_map
from forlorn.map.model import NO_MAP, Map

F = TypeVar("F", bound=Fact)

_PAGE = 8  # rows: most readers want only the latest few
_PROGRAMS = """
    SELECT 1 FROM sqlite_schema WHERE lower(type) NOT IN ('table', 'index') OR NOT rootpage
"""


class Save:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._plainly():
            # mode=rw, because SQLite would otherwise create a missing file.
            self.db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)
        # The default would report a spoilt byte by quoting its whole record, secrets and all.
        self.db.text_factory = bytes.decode

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            if not path.is_file():
                problem = "is a folder" if path.is_dir() else "does not exist"
                raise SaveError(f"{path} {problem}. Choose a .forlorn campaign file.")
        except OSError as error:
            raise SaveError(f"{path} cannot be opened: {error.strerror}.") from None
        if path.stat().st_size == 0:
            raise SaveError(f"{path.name} is empty, so it holds no campaign.")
        save = cls(path)
        try:
            save._admit()
        except BaseException:
            save.close()
            raise
        return save

    @classmethod
    def create(cls, path: Path, rules: RuleSet, map: Map, journal: MemoryJournal) -> Self:
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise SaveError(f"{path} already exists. Choose another name.") from None
        except OSError as error:
            raise SaveError(f"{path} cannot be created: {error.strerror}.") from None
        save = cls(path)
        try:
            with save._plainly():
                save._configure()
                migrate(save.db)
                with save._transaction():
                    head = msgspec.structs.astuple(journal.head())
                    save.db.execute("INSERT INTO campaign VALUES (?, ?)", [rules.id, pack_map(map)])
                    save.db.execute("INSERT INTO head VALUES (?, ?, ?, ?)", head)
                    for entry, filed in journal.set_aside:
                        save._file(entry, filed, standing=False)
                    for entry, filed in journal.pages:
                        save._insert(entry, filed)
                    for former in journal.formers():
                        save._keep(former)
        except BaseException:
            save.close()
            path.unlink()
            raise
        return save

    def contents(self, rule_sets: Mapping[str, RuleSet]) -> tuple[RuleSet, Map]:
        rules, packed = self._only_row("SELECT rules, map FROM campaign")
        if rules not in rule_sets:
            raise SaveError(f"{self.path.name} uses rules that need a newer Forlorn: {rules}.")
        with self._plainly():
            return rule_sets[rules], unpack_map(str(packed)) if rule_sets[rules].map else NO_MAP

    def head(self) -> Head:
        row = self._only_row("SELECT serial, actor, floor, undone_at FROM head")
        with self._plainly():
            return Head(*msgspec.convert(row, tuple[int, str, int, int]))

    def records(self) -> list[Record]:
        with self._plainly():
            rows = self._rows("SELECT body FROM records")
            facts = [decode_fact(str(body)) for (body,) in rows]
        if not {Clock, Charter, Player, Queue} <= {type(fact) for fact in facts}:
            raise self._damaged("records are missing")
        return [fact for fact in facts if isinstance(fact, Record)]

    def append(self, head: Head, entry: Entry[Record], filed: Sequence[Filed]) -> None:
        with self._writing(head):
            self._insert(entry, filed)

    def abandon(self, head: Head, entries: Sequence[Entry[Record]]) -> None:
        with self._writing(head):
            for entry in entries:
                self._take_back(entry)

    def rewrite(
        self, head: Head, former: Former, dropped: Sequence[Page], added: Sequence[Page]
    ) -> None:
        with self._writing(head, after=former.serial):
            self._keep(former)
            for entry, _ in reversed(dropped):
                self._take_back(entry)
            for entry, filed in added:
                self._insert(entry, filed)

    def formers(self) -> list[Former]:
        rows = self._rows("SELECT body FROM formers ORDER BY serial DESC")
        with self._plainly():
            return [msgspec.json.decode(str(body), type=Former) for (body,) in rows]

    def copy_to(self, path: Path) -> None:
        """Write the whole campaign to a new file."""
        with self._plainly():
            self.db.execute("VACUUM INTO ?", [str(path.resolve())])

    def move_head(self, head: Head) -> None:
        with self._writing(head):
            pass

    def entries(self) -> Iterator[Entry[Record]]:
        query = "SELECT body FROM entries WHERE standing ORDER BY number DESC"
        with self._plainly():
            for (body,) in self._paged(query):
                yield decode_entry(str(body))

    def history(self, former: Former | None = None) -> list[Page]:
        entries = "SELECT number FROM entries WHERE standing"
        if former:
            entries = "SELECT value FROM json_each(?)"
        values = [encode(former.numbers)] if former else []
        facts = f"SELECT entry, turn, body FROM archive WHERE entry IN ({entries}) ORDER BY id"
        bodies = f"SELECT number, body FROM entries WHERE number IN ({entries}) ORDER BY number"
        filing: dict[int, list[Filed]] = defaultdict(list)
        with self._plainly():
            for number, turn, body in self._rows(facts, *values):
                filing[number].append(Filed(turn, decode_fact(str(body))))
            return [(decode_entry(str(body)), filing[n]) for n, body in self._rows(bodies, *values)]

    def filed(self, kind: type[F], first_turn: int, last_turn: int | None) -> Iterator[F]:
        query = (
            "SELECT body FROM archive WHERE kind = ? AND standing = 1 AND turn BETWEEN ? AND ? "
            "ORDER BY turn DESC, id DESC"
        )
        last = 2**31 if last_turn is None else last_turn
        with self._plainly():
            for (body,) in self._paged(query, tag_of(kind), first_turn, last):
                yield cast(F, decode_fact(str(body)))

    def integrity_faults(self) -> list[str]:
        return [fault for (fault,) in self._rows("PRAGMA integrity_check") if fault != "ok"]

    def close(self) -> None:
        self.db.close()

    def _admit(self) -> None:
        if self._only_row("PRAGMA application_id")[0] != APPLICATION_ID:
            raise SaveError(f"{self.path.name} is not a Forlorn campaign.")
        (version,) = self._only_row("PRAGMA user_version")
        if version > FORMAT_VERSION:
            raise SaveError(f"{self.path.name} was saved by a newer Forlorn. Upgrade to open it.")
        # A trigger or a view is a program, which could rewrite answers or never finish.
        if version < 1 or self._rows(_PROGRAMS):
            raise self._damaged("its tables are not the ones that Forlorn makes")
        with self._plainly():
            self._configure()
            if version < FORMAT_VERSION:
                back_up(self, f"before the upgrade from format {version}")
                migrate(self.db)

    def _configure(self) -> None:
        # The default DELETE journal stays: a copy of an open WAL file can lose every table.
        self.db.execute("PRAGMA synchronous = FULL")
        self.db.execute("PRAGMA trusted_schema = OFF")

    def _insert(self, entry: Entry[Record], filed: Sequence[Filed]) -> None:
        self._file(entry, filed, standing=True)
        self._store((change.record, change.after) for change in entry.changes)

    def _file(self, entry: Entry[Record], filed: Sequence[Filed], *, standing: bool) -> None:
        key = entry.number, standing
        self.db.execute("INSERT INTO entries VALUES (?, ?, ?)", [*key, encode(entry)])
        self.db.executemany(
            "INSERT INTO archive (entry, standing, kind, turn, body) VALUES (?, ?, ?, ?, ?)",
            [(*key, tag_of(type(f.fact)), f.turn, encode(f.fact)) for f in filed],
        )

    def _take_back(self, entry: Entry[Record]) -> None:
        self._store((change.record, change.before) for change in reversed(entry.changes))
        self.db.execute("UPDATE entries SET standing = 0 WHERE number = ?", [entry.number])
        self.db.execute("UPDATE archive SET standing = 0 WHERE entry = ?", [entry.number])

    def _keep(self, former: Former) -> None:
        self.db.execute("INSERT INTO formers VALUES (?, ?)", [former.serial, encode(former)])

    def _store(self, writes: Iterable[tuple[Record, Record | None]]) -> None:
        latest = {(tag_of(type(key)), key.id): record for key, record in writes}
        for (kind, id), record in latest.items():
            if record is None:
                self.db.execute("DELETE FROM records WHERE kind = ? AND id = ?", [kind, id])
            else:
                self.db.execute("REPLACE INTO records VALUES (?, ?, ?)", [kind, id, encode(record)])

    @contextmanager
    def _writing(self, head: Head, *, after: int | None = None) -> Iterator[None]:
        expected = head.serial - 1 if after is None else after
        with self._plainly(), self._transaction():
            moved = self.db.execute(
                "UPDATE head SET serial = ?, actor = ?, floor = ?, undone_at = ? WHERE serial = ?",
                [*msgspec.structs.astuple(head), expected],
            )
            if moved.rowcount != 1:
                raise SaveError(
                    f"{self.path.name} has just been changed by another window or command, "
                    "so this was not saved. Look at what is being asked now."
                )
            yield

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self.db:  # which commits, or rolls back
            self.db.execute("BEGIN")
            yield

    def _rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with self._plainly():
            return self.db.execute(query, values).fetchall()

    def _only_row(self, query: str) -> tuple[Any, ...]:
        rows = self._rows(query)
        if len(rows) != 1:
            raise self._damaged("its header is missing")
        return rows[0]

    def _paged(self, query: str, *values: object) -> Iterator[tuple[Any, ...]]:
        # In pages, because a cursor left open by a caller that stops early would lock the file.
        offset, size = 0, _PAGE
        while rows := self._rows(f"{query} LIMIT ? OFFSET ?", *values, size, offset):
            yield from rows
            offset, size = offset + size, size * 8

    def _damaged(self, cause: object) -> SaveError:
        return SaveError(f"{self.path.name} is damaged ({cause}). Use a backup, if it has one.")

    @contextmanager
    def _plainly(self) -> Iterator[None]:
        """Turn a library's error into one that says what to do."""
        name = self.path.name
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0)
            if code == sqlite3.SQLITE_READONLY_DBMOVED:
                raise Unavailable(
                    f"{name} has been moved, replaced or deleted since it was opened, "
                    "so this was not saved. If you still have the file, open it again. "
                    "If not, keep the campaign with File › Save a copy before you close it."
                ) from error
            code &= 0xFF  # the rest only refines it
            if code == sqlite3.SQLITE_READONLY:
                raise Unavailable(
                    f"{name} is read-only, or its folder is. Nothing has changed. "
                    "Copy it to a folder that you may write to, and open the copy."
                ) from error
            if code == sqlite3.SQLITE_BUSY:
                raise Unavailable(
                    f"{name} is in use by another program. Nothing has changed. Try again."
                ) from error
            if code == sqlite3.SQLITE_NOTADB:
                raise SaveError(f"{name} is not a Forlorn campaign.") from error
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
                raise self._damaged(error) from error
            raise Unavailable(
                f"{name} cannot be used ({error}). Nothing has changed. Check that it is still "
                "there, that you may write to it and that the disk has room, then try again."
            ) from error
        except (msgspec.DecodeError, UnicodeDecodeError, MapError) as error:
            raise self._damaged("part of it cannot be read") from error
