"""The tables of a campaign file, and their checksum."""

import zlib
from typing import Any, Final

import msgspec
from sqlite_utils import Database

APPLICATION_ID: Final = int.from_bytes(b"FRLN")
FORMAT_VERSION: Final = 2

Row = dict[str, Any]

COLUMNS: Final[dict[str, dict[str, Any]]] = {
    "campaign": {"identity": bytes, "rules": str, "map": str},
    "head": {
        "id": int,
        "serial": int,
        "actor": str,
        "floor": int,
        "undone_at": int,
        "undone_for": str,
        "sum": int,
    },
    "records": {"kind": str, "id": str, "body": str},
    "entries": {"number": int, "standing": int, "reach": str, "body": bytes},
    "archive": {"entry": int, "kind": str, "turn": int, "body": bytes},
    "formers": {"serial": int, "body": str},
}
_KEYS: Final = {"head": "id", "records": ("kind", "id"), "entries": "number", "formers": "serial"}


def create_tables(db: Database) -> None:
    for name, columns in COLUMNS.items():
        db.table(name).create(columns, pk=_KEYS.get(name))
    db.table("archive").create_index(["kind", "turn"])
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def checksum(row: Row) -> int:
    """The head holds the sum of these over the file, which a write amends at little cost."""
    return zlib.crc32(msgspec.msgpack.encode([*row.values()]))


def head_checksum(row: Row) -> int:
    return checksum(row | {"sum": 0})
