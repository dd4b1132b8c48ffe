"""How far a battle has got: its stage and round, what has been counted and what has been rolled."""

from typing import Final

from msgspec import Struct, field

from forlorn.campaign.records import Record

WAITING: Final = "waiting"  # the stage before the first
AT_THE_END: Final = -1  # in place of a round, for what is counted once the last is over


class Happening(Struct, frozen=True):
    """What a roll brought about."""

    round: int
    title: str
    text: str
    faces: tuple[int, ...]


class Scorecard(Record, frozen=True, kw_only=True, tag="scorecard"):
    """Its id is the battle."""

    script: str  # by title
    order: tuple[str, ...] = ()  # the sides in turn order, if not as the battle has them
    stage: str = WAITING
    again: bool = False  # the stage is to be repeated
    round: int = 0  # 0 until the first begins
    # The latest rounds whose opening and closing dice have fallen. Going back rolls nothing again.
    opened: int = 0
    closed: int = 0
    counts: dict[int, dict[str, int]] = field(default_factory=dict)  # by round, then by box
    # By round, then by marker: the side that had it.
    held: dict[int, dict[str, str]] = field(default_factory=dict)
    zones: dict[str, str] = field(default_factory=dict)  # by side, if they have said
    happenings: tuple[Happening, ...] = ()
    spent: tuple[str, ...] = ()  # the titles of rolls that may not be called for again
