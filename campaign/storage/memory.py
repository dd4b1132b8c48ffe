"""A journal with no file, for simulations and for a campaign that is still being made."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from forlorn.campaign.journal import Entry, Filed, Head, Page
from forlorn.campaign.records import Fact, Record

F = TypeVar("F", bound=Fact)


class MemoryJournal:
    def __init__(self) -> None:
        self._head = Head()
        self.pages: list[Page] = []

    def head(self) -> Head:
        return self._head

    def records(self) -> list[Record]:
        latest = {
            (type(change.record), change.record.id): change.after
            for entry, _ in self.pages
            for change in entry.changes
        }
        return [record for record in latest.values() if record]

    def append(self, head: Head, entry: Entry[Record], filed: Sequence[Filed]) -> None:
        self.pages.append((entry, filed))
        self._head = head

    def abandon(self, head: Head, entries: Sequence[Entry[Record]]) -> None:
        del self.pages[len(self.pages) - len(entries) :]
        self._head = head

    def move_head(self, head: Head) -> None:
        self._head = head

    def entries(self) -> Iterator[Entry[Record]]:
        return (entry for entry, _ in reversed(self.pages))

    def history(self) -> list[Page]:
        return list(self.pages)

    def filed(self, kind: type[F], first_turn: int, last_turn: int | None) -> Iterator[F]:
        for _, filing in reversed(self.pages):
            for filed in reversed(filing):
                if filed.turn < first_turn:
                    return
                if isinstance(filed.fact, kind) and (last_turn is None or filed.turn <= last_turn):
                    yield filed.fact

    def close(self) -> None:
        """There is nothing to let go of."""
