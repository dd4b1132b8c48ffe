"""Reaching a campaign file through SQLite, and saying plainly what went wrong."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any, Final
from uuid import UUID

import msgspec
from sqlite_utils import Database

from forlorn.campaign.errors import SaveError, Unavailable
from forlorn.campaign.storage.codec import unpack
from forlorn.campaign.storage.schema import APPLICATION_ID, FORMAT_VERSION
from forlorn.map.files import MapError

MOST_MEGABYTES: Final = 1000

GONE: Final = (
    "{} has been moved, replaced or deleted since it was opened, so this was not saved. "
    "If you still have the file, open it again. "
    "If not, keep the campaign with File › Save a copy before you close it."
)


def in_memory() -> Database:
    return _database(":memory:")


def connect(path: Path) -> Database:
    try:
        if not path.is_file():
            problem = "is a folder" if path.is_dir() else "does not exist"
            raise SaveError(f"{path} {problem}. Choose a .forlorn campaign file.")
        size = path.stat().st_size
    except OSError as error:
        raise SaveError(f"{path} cannot be opened: {error.strerror}.") from None
    if size == 0:
        raise SaveError(f"{path.name} is empty, so it holds no campaign.")
    if size > MOST_MEGABYTES * 1_000_000:
        raise SaveError(f"{path.name} is over a campaign’s limit of {MOST_MEGABYTES:,} MB.")
    # mode=rw, because SQLite would otherwise create a missing file.
    return _database(f"{uri_of(path.resolve())}?mode=rw")


def uri_of(path: PurePath) -> str:
    """SQLite takes no host, so a network share's goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def make_durable(file: Database) -> None:
    # The default DELETE journal stays: a copy of an open WAL file can lose every table.
    file.execute("PRAGMA synchronous = EXTRA")  # which syncs the folder too
    file.execute("PRAGMA fullfsync = ON")


def format_of(db: Database, name: str) -> int:
    """Refuses any file that this Forlorn must not read."""
    if pragma(db, "application_id") != APPLICATION_ID:
        raise SaveError(f"{name} is not a Forlorn campaign.")
    version: int = pragma(db, "user_version")
    if version > FORMAT_VERSION:
        raise SaveError(f"{name} was saved by a newer Forlorn. Upgrade to open it.")
    # A trigger or a view is a program, which could rewrite answers or never finish.
    programs = "lower(type) NOT IN ('table', 'index') OR NOT rootpage"
    if version < 1 or db.table("sqlite_schema").count_where(programs):
        raise damaged(name, "its tables are not the ones that Forlorn makes")
    return version


def identity_of(path: Path) -> str:
    """Which campaign a file holds, even a damaged one, or "" if it cannot be told."""
    try:
        with plainly(path.name), closing(connect(path)) as file:
            file.execute("PRAGMA writable_schema = ON")  # or one that is cut short is not read
            return identity_in(file, format_of(file, path.name))
    except SaveError:
        return ""


def identity_in(db: Database, version: int) -> str:
    if version == 1:  # which stores none, but its first entry has the moment and the players
        for row in db.table("entries").rows_where("number = 1", select="body"):
            entry = msgspec.json.encode(msgspec.json.decode(str(row["body"])))
            return hashlib.sha256(entry).hexdigest()[:32]
    else:
        for row in db.table("campaign").rows_where(select="identity"):
            return msgspec.json.decode(unpack(row["identity"]), type=UUID).hex
    raise msgspec.DecodeError("its first row is missing")


def pragma(db: Database, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchall()[0][0]


def sqlite_finding(db: Database) -> str:
    finding = pragma(db, "integrity_check(1)")
    return "" if finding == "ok" else f"SQLite finds: {' '.join(finding.split())}"


def damaged(name: str, cause: object) -> SaveError:
    return SaveError(f"{name} is damaged ({cause}). Use a backup, if it has one.")


@contextmanager
def plainly(name: str) -> Iterator[None]:
    """Turn a library's error into one that says what to do."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        if code == sqlite3.SQLITE_READONLY_DBMOVED:
            raise Unavailable(GONE.format(name)) from error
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
            raise damaged(name, error) from error
        raise Unavailable(
            f"{name} cannot be used ({error}). Nothing has changed. Check that it is still "
            "there, that you may write to it and that the disk has room, then try again."
        ) from error
    except (msgspec.DecodeError, UnicodeDecodeError, zlib.error, RecursionError, MapError) as error:
        raise damaged(name, "part of it cannot be read") from error


def _database(uri: str) -> Database:
    connection = sqlite3.connect(uri, uri=True)
    # The default would report a spoilt byte by quoting its whole record, secrets and all.
    connection.text_factory = bytes.decode
    db = Database(connection, execute_plugins=False)
    db.execute("PRAGMA trusted_schema = OFF")
    return db
