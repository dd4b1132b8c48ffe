"""Entries: what was answered, and everything it changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, Generic, Protocol, TypeVar

from msgspec import Struct

from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import EVERYONE, Audience, Fact, Record

R = TypeVar("R")
F = TypeVar("F", bound=Fact)

ROLL: Final = "roll"  # the step of an entry that gives real dice


class Change(Struct, Generic[R], frozen=True, gc=False):
    turn: int  # one entry can end a turn and begin the next
    before: R | None
    after: R | None

    @property
    def record(self) -> R:
        return self.after or self.before  # type: ignore[return-value]  # one is always there


class Filed(Struct, frozen=True, gc=False):
    """A fact for the archive: a log line, a ledger line, a roll or a finished battle."""

    turn: int
    fact: Fact


class Terms(Struct, frozen=True, gc=False):
    """What goes with an answer that is given ahead, as an order, or with a seal."""

    fallbacks: tuple[Answer, ...] = ()
    condition: dict[str, Answer] = {}
    left_out: tuple[str, ...] = ()  # the orders that a player sealed without giving


class Entry(Struct, Generic[R], frozen=True, kw_only=True, gc=False):
    number: int
    time: str
    rules_version: int
    turn: int
    step: str
    actor: str
    subject: str
    answer: Answer
    audience: Audience  # of the answer
    changes: tuple[Change[R], ...]
    title: str = ""  # of the prompt
    meanings: dict[str, str] = {}  # see `Question.meanings`
    terms: Terms | None = None  # if it is an order


Page = tuple[Entry[Record], Sequence[Filed]]  # an entry, with what it filed


# The turns that an entry falls in, each with the audiences of all that it changed or filed there.
Reach = tuple[tuple[int, tuple[Audience, ...]], ...]


class Alike(Struct, frozen=True):
    """The entries that have one reach. It is enough to lay out a timeline without reading them."""

    reach: Reach
    count: int
    first: int  # by number
    last: int


def reach_of(entry: Entry[Record], filed: Sequence[Filed]) -> Reach:
    told: defaultdict[int, set[Audience]] = defaultdict(set)
    for change in entry.changes:
        told[change.turn].update(each.audience for each in (change.before, change.after) if each)
    for each in filed:
        told[each.turn].add(each.fact.audience)
    return tuple(
        (turn, (EVERYONE,) if EVERYONE in told[turn] else tuple(sorted(told[turn])))
        for turn in sorted(told)
    )


class Head(Struct, frozen=True):
    """Where the journal stands. Undo never turns this back."""

    serial: int = 0  # counts every write, so no entry number or prompt id comes twice
    actor: str = ""  # of the latest entry, not counting orders left ahead
    floor: int = 0  # entries up to this number cannot be undone
    undone_at: int = 0  # the serial of the latest undo
    undone_for: dict[str, int] = {}  # and of each player's own, which renewed only their prompts


class Former(Struct, frozen=True):
    """A whole history that a rewind, an amendment or a restore has set aside."""

    serial: int  # of the head, as it was left
    time: str
    turn: int
    why: str
    numbers: tuple[int, ...]  # of its entries


class Readable(Protocol):
    def head(self) -> Head: ...

    def records(self) -> list[Record]:
        """The records as the last write left them."""

    def formers(self) -> list[Former]:
        """Newest first."""

    def entries(self) -> Iterator[Entry[Record]]:
        """The entries that stand, newest first."""

    def history(self, former: Former | None = None) -> list[Page]:
        """The entries that stand, or once stood, oldest first, each with what it filed."""

    def outline(self) -> list[Alike]:
        """Of the entries that stand."""

    def stretch(self, first: int, last: int) -> tuple[list[Record], list[Page]]:
        """The pages with those numbers, and perhaps earlier ones, and the records before them."""

    def filed(self, kind: type[F], first_turn: int, last_turn: int | None) -> Iterator[F]:
        """The facts of one kind that stand, newest first."""

    def photo(self, id: str) -> bytes:
        """A JPEG, a crest's PNG or nothing. They stand outside history, so any can name one."""


class Journal(Readable, Protocol):
    """Each write either happens whole or raises `SaveError`."""

    def append(self, head: Head, entry: Entry[Record], filed: Sequence[Filed]) -> None: ...

    def extend(self, head: Head, pages: Sequence[Page]) -> None:
        """Append several entries in one write."""

    def abandon(self, head: Head, entries: Sequence[Entry[Record]]) -> None:
        """Take back entries that no later one builds on, newest first. They stay in the file."""

    def rewrite(
        self, head: Head, former: Former, dropped: Sequence[Page], added: Sequence[Page]
    ) -> None:
        """Put other pages in place of the latest ones. Both are given oldest first."""

    def move_head(self, head: Head) -> None: ...

    def keep_photo(self, head: Head, id: str, jpeg: bytes) -> None:
        """No bytes erase the one that is kept under that id."""

    def close(self) -> None: ...
