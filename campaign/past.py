"""The campaign as it stood after any entry, to look at and never to change."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final, NoReturn

from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import Change, Entry, Filed, Head, Page, Readable
from forlorn.campaign.records import LogLine, Record, may_see
from forlorn.campaign.storage.memory import MemoryJournal

READ_ONLY: Final = "This is the past, where nothing can be changed. Go back to now first."


@dataclass(frozen=True)
class Stop:
    """A point on the timeline: an entry, or as much of it as fell in one turn."""

    entry: int
    turn: int
    time: str
    lines: tuple[LogLine, ...]


class Past:
    """The stops that one seat can tell apart, the last of which is the present.

    An entry that showed the seat nothing has no stop, or its count would tell of secret orders.
    """

    def __init__(self, campaign: Campaign, seat: str) -> None:
        self.head, self.seat = campaign.head, seat
        self._campaign = campaign
        self._pages = [part for page in campaign.journal.history() for part in _by_turn(*page)]
        self._ends = [n + 1 for n, page in enumerate(self._pages) if self._shows(*page)]
        self.stops = [self._stop(*self._pages[end - 1]) for end in self._ends]
        self._turns = [stop.turn for stop in self.stops]
        self._records: dict[tuple[type, str], Record | None] = {}
        self._applied = 0

    def stops_in(self, turn: int) -> range:
        return range(bisect_left(self._turns, turn), bisect_right(self._turns, turn))

    def at(self, stop: int) -> Campaign:
        """A copy that refuses every write. The cost is in the distance from the last one."""
        end = self._ends[stop]
        for entry, _ in self._pages[self._applied : end]:
            self._records.update((_key(change), change.after) for change in entry.changes)
        for entry, _ in reversed(self._pages[end : self._applied]):
            self._records.update((_key(change), change.before) for change in entry.changes[::-1])
        self._applied = end
        records = [each for each in self._records.values() if each]
        journal = _Sealed(self._pages[:end], records, self._campaign.journal)
        return Campaign(self._campaign.rules, self._campaign.map, journal)

    def _shows(self, entry: Entry[Record], filed: Sequence[Filed]) -> bool:
        records = [each for change in entry.changes for each in (change.before, change.after)]
        facts = [*filter(None, records), *(each.fact for each in filed)]
        return any(may_see(self.seat, fact.audience) for fact in facts)

    def _stop(self, entry: Entry[Record], filed: Sequence[Filed]) -> Stop:
        lines = (each.fact for each in filed if isinstance(each.fact, LogLine))
        seen = tuple(line for line in lines if may_see(self.seat, line.audience))
        return Stop(entry.number, entry.turn, entry.time, seen)


def _key(change: Change[Record]) -> tuple[type, str]:
    return type(change.record), change.record.id


def _by_turn(entry: Entry[Record], filed: Sequence[Filed]) -> Iterator[Page]:
    """One entry can end a turn and begin the next, and the end of the turn is worth a stop."""
    for turn in sorted({*(change.turn for change in entry.changes), *(f.turn for f in filed)}):
        changes = tuple(change for change in entry.changes if change.turn == turn)
        yield replace(entry, turn=turn, changes=changes), [f for f in filed if f.turn == turn]


class _Sealed(MemoryJournal):
    def __init__(self, pages: list[Page], records: list[Record], now: Readable) -> None:
        super().__init__()
        self.pages, self._records, self._now = pages, records, now
        last = pages[-1][0].number
        self._head = Head(serial=last, floor=last)

    def records(self) -> list[Record]:
        return self._records

    def photo(self, id: str) -> bytes:
        return self._now.photo(id)

    def append(self, *_: object, **__: object) -> NoReturn:
        raise Refusal(READ_ONLY)

    extend = abandon = move_head = append
