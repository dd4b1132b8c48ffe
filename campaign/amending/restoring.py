"""Taking up an old history again: one that was set aside, or a backup's."""

from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile
from pathlib import Path

from msgspec import Struct

from forlorn.campaign.amending.rewriting import Rehearsal, when
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import Entry, Former, Page
from forlorn.campaign.records import Record
from forlorn.campaign.storage.backups import backups_of
from forlorn.map.progress import tracked


class RestorePoint(Struct, frozen=True):
    id: str
    kind: str
    title: str
    time: datetime  # local
    source: Former | Path


def restore_points(campaign: Campaign) -> list[RestorePoint]:
    """Newest first."""
    histories = [
        RestorePoint(
            f"history-{former.serial}",
            "Old history",
            f"As it stood in {when(campaign.view(), former.turn)}, {former.why}",
            datetime.fromisoformat(former.time).astimezone(),
            former,
        )
        for former in campaign.journal.formers()
    ]
    campaign.backups.wait()
    backups = [
        RestorePoint(
            f"backup-{each.number}",
            "Backup",
            each.why.capitalize(),
            each.time.astimezone(),
            each.path,
        )
        for each in (backups_of(campaign.path) if campaign.path else ())
    ]
    return sorted([*histories, *backups], key=lambda p: p.time.replace(microsecond=0), reverse=True)


def restore(campaign: Campaign, id: str) -> list[Page]:
    """Even a backup is taken up within the campaign's own file, so that the present is kept.

    Returns the pages of both histories.
    """
    point = next((each for each in restore_points(campaign) if each.id == id), None)
    if point is None:
        raise Refusal(f"There is no backup or old history “{id[:40]}”.")
    if isinstance(point.source, Former):
        other = campaign.journal.history(point.source)
    else:
        with Campaign.open(point.source, {campaign.rules.id: campaign.rules}) as backup:
            other = backup.journal.history()
    pages = campaign.journal.history()
    notice = f"The organiser restored the {point.kind.lower()} “{point.title}”."
    _take_up(campaign, pages, other, notice)
    return pages + other


def _take_up(campaign: Campaign, pages: Sequence[Page], other: Sequence[Page], notice: str) -> None:
    pairs = zip(tracked(pages, "Comparing the histories…", 500), other, strict=False)
    shared = sum(takewhile(bool, (_same(ours, theirs) for (ours, _), (theirs, _) in pairs)))
    if not shared:
        raise Refusal("That is a backup of another campaign.")
    rehearsal = Rehearsal(campaign, pages, shared, other[shared:])
    rehearsal.begin(waiting=None)
    rehearsal.make_real(notice, "a restore")


def _same(one: Entry[Record], other: Entry[Record]) -> bool:
    return (one.number, one.time, one.changes) == (other.number, other.time, other.changes)
