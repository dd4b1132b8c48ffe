"""An open campaign file. It is read into memory whole, and each write goes to both.

So nothing that happens to the file can spoil what is open, which can always be kept as a copy.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Final, Self
from uuid import uuid4

from forlorn.campaign.errors import Displaced, SaveError, Unavailable
from forlorn.campaign.journal import Entry, Filed, Former, Head, Page
from forlorn.campaign.records import Record
from forlorn.campaign.ruleset import RuleSet
from forlorn.campaign.storage import backups
from forlorn.campaign.storage.backups import Snapshot
from forlorn.campaign.storage.connection import (
    GONE,
    connect,
    damaged,
    format_of,
    identity_in,
    in_memory,
    make_durable,
    plainly,
)
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.campaign.storage.schema import COLUMNS, FORMAT_VERSION, Row, create_tables
from forlorn.campaign.storage.tables import KnownTable, Tables
from forlorn.campaign.storage.upgrade import upgrade
from forlorn.map.files import pack_map, unpack_map
from forlorn.map.model import NO_MAP, Map
from forlorn.map.progress import report, tracked

# Between reports of progress: so many entries, or so many of SQLite's pages.
_BATCH: Final = 200
_PAGES_AT_ONCE: Final = 1000


class Save(Tables):
    def __init__(self, path: Path) -> None:
        """Only reads: an older format is upgraded in memory."""
        self.path, self._seen = path, _signature(path)
        self._flaw: str | None = None  # until it has been looked for
        self._kept: Path | None = None  # the copy of this history, once it has been displaced
        name = path.name
        with plainly(name), ExitStack() as undo:
            self.disk = undo.enter_context(connect(path))
            db = undo.enter_context(in_memory())
            make_durable(self.disk)
            with self.disk.atomic():
                self._format = format_of(self.disk, name)
                self._header = self._header_on_disk()
                self.disk.conn.backup(db.conn)
            if self._format < FORMAT_VERSION:
                self._flaw = upgrade(db, name)
            if any([*db.table(t).columns_dict] != [*columns] for t, columns in COLUMNS.items()):
                raise damaged(name, "its tables are not the ones that Forlorn makes")
            super().__init__(db, name)
            self.identity = identity_in(db, FORMAT_VERSION)
            undo.pop_all()

    @classmethod
    def create(cls, path: Path, rules: RuleSet, map: Map, journal: MemoryJournal) -> Self:
        identity = uuid4().hex
        with closing(in_memory()) as db:
            create_tables(db)
            tables = Tables(db, path.name)
            tables.describe(identity, rules.id, pack_map(map))
            tables.file(journal.set_aside, standing=False)
            tables.add(journal.pages)
            tables.keep(journal.formers())
            tables.hold(journal.photos)
            tables.set_head(journal.head())
            backups.save_copy(db.conn.serialize(), path)
        backups.gather(path, identity)
        return cls(path)

    def settle_in(self) -> None:
        """Claim its backups, and upgrade the file if it can be written. A backup is left alone."""
        if not backups.is_backup(self.path):
            backups.gather(self.path, self.identity)
            if self._format < FORMAT_VERSION and not self.damage:
                with suppress(SaveError):  # the first write tries again, and says why
                    self._upgrade_file()

    def contents(self, rule_sets: Mapping[str, RuleSet]) -> tuple[RuleSet, Map]:
        with plainly(self.name):
            row = self.only_row("campaign")
            try:
                rules = rule_sets[row["rules"]]
            except KeyError:
                raise SaveError(
                    f"{self.name} uses rules that need a newer Forlorn: {row['rules']}."
                ) from None
            return rules, unpack_map(str(row["map"])) if rules.map else NO_MAP

    @property
    def damage(self) -> str:
        """A message, unless it is whole. A damaged file may be looked at, but takes no write."""
        if self._flaw is None:
            try:
                self._flaw = self.flaw()
            except SaveError:
                self._flaw = "part of it cannot be read"
        return self._flaw and str(damaged(self.name, self._flaw))

    def snapshot(self) -> Snapshot:
        return Snapshot(self.path, self.identity, self.db.conn.serialize())

    def refresh(self) -> bool:
        """Take in what another writer has added. Says whether there was anything."""
        if newer := self._successor():
            self._become(newer)
        return newer is not None

    def append(self, head: Head, entry: Entry[Record], filed: Sequence[Filed]) -> None:
        self.extend(head, [(entry, filed)])

    def extend(self, head: Head, pages: Sequence[Page]) -> None:
        with self._writing(head, after=head.serial - len(pages)):
            self.add(pages)

    def abandon(self, head: Head, entries: Sequence[Entry[Record]]) -> None:
        with self._writing(head, after=head.serial - 1):
            self.take_back(entries)

    def rewrite(
        self, head: Head, former: Former, dropped: Sequence[Page], added: Sequence[Page]
    ) -> None:
        """This can be long, so it is done in a copy, and may be cancelled until that is saved."""
        self._expect(former.serial)
        with plainly(self.name), ExitStack() as undo:
            db = undo.enter_context(in_memory())
            self.db.conn.backup(db.conn)
            draft = Tables(db, self.name)
            with draft.changing(head):
                draft.keep([former])
                for pages in _in_batches(dropped[::-1], "Setting the old history aside…"):
                    draft.take_back([entry for entry, _ in pages])
                for pages in _in_batches(added, "Writing the new history…"):
                    draft.add(pages)
            self._expect(former.serial)
            self._back_up(self.snapshot(), former.why)  # last, or each cancelled try leaves one
            with self._held():
                db.conn.backup(self.disk.conn, pages=_PAGES_AT_ONCE, progress=_report_saving)
                undo.pop_all()
                self.db.close()
                super().__init__(db, self.name)
                self._written()

    def move_head(self, head: Head) -> None:
        with self._writing(head, after=head.serial - 1):
            pass

    def keep_photo(self, head: Head, id: str, jpeg: bytes) -> None:
        with self._writing(head, after=head.serial - 1):
            self.hold({id: jpeg})

    def close(self) -> None:
        self.disk.close()
        self.db.close()

    def _expect(self, serial: int) -> None:
        """Refuses a write unless the file is whole, and stands where the writer last saw it."""
        if _signature(self.path) is None:
            raise Unavailable(GONE.format(self.name))
        if newer := self._successor():
            newer.close()
        if newer or self.head().serial != serial:
            raise self._overtaken()
        if self.damage:
            raise SaveError(self.damage)
        if self._format < FORMAT_VERSION:
            self._upgrade_file()

    @contextmanager
    def _writing(self, head: Head, *, after: int) -> Iterator[None]:
        """The statements that sqlite-utils runs in memory are one transaction in the file."""
        self._expect(after)
        statements: list[tuple[str, Any]] = []
        with plainly(self.name), self.db.atomic():
            with self.db.tracer(lambda *run: statements.append(run)), self.changing(head):
                yield
            with self._locked("IMMEDIATE"):
                for sql, values in statements:
                    if sql.lstrip().upper().startswith(("INSERT", "DELETE")):
                        self.disk.execute(sql, values)
        self._written()

    def _written(self) -> None:
        self._seen, self._header, self._kept = _signature(self.path), [self.only_row("head")], None

    @contextmanager
    def _locked(self, how: str) -> Iterator[None]:
        # Not `atomic`, whose plain BEGIN would fail at once, and not wait, behind another writer.
        with self.disk.conn:
            self.disk.execute(f"BEGIN {how}")
            if self._header_on_disk() != self._header:
                raise self._overtaken()
            yield

    @contextmanager
    def _held(self) -> Iterator[None]:
        """Keeps others out while the whole file is replaced, which is a transaction of its own."""
        self.disk.execute("PRAGMA locking_mode = EXCLUSIVE")  # so the lock outlasts the check
        try:
            with self._locked("EXCLUSIVE"):
                self.disk.table("head").delete_where("FALSE")  # to fail now, if it is read-only
            yield
        finally:
            self.disk.execute("PRAGMA locking_mode = NORMAL")
            self._header_on_disk()  # the lock goes with the next read

    def _upgrade_file(self) -> None:
        with plainly(self.name), self._held():
            old = Snapshot(self.path, self.identity, self.disk.conn.serialize())
            self._back_up(old, f"before the upgrade from format {self._format}")
            self.db.conn.backup(self.disk.conn)
            self._format = FORMAT_VERSION
            self._written()

    @staticmethod
    def _back_up(snapshot: Snapshot, why: str) -> None:
        report("Making a backup…")
        backups.back_up(snapshot, why)
        report()

    def _successor(self) -> "Save | None":
        """The file, if it has moved on. If it has lost any of this history, that is kept."""
        if (signature := _signature(self.path)) is None or self._is_unchanged(signature):
            return None
        try:
            other = Save(self.path)
        except Unavailable:
            raise
        except SaveError as error:
            raise self._displaced(str(error)) from error
        with ExitStack() as undo:
            undo.callback(other.close)
            if other.damage and not self.damage:
                raise self._displaced(other.damage)
            if other.identity != self.identity or not other.holds_all_of(self):
                raise self._displaced(
                    f"{self.name} was replaced while it was open, perhaps by a syncing program, "
                    "and lacks answers that were given here."
                )
            same = (other.only_row("head"), other.damage) == (self.only_row("head"), self.damage)
            undo.pop_all()
        if same:
            self._become(other)
        return None if same else other

    def _is_unchanged(self, signature: tuple[int, ...]) -> bool:
        if signature != self._seen:
            return False
        # A coarse clock can hide a change, and SQLite trusts its cache if two counters agree.
        try:
            with plainly(self.name):
                self.disk.execute("PRAGMA shrink_memory")
                return self._header_on_disk() == self._header
        except Unavailable:
            raise
        except SaveError:
            return False

    def _become(self, other: "Save") -> None:
        self.close()
        vars(self).update(vars(other))

    def _header_on_disk(self) -> list[Row]:
        return list(KnownTable(self.disk, "head").rows)

    def _displaced(self, cause: str) -> Displaced:
        if self._kept is None:
            snapshot = self.snapshot()
            self._kept = backups.copy_beside(self.path, snapshot.content, "displaced")
            with suppress(SaveError):  # so that it can be restored in place, too
                backups.back_up(snapshot, "displaced by another file")
        return Displaced(f"{cause} The campaign as it stood here is in {self._kept}.", self._kept)

    def _overtaken(self) -> SaveError:
        return SaveError(
            f"{self.name} has just been changed by another window or command, or a phone, "
            "so this was not saved. Look at what is being asked now."
        )


def _in_batches(pages: Sequence[Page], doing: str) -> Iterator[Sequence[Page]]:
    for start in tracked(range(0, len(pages), _BATCH), doing):
        yield pages[start : start + _BATCH]


def _report_saving(_status: int, left: int, total: int) -> None:
    if left:  # with none it is committed, and too late to cancel
        report("Saving…", total - left, total)


def _signature(path: Path) -> tuple[int, ...] | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns
