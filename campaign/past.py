"""The campaign as it stood after any entry, to look at and never to change."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, dropwhile
from typing import Any, Final, NamedTuple, NoReturn, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import Entry, Filed, Former, Head, Page, Reach, Readable, reach_of
from forlorn.campaign.records import Fact, LogLine, Record, may_see
from forlorn.campaign.storage.memory import MemoryJournal, records_after

F = TypeVar("F", bound=Fact)

READ_ONLY: Final = "This is the past, where nothing can be changed. Go back to now first."


class Stop(Struct, frozen=True):
    """A point on the timeline: an entry, or as much of it as fell in one turn."""

    entry: int
    turn: int
    time: str
    lines: tuple[LogLine, ...]


class _Turn(NamedTuple):
    opening: list[Record]  # as they stood before its first page
    pages: list[Page]
    stops: list[tuple[int, Stop]]  # each after so many of the pages


class Past:
    """The stops that one seat can tell apart, the last of which is the present.

    An entry that showed the seat nothing has no stop, or its count would tell of secret orders.
    A turn is read only when one of its stops is wanted.
    """

    def __init__(self, campaign: Campaign, seat: str) -> None:
        self.head, self.seat = campaign.head, seat
        self._campaign = campaign
        self._spans: dict[int, tuple[int, int]] = {}  # each turn's first and last entries
        counts = Counter[int]()
        for alike in campaign.journal.outline():
            for turn, _ in alike.reach:
                first, last = self._spans.get(turn, (alike.first, alike.last))
                self._spans[turn] = min(first, alike.first), max(last, alike.last)
            for turn in self._seen(alike.reach):
                counts[turn] += alike.count
        self._starts = [0, *accumulate(counts[turn] for turn in range(max(self._spans) + 1))]
        self._turn = lru_cache(maxsize=3)(self._read)
        self.stops: Sequence[Stop] = _Stops(self)

    def stops_in(self, turn: int) -> range:
        start, end = (min(max(each, 0), len(self._starts) - 1) for each in (turn, turn + 1))
        return range(self._starts[start], self._starts[end])

    def at(self, stop: int) -> Campaign:
        """A copy that refuses every write. It reads earlier turns from the campaign itself."""
        turn, end, _ = self._find(stop)
        journal = _Sealed(self._campaign.journal, turn.opening, turn.pages[:end])
        return Campaign(self._campaign.rules, self._campaign.map, journal)

    def _find(self, stop: int) -> tuple[_Turn, int, Stop]:
        stop = range(self._starts[-1])[stop]
        number = bisect_right(self._starts, stop) - 1
        turn = self._turn(number)
        return turn, *turn.stops[stop - self._starts[number]]

    def _read(self, turn: int) -> _Turn:
        records, whole = self._campaign.journal.stretch(*self._spans[turn])
        parts = [part for page in whole for part in _by_turn(*page)]
        pages = [page for page in parts if page[0].turn == turn]
        return _Turn(
            records_after((page for page in parts if page[0].turn < turn), records),
            pages,
            [(n, self._stop(*p)) for n, p in enumerate(pages, 1) if self._seen(reach_of(*p))],
        )

    def _seen(self, reach: Reach) -> list[int]:
        """The turns in which it showed the seat something."""
        return [turn for turn, told in reach if any(may_see(self.seat, each) for each in told)]

    def _stop(self, entry: Entry[Record], filed: Sequence[Filed]) -> Stop:
        lines = (each.fact for each in filed if isinstance(each.fact, LogLine))
        seen = tuple(line for line in lines if may_see(self.seat, line.audience))
        return Stop(entry.number, entry.turn, entry.time, seen)


class _Stops(Sequence[Stop]):
    def __init__(self, past: Past) -> None:
        self._past = past

    def __len__(self) -> int:
        return self._past._starts[-1]

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return self._past._find(index)[2]


def _by_turn(entry: Entry[Record], filed: Sequence[Filed]) -> Iterator[Page]:
    """One entry can end a turn and begin the next, and the end of the turn is worth a stop."""
    for turn in sorted({*(change.turn for change in entry.changes), *(f.turn for f in filed)}):
        changes = tuple(change for change in entry.changes if change.turn == turn)
        yield replace(entry, turn=turn, changes=changes), [f for f in filed if f.turn == turn]


class _Sealed(MemoryJournal):
    """The first pages of one turn, after all that the real journal has of the turns before."""

    def __init__(self, real: Readable, opening: list[Record], pages: list[Page]) -> None:
        last = pages[-1][0].number
        super().__init__(pages, Head(serial=last, floor=last))
        self._real, self._opening, self._turn = real, opening, pages[0][0].turn

    def records(self) -> list[Record]:
        return records_after(self.pages, self._opening)

    def entries(self) -> Iterator[Entry[Record]]:
        yield from super().entries()
        for entry in dropwhile(lambda each: each.turn >= self._turn, self._real.entries()):
            yield replace(entry, changes=tuple(c for c in entry.changes if c.turn < self._turn))

    def history(self, former: Former | None = None) -> list[Page]:
        parts = (part for page in self._real.history() for part in _by_turn(*page))
        return [*(part for part in parts if part[0].turn < self._turn), *self.pages]

    def filed(self, kind: type[F], first_turn: int, last_turn: int | None) -> Iterator[F]:
        before = self._turn - 1 if last_turn is None else min(last_turn, self._turn - 1)
        own = super().filed(kind, first_turn, last_turn)
        return chain(own, self._real.filed(kind, first_turn, before))

    def photo(self, id: str) -> bytes:
        return self._real.photo(id)

    def append(self, *_: object, **__: object) -> NoReturn:
        raise Refusal(READ_ONLY)

    extend = abandon = move_head = append
