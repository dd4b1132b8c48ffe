"""An answer changes little of the queue, so its entry stores only the stretch that differs."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from forlorn.campaign.journal import Change, Entry
from forlorn.campaign.pending import Queue
from forlorn.campaign.records import Record

# An entry, and where that stretch starts in the line and in the asides.
Trimmed = tuple[Entry[Record], tuple[int, int]]


def trimmed(entry: Entry[Record]) -> Trimmed:
    match entry.changes[-1:]:  # the runner stores the queue last
        case [Change(before=Queue() as old, after=Queue() as new)]:
            line, old_line, new_line = _differing(old.line, new.line)
            asides, old_asides, new_asides = _differing(old.asides, new.asides)
            before = replace(old, line=old_line, asides=old_asides)
            after = replace(new, line=new_line, asides=new_asides)
            return _with_queue(entry, before, after), (line, asides)
    return entry, (0, 0)


def made_whole(
    entries: Iterable[Trimmed], queue: Queue[Any] | None = None, *, backwards: bool = False
) -> Iterator[Entry[Record]]:
    """A history from its start, or from any point at which the queue is known."""
    for entry, starts in entries:
        match entry.changes[-1:]:
            case [Change(before=Queue() as old, after=Queue() as new)] if queue:
                known = new if backwards else old
                before, after = (_spliced(queue, starts, known, part) for part in (old, new))
                queue = before if backwards else after
                yield _with_queue(entry, before, after)
            case [Change(after=Queue() as first)]:
                queue = first
                yield entry
            case _:
                yield entry


def sharing_records(entries: Iterable[Entry[Record]]) -> Iterator[Entry[Record]]:
    """Oldest first. A record is stored again as the next change's `before`, but is held once."""
    latest: dict[object, Record | None] = {}
    for entry in entries:
        changes = list(entry.changes)
        for index, change in enumerate(changes):
            record = change.record
            key = type(record), record.id
            if change.before and (same := latest.get(key)) == change.before:
                changes[index] = Change(change.turn, same, change.after)
            latest[key] = change.after
        yield replace(entry, changes=tuple(changes))


def _differing(
    old: tuple[Any, ...], new: tuple[Any, ...]
) -> tuple[int, tuple[Any, ...], tuple[Any, ...]]:
    start, end, shorter = 0, 0, min(len(old), len(new))
    while end < shorter and old[-1 - end] == new[-1 - end]:
        end += 1
    while start + end < shorter and old[start] == new[start]:
        start += 1
    return start, old[start : len(old) - end], new[start : len(new) - end]


def _spliced(
    whole: Queue[Any], starts: tuple[int, int], out: Queue[Any], part: Queue[Any]
) -> Queue[Any]:
    line, asides = starts
    return replace(
        part,
        line=whole.line[:line] + part.line + whole.line[line + len(out.line) :],
        asides=whole.asides[:asides] + part.asides + whole.asides[asides + len(out.asides) :],
    )


def _with_queue(entry: Entry[Record], before: Queue[Any], after: Queue[Any]) -> Entry[Record]:
    *others, last = entry.changes
    return replace(entry, changes=(*others, Change(last.turn, before, after)))
