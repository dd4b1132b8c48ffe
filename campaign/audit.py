"""Is a campaign whole? Checks that its parts agree, without running a rule."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import FACT_KINDS, UMPIRE, LedgerLine, Record, Total
from forlorn.campaign.storage.save import Save


def faults(campaign: Campaign) -> list[str]:
    """What is wrong, in plain words. A part that cannot be read at all raises `SaveError`."""
    if campaign.path and (fault := sqlite_fault(campaign.path)):
        return [fault]
    while (found := list(filter(None, inspection(campaign)))) and campaign.refresh():
        pass  # another writer moved the file on while it was being read
    return found


def sqlite_fault(path: Path) -> str:
    """One long piece of work, so it has its own connection, and any thread can do it."""
    with closing(Save(path)) as save:
        broken = save.integrity_faults()
    return f"SQLite finds the file damaged: {broken[0]}" if broken else ""


def inspection(campaign: Campaign) -> Iterator[str]:
    """The other faults, with "" after each small piece of work, where a window can pause."""
    if isinstance(save := campaign.journal, Save):
        save.formers()
        for kind in FACT_KINDS:
            yield from ("" for _ in save.filed(kind, 0, None))
    yield from _history_faults(campaign)
    yield from _ledger_faults(campaign)


def _history_faults(campaign: Campaign) -> Iterator[str]:
    """Walking every change backwards must fit at each step, and end with nothing."""
    records: dict[tuple[type, str], Record | None] = {
        (type(record), record.id): record for record in campaign.journal.records()
    }
    for entry in campaign.journal.entries():
        if entry.number > campaign.head.serial:
            yield "The file’s count of entries is behind its history."
            return
        for change in reversed(entry.changes):
            key = type(change.record), change.record.id
            if records.get(key) != change.after:
                yield f"The records do not match the history at turn {entry.turn}."
                return
            records[key] = change.before
        yield ""
    if any(records.values()):
        yield "There are records that the history does not account for."


def _ledger_faults(campaign: Campaign) -> Iterator[str]:
    umpire = campaign.view(UMPIRE)
    sums: Counter[tuple[str, str]] = Counter()
    for line in umpire.filed(LedgerLine):
        sums[line.player, line.currency] += line.amount
    names = {player.id: player.name for player in umpire.players}
    for player, currency in sorted({*sums, *((t.player, t.currency) for t in umpire.all(Total))}):
        if (total := umpire.total(player, currency)) != sums[player, currency]:
            yield (
                f"{names.get(player, player)} has {total} {currency.upper()}, "
                f"but the ledger adds up to {sums[player, currency]}."
            )
