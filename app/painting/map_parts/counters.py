"""How the sides in a territory share the room for counters, in the window and on a phone alike.

A counter is a crest and a pill, drawn about the middle of the crest.
"""

import math
import textwrap
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from forlorn.rules.mechanics.display.board import NEUTRAL
from forlorn.rules.mechanics.display.stacks import Stack

CREST: Final = 19  # its height
RAISED: Final = 7  # how far above the middle of a territory they stand
PILL: Final = 13.5  # its height
INSET: Final = 9.2  # from the middle of the crest to where the words may start

_WIDTH, _HEIGHT = 44, 23  # of the room
_LEFT, _RIGHT = 8.5, 2.2  # beside the words
_LONGEST = 24.1  # the widest line
_LETTER = 0.53  # of the type's size, on average
_LETTERS = 12  # on a line
_LEGIBLE = 9.4  # pixels, which on paper are 7 points
_MOST = 8  # sides. Any more are counted on the last


class Lettering(Struct, frozen=True):
    text: str
    size: float
    y: float
    secret: bool = False  # its owner's points


class Tag(Struct, frozen=True):
    """One side's counter, as it lies."""

    stack: Stack
    width: float  # of the pill's face, which is 0 for a bare crest
    lines: tuple[Lettering, ...] = ()
    icon: str = ""
    x: float = 0
    y: float = 0
    scale: float = 1

    @property
    def reach(self) -> float:
        """From the middle of the crest to the end of the pill."""
        return INSET + self.width + _RIGHT if self.width else _LEFT

    def covers(self, x: float, y: float) -> bool:
        along, down = (x - self.x) / self.scale, (y - self.y) / self.scale
        return -_LEFT <= along <= self.reach and abs(down) <= CREST / 2


def as_seen(stacks: Sequence[Stack], zoom: float) -> list[Tag]:
    """At so many pixels to the unit."""
    return lay_out(tuple(stacks), near=zoom >= words_from(tuple(stacks)))


@lru_cache(maxsize=2048)
def words_from(stacks: tuple[Stack, ...]) -> float:
    """The zoom at which their words can be read. Further out they show a count or an icon."""
    sizes = (tag.scale * line.size for tag in lay_out(stacks, near=True) for line in tag.lines)
    return _LEGIBLE / min(sizes, default=_LEGIBLE)


@lru_cache(maxsize=2048)
def lay_out(stacks: tuple[Stack, ...], *, near: bool) -> list[Tag]:
    """About the origin, and never outside the room however many there are."""
    if not stacks:
        return []
    crowded = len(stacks) > 2
    tags = [_worded(s) if near and not crowded else _counted(s, crowded) for s in stacks]
    if len(tags) > _MOST:
        more = Lettering(f"+{len(tags) - _MOST + 1}", 11, 0)
        tags[_MOST - 1 :] = [Tag(Stack(NEUTRAL, ()), 13, (more,))]
    rows = max((_rows(tags, count) for count in (1, 2)), key=_scale)
    scale, laid = _scale(rows), []
    for down, row in enumerate(rows):
        x, y = -_length(row) / 2, (down - (len(rows) - 1) / 2) * CREST
        for tag in row:
            laid.append(replace(tag, x=(x + _LEFT) * scale, y=y * scale, scale=scale))
            x += _LEFT + tag.reach
    return laid


def _counted(stack: Stack, crowded: bool) -> Tag:
    first, *others = stack.forces
    if not others:
        return Tag(stack, 0) if crowded else Tag(stack, 11, icon=first.symbol.icon)
    count = str(len(others) + 1)
    return Tag(stack, 1.5 + 6.5 * len(count), (Lettering(count, 13, 0),))


def _worded(stack: Stack) -> Tag:
    points = [f"{stack.points:,}"] if stack.points else []
    title = stack.title.removeprefix("The ") if len(stack.title) > _LETTERS else stack.title
    words = textwrap.wrap(title, _LETTERS) or [""]
    if words[2 - len(points) :]:
        words = words[: 2 - len(points)]
        words[-1] = f"{words[-1][: _LETTERS - 1]}…"
    texts = [*words, *points]
    longest = _LETTER * max(1, *map(len, texts))
    size = min(6.1 if texts[1:] else 7, _LONGEST / longest)
    lines = (
        Lettering(text, size, (n - (len(texts) - 1) / 2) * 5.8, secret=n == len(words))
        for n, text in enumerate(texts)
    )
    return Tag(stack, longest * size, tuple(lines))


def _rows(tags: Sequence[Tag], count: int) -> list[Sequence[Tag]]:
    each = math.ceil(len(tags) / count)
    return [tags[start : start + each] for start in range(0, len(tags), each)]


def _length(row: Sequence[Tag]) -> float:
    return sum(_LEFT + tag.reach for tag in row)


def _scale(rows: Sequence[Sequence[Tag]]) -> float:
    return min(1.1, _WIDTH / max(map(_length, rows)), _HEIGHT / (CREST * len(rows)))
