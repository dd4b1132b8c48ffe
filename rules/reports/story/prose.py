"""A turn's events as a chapter's paragraphs, in words that the book has used least."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.board import NEUTRAL
from forlorn.rules.reports.story.events import Event, Kind, Story
from forlorn.rules.reports.story.wording import headline, sentence

# A paragraph keeps to one of these.
_TOPICS: Final[tuple[tuple[Kind, ...], ...]] = (
    ("taken", "held", "won", "drawn", "streak", "halted", "unit"),
    ("claimed", "lost"),
    ("victory", "lead", "ahead", "level", "out", "correction"),
)
_SENTENCES: Final = 4  # the most in a paragraph
_UNITS: Final = 2  # the most that a chapter mentions
_WAYS: Final = 8  # of saying one thing, at most
_ANYONE: Final = replace(NEUTRAL, name="…")


class Narrator:
    """One for each book: it remembers how it has put things."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._used = Counter[str]()

    def headline(self, story: Story) -> str:
        """If the weightiest event would repeat an earlier headline, the next has its turn."""
        ways = [
            [replace(e, variant=e.variant + n) for e in story.events[skipped:]]
            for skipped in range(min(3, len(story.events)) or 1)
            for n in range(3)
        ]
        shapes = [headline(self._view, replace(story, events=_blank(each))) for each in ways]
        chosen = ways[self._freshest(shapes)]
        return headline(self._view, replace(story, events=tuple(chosen)))

    def paragraphs(self, story: Story) -> Iterator[str]:
        """The topic of the weightiest event comes first, but the end of the campaign comes last."""
        topics = [_in_order([e for e in story.events if e.kind in each]) for each in _TOPICS]
        topics = [events for events in topics if events]
        topics.sort(key=lambda events: (events[0].kind == "victory", -events[0].weight))
        for events in topics:
            said = [self._sentence(event) for event in events]
            each = ceil(len(said) / ceil(len(said) / _SENTENCES))
            yield from (" ".join(said[at : at + each]) for at in range(0, len(said), each))

    def _sentence(self, event: Event) -> str:
        ways = [replace(event, variant=event.variant + n) for n in range(_WAYS)]
        shapes = [sentence(self._view, each) for each in _blank(ways)]
        return sentence(self._view, ways[self._freshest(shapes)])

    def _freshest(self, shapes: Sequence[str]) -> int:
        shapes = ["".join(c for c in shape if not c.isdigit()) for shape in shapes]
        least = min(shapes, key=self._used.__getitem__)
        self._used[least] += 1
        return shapes.index(least)


def _in_order(events: Sequence[Event]) -> list[Event]:
    """A run of wins is told straight after the battle that made it or broke it."""
    runs = [each for each in events if each.kind in ("streak", "halted")]
    units = [each for each in events if each.kind == "unit"]
    told = [each for each in events if each not in runs and each not in units]
    for run in runs:
        wins = [n for n, each in enumerate(told) if each.battle and each.players == run.players]
        over = [n for n in wins if set(run.rivals) <= set(told[n].rivals)]
        told.insert(max(over or wins, default=len(told)) + 1, run)
    return [*told, *units[:_UNITS]]


def _blank(events: Sequence[Event]) -> tuple[Event, ...]:
    """Without their names and places, so that only the turn of phrase is left."""

    def nameless(event: Event) -> Event:
        players, rivals = ((_ANYONE,) * len(each) for each in (event.players, event.rivals))
        return replace(event, players=players, rivals=rivals, places=(), prize="", name="")

    return tuple(map(nameless, events))
