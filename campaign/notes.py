"""The plain data in which rules explain themselves to the window and the printer.

Every string is plain text and may hold a player's own words. Icons are Material Design
names without a prefix, such as "rocket-launch".
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

Tone = Literal["plain", "good", "bad", "battle"]


class Note(Struct, frozen=True):
    """One fact: a bold title, perhaps with a sentence under it."""

    title: str
    text: str = ""
    label: str = ""  # what sort of fact it is, for the margin: "Owner", "Planet"
    aside: str = ""  # a short value for the right edge: "+2", "Until turn 4"
    icon: str = ""
    player: str = ""  # whose emblem goes beside it
    territory: str = ""  # where it is, so that a click can go there
    tone: Tone = "plain"


class NotesOnDemand(Sequence[Note]):
    """Worded when they are first read, which they never are by a bot, an order or a replay."""

    def __init__(self, word: Callable[[], Iterable[Note]]) -> None:
        self._word = word

    @cached_property
    def _notes(self) -> list[Note]:
        return list(self._word())

    def __len__(self) -> int:
        return len(self._notes)

    def __getitem__(self, index: Any) -> Any:
        return self._notes[index]


class Section(Struct, frozen=True):
    title: str
    notes: tuple[Note, ...]
    empty: str = ""  # said when there are no notes; without it an empty section is left out
    lists_units: bool = False  # so that a page with a card for each unit can leave it out
