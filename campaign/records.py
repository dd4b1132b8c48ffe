"""Typed records, and who may see them."""

from functools import cache
from typing import Any, ClassVar, Final

from msgspec import Struct

# A seat is a player's id or one of these two.
PUBLIC: Final = "public"
UMPIRE: Final = "umpire"
SHARED: Final = "&"  # joins players into a seat that sees only what they all may

# An actor is a player's id or this. The organiser acts from the public seat.
ORGANISER: Final = "organiser"

Audience = tuple[str, ...]
EVERYONE: Final[Audience] = (PUBLIC,)
NOBODY: Final[Audience] = ()


def only(*players: str) -> Audience:
    return tuple(sorted(set(players))) if players[1:] else players


def may_see(seat: str, audience: Audience) -> bool:
    if PUBLIC in audience or seat in audience or seat == UMPIRE:
        return True
    return SHARED in seat and all(player in audience for player in seat.split(SHARED))


FACT_KINDS: Final[list[type["Fact"]]] = []
# Modules with kinds that few campaigns store. They are imported if a file names an unknown one.
RARE_KINDS: Final[list[str]] = []


class Fact(Struct, frozen=True, kw_only=True, gc=False, tag_field="record"):
    """Anything a campaign stores. A subclass's `tag` is its kind, and part of the file format.

    What is stored is plain data and holds no cycle, so the garbage collector need not walk it.
    """

    audience: Audience

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        FACT_KINDS.append(cls)


class Record(Fact, frozen=True, kw_only=True):
    """A fact about the present, keyed by its kind and an id that comes from the game."""

    # Planning does not look at this kind, so plans are not worked out again when it changes.
    apart_from_plans: ClassVar[bool] = False

    id: str


@cache
def tag_of(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)


class Clock(Record, frozen=True, kw_only=True, tag="clock"):
    """Turn 0 is the set-up."""

    turn: int
    phase: str
    finished: bool = False
    winners: tuple[str, ...] = ()


class Charter(Record, frozen=True, kw_only=True, tag="charter"):
    """What the club agreed to play."""

    name: str
    options: dict[str, int | str]


DEFINITION: Final = "definition"  # the id of the rule data that a whole rule set is made from


class RuleData(Record, frozen=True, kw_only=True, tag="rule_data"):
    """The campaign's own copy of one file of rule data."""

    body: dict[str, Any]


class Total(Record, frozen=True, kw_only=True, tag="total"):
    player: str
    currency: str
    amount: int


class LedgerLine(Fact, frozen=True, kw_only=True, tag="ledger_line"):
    turn: int
    player: str
    currency: str
    amount: int
    source: str
    reason: str


class LogLine(Fact, frozen=True, kw_only=True, tag="log_line"):
    turn: int
    phase: str
    text: str
    player: str = ""
    news_for: tuple[str, ...] = ()  # players whose briefings repeat it, headline or not
    territory: str = ""
    faces: tuple[int, ...] = ()
    headline: bool = False  # worth a line in the story


class Notice(Record, frozen=True, kw_only=True, tag="notice"):
    """A line of the log that no rewind removes, such as a look at secrets."""

    turn: int
    text: str
    is_news: bool = False  # the club is told of it, besides


class Upset(Record, frozen=True, kw_only=True, tag="upset"):
    """The organiser has changed things under the steps that were waiting."""

    turn: int
