"""Bringing an older file's tables up to this format."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, Final

import msgspec
from sqlite_utils import Database, Migrations
from sqlite_utils.db import Table

from forlorn.campaign.journal import Filed, Former, Head, Page
from forlorn.campaign.records import Record
from forlorn.campaign.storage.agreement import disagreements
from forlorn.campaign.storage.codec import decode_entry, decode_fact, encode
from forlorn.campaign.storage.connection import damaged, identity_in, sqlite_finding
from forlorn.campaign.storage.folding import Fold, Json
from forlorn.campaign.storage.rewrites import FORMAT_1
from forlorn.campaign.storage.schema import COLUMNS, Row, create_tables
from forlorn.campaign.storage.tables import Tables
from forlorn.map.progress import report, tracked

_MIGRATIONS: Final = Migrations("forlorn")
_UPGRADING: Final = "Upgrading the campaign’s file…"


def upgrade(db: Database, name: str) -> str:
    """Says what is wrong with the old data, which has no checksum of its own, if anything."""
    if finding := sqlite_finding(db):
        raise damaged(name, finding)
    try:
        _MIGRATIONS.apply(db)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # Rewrites take the JSON as it comes. The error's own words could quote a secret.
        raise damaged(name, "part of it cannot be read") from error
    report()
    db.vacuum()
    return " ".join(disagreements(Tables(db, name))).removesuffix(".")


@_MIGRATIONS()
def format_2(db: Database) -> None:
    identity = identity_in(db, 1)
    for name in COLUMNS:
        db.rename_table(name, f"old_{name}")
    old = {name: db.table(f"old_{name}") for name in COLUMNS}
    create_tables(db)
    new, [campaign], [head] = Tables(db, ""), old["campaign"].rows, old["head"].rows
    rules = campaign["rules"]
    FORMAT_1.import_rules(rules)

    filing: dict[int, list[tuple[int, Any]]] = defaultdict(list)
    for row in tracked(list(old["archive"].rows_where(order_by="id")), _UPGRADING, 2000):
        filing[row["entry"]].append((row["turn"], _body(row)))

    formers = [msgspec.convert(_body(row), Former) for row in old["formers"].rows]
    standing = [
        row["number"]
        for row in old["entries"].rows_where("standing", order_by="number", select="number")
    ]
    histories = [standing, *(former.numbers for former in formers)]
    folded = {
        fold: fold.changes(_changes(old["entries"], fold), histories) for fold in FORMAT_1.folds
    }

    def pages(where: str) -> Iterator[Page]:
        for row in old["entries"].rows_where(where, order_by="number"):
            report(_UPGRADING, row["number"], head["serial"])
            entry = _body(row)
            archived = filing.pop(row["number"], [])
            for fold, changes in folded.items():
                others = (change for change in entry["changes"] if not fold.concerns(change))
                entry["changes"] = [*changes.get(row["number"], ()), *others]  # the queue is last
                archived = [
                    (turn, fact)
                    for turn, run in groupby(archived, itemgetter(0))
                    for fact in fold.facts([fact for _, fact in run])
                ]
            filed = FORMAT_1.filed(entry, archived, rules)
            untrimmed = msgspec.json.encode([FORMAT_1.entry(entry, rules), [0, 0]])
            yield decode_entry(untrimmed)[0], [Filed(t, decode_fact(encode(f))) for t, f in filed]

    new.describe(identity, rules, campaign["map"])
    new.file(pages("NOT standing"), standing=False)
    new.add(pages("standing"))
    new.clear_records()  # the old file's own take their place, to be checked against its history
    facts = [_body(row) for row in old["records"].rows]
    for fold in FORMAT_1.folds:
        facts = fold.facts(facts)
    facts = [fact for each in facts for fact in FORMAT_1.facts(each, rules)]
    records = map(decode_fact, map(encode, facts))
    new.store((record, record) for record in records if isinstance(record, Record))
    new.keep(formers)
    new.set_head(msgspec.convert(head, Head))
    for table in old.values():
        table.drop()


def _changes(entries: Table, fold: Fold) -> dict[int, list[Json]]:
    rows = entries.rows_where(
        "instr(body, ?) OR instr(body, ?)", [f'"{fold.part}"', f'"{fold.whole}"']
    )
    return {
        row["number"]: list(filter(fold.concerns, _body(row)["changes"]))
        for row in tracked(list(rows), _UPGRADING, 200)
    }


def _body(row: Row) -> Any:
    return msgspec.json.decode(row["body"])
