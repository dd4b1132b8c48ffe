"""The tables of a campaign file, as the migrations that build them."""

import sqlite3
from typing import TYPE_CHECKING, Final

import msgspec

from forlorn.campaign.storage.codec import encode
from forlorn.campaign.storage.rewrites import FORMAT_1

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID: Final = int.from_bytes(b"FRLN")
FORMAT_VERSION: Final = 2


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a new or an older file up to this format."""
    # Only now: it is slow to import, and a file in this format needs none of it.
    from sqlite_utils import Database, Migrations

    migrations = Migrations("forlorn")
    for migration in (format_1, format_2):
        migrations()(migration)
    migrations.apply(Database(connection, execute_plugins=False))


def format_1(db: "Database") -> None:
    db.table("campaign").create({"rules": str, "map": str})
    db.table("head").create({"serial": int, "actor": str, "floor": int, "undone_at": int})
    db.table("records").create({"kind": str, "id": str, "body": str}, pk=("kind", "id"))
    db.table("entries").create({"number": int, "standing": int, "body": str}, pk="number")
    db.table("archive").create(
        {"id": int, "entry": int, "standing": int, "kind": str, "turn": int, "body": str}, pk="id"
    )
    db.table("formers").create({"serial": int, "body": str}, pk="serial")
    db.table("archive").create_index(["kind", "standing", "turn"])
    db.table("archive").create_index(["entry"])
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


def format_2(db: "Database") -> None:
    rules = next((row["rules"] for row in db.table("campaign").rows), "")
    for name in ("records", "archive", "entries"):
        table, rows = db.table(name), []
        for row in table.rows:
            old = msgspec.json.decode(str(row["body"]))
            if name == "entries":
                rows.append(row | {"body": encode(FORMAT_1.entry(old, rules))})
                continue
            for fact in FORMAT_1.facts(old, rules):
                id = fact["id"] if name == "records" else None
                rows.append(row | {"id": id, "kind": fact["record"], "body": encode(fact)})
        table.insert_all(rows, truncate=True)
    db.execute("PRAGMA user_version = 2")
