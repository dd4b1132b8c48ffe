"""Do a journal's parts agree with each other? No rule is run to find out."""

from collections import Counter
from collections.abc import Iterator

from forlorn.campaign.journal import Readable
from forlorn.campaign.players import Player
from forlorn.campaign.records import LedgerLine, Record, Total
from forlorn.map.progress import report


def disagreements(journal: Readable) -> Iterator[str]:
    records = journal.records()
    yield from _in_history(journal, records)
    yield from _in_ledgers(journal, records)


def _in_history(journal: Readable, present: list[Record]) -> Iterator[str]:
    """Walking every change backwards must fit at each step, and end with nothing."""
    records: dict[tuple[type, str], Record | None] = {(type(r), r.id): r for r in present}
    serial = journal.head().serial
    for count, entry in enumerate(journal.entries(), 1):
        if count % 500 == 0:
            report()
        if entry.number > serial:
            yield "The file’s count of entries is behind its history."
            return
        for change in reversed(entry.changes):
            record = change.after or change.before
            if record is None or records.get((type(record), record.id)) != change.after:
                yield f"The records do not match the history at turn {entry.turn}."
                return
            records[type(record), record.id] = change.before
    if any(records.values()):
        yield "There are records that the history does not account for."


def _in_ledgers(journal: Readable, records: list[Record]) -> Iterator[str]:
    sums: Counter[tuple[str, str]] = Counter()
    for line in journal.filed(LedgerLine, 0, None):
        sums[line.player, line.currency] += line.amount
    names = {r.id: r.name for r in records if isinstance(r, Player)}
    totals = {(r.player, r.currency): r.amount for r in records if isinstance(r, Total)}
    for player, currency in sorted({*sums, *totals}):
        if (total := totals.get((player, currency), 0)) != sums[player, currency]:
            yield (
                f"{names.get(player, player)} has {total} {currency.upper()}, "
                f"but the ledger adds up to {sums[player, currency]}."
            )
