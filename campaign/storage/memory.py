"""A journal with no file, for simulations and for a campaign that is still being made."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar, cast

from forlorn.campaign.journal import Alike, Entry, Filed, Former, Head, Page, Readable, reach_of
from forlorn.campaign.records import Fact, Record
from forlorn.map.progress import tracked

F = TypeVar("F", bound=Fact)


def records_after(pages: Iterable[Page], before: Iterable[Record] = ()) -> list[Record]:
    latest: dict[object, Record | None] = {(type(each), each.id): each for each in before}
    for entry, _ in pages:
        for change in entry.changes:
            record = change.record
            latest[type(record), record.id] = change.after
    return [record for record in latest.values() if record]


class MemoryJournal:
    _by_kind: defaultdict[type, list[Filed]]
    _sorted: int  # how many of the pages have their facts there

    def __init__(self, pages: Iterable[Page] = (), head: Head | None = None) -> None:
        self._head = head or Head()
        self.pages = list(pages)
        self.set_aside: list[Page] = []
        self.photos: dict[str, bytes] = {}
        self._formers: list[Former] = []
        self._unsort()

    def head(self) -> Head:
        return self._head

    def records(self) -> list[Record]:
        return records_after(tracked(self.pages, every=5000))

    def append(self, head: Head, entry: Entry[Record], filed: Sequence[Filed]) -> None:
        self.extend(head, [(entry, filed)])

    def extend(self, head: Head, pages: Sequence[Page]) -> None:
        self.pages += pages
        self._head = head

    def abandon(self, head: Head, entries: Sequence[Entry[Record]]) -> None:
        gone = {entry.number for entry in entries}
        self.pages[:] = [page for page in self.pages if page[0].number not in gone]
        self._unsort()
        self._head = head

    def rewrite(
        self, head: Head, former: Former, dropped: Sequence[Page], added: Sequence[Page]
    ) -> None:
        self.pages[len(self.pages) - len(dropped) :] = added
        self._unsort()
        self.set_aside += dropped
        self._formers.append(former)
        self._head = head

    def formers(self) -> list[Former]:
        return self._formers[::-1]

    def move_head(self, head: Head) -> None:
        self._head = head

    def keep_photo(self, head: Head, id: str, jpeg: bytes) -> None:
        self.move_head(head)
        self.photos[id] = jpeg

    def photo(self, id: str) -> bytes:
        return self.photos.get(id, b"")

    def entries(self) -> Iterator[Entry[Record]]:
        return (entry for entry, _ in reversed(self.pages))

    def history(self, former: Former | None = None) -> list[Page]:
        if former is None:
            return list(self.pages)
        pages = {page[0].number: page for page in (*self.pages, *self.set_aside)}
        return [pages[number] for number in former.numbers]

    def outline(self) -> list[Alike]:
        return [Alike(reach_of(e, filed), 1, e.number, e.number) for e, filed in self.history()]

    def stretch(self, first: int, last: int) -> tuple[list[Record], list[Page]]:
        pages = self.history()
        before = records_after(page for page in pages if page[0].number < first)
        return before, [page for page in pages if first <= page[0].number <= last]

    def filed(self, kind: type[F], first_turn: int, last_turn: int | None) -> Iterator[F]:
        for _, filing in self.pages[self._sorted :]:
            for filed in filing:
                self._by_kind[type(filed.fact)].append(filed)
        self._sorted = len(self.pages)
        for filed in reversed(self._by_kind[kind]):
            if filed.turn < first_turn:
                return
            if last_turn is None or filed.turn <= last_turn:
                yield cast(F, filed.fact)

    def _unsort(self) -> None:
        self._by_kind, self._sorted = defaultdict(list), 0

    def close(self) -> None:
        """There is nothing to let go of."""


class DraftJournal(MemoryJournal):
    """Further pages for another journal, which it reads but does not copy or change."""

    def __init__(self, base: Readable) -> None:
        super().__init__(head=base.head())
        self._base = base

    def records(self) -> list[Record]:
        """As they were when the draft began, which is when a campaign asks."""
        return self._base.records()

    def entries(self) -> Iterator[Entry[Record]]:
        return chain(super().entries(), self._base.entries())

    def filed(self, kind: type[F], first_turn: int, last_turn: int | None) -> Iterator[F]:
        own = super().filed(kind, first_turn, last_turn)
        return chain(own, self._base.filed(kind, first_turn, last_turn))
