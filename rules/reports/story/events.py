"""The facts of a turn, as plain data."""

from typing import Final, Literal

from msgspec import Struct

from forlorn.rules.mechanics.display.board import Banner, Board
from forlorn.rules.mechanics.display.sheets import Progress
from forlorn.rules.reports.reveal import Place

Kind = Literal[
    "victory",  # in the campaign. `amount` is the margin, and `rivals` came next
    "lead",  # a new leader, by `amount`. `rivals` had led for `run` turns
    "ahead",  # the same leader, for `run` turns now, and `amount` clear of `rivals`
    "level",  # `players` share the lead
    "taken",  # from `rivals`: in a battle, at attempt number `run`, or without one
    "held",  # against `rivals`
    "won",  # any other battle
    "drawn",  # between `players`
    "claimed",  # ground that nobody held
    "lost",  # ground that nobody holds now
    "streak",  # `run` wins in a row
    "halted",  # `players` ended the `run` wins of `rivals`
    "out",
    "unit",  # `name` destroyed `amount` units, or gained the honour in `text`
    "correction",  # it moved the score by `amount`, for the reason in `text`
    "news",  # any other headline of the log, in `text`
]

_LARGER: Final = 1.15  # an army that is this many times another's size is a larger one


class Event(Struct, frozen=True, kw_only=True):
    kind: Kind
    turn: int
    weight: int  # about 10 for a footnote, 40 for a battle and 100 for the end of the campaign
    players: tuple[Banner, ...] = ()  # whose story it is: players, or teams
    rivals: tuple[Banner, ...] = ()
    places: tuple[str, ...] = ()  # the most prized first
    prize: str = ""  # a rare feature of the first place
    battle: str = ""  # its id
    how: str = ""  # "played", "dice" or "forfeit"
    scores: tuple[int, ...] = ()  # for `players` and then `rivals`, if they were kept
    armies: tuple[int, ...] = ()  # the winner's points and the loser's, if they are public
    origin: str = ""  # where the attack came from
    amount: int = 0
    run: int = 0
    name: str = ""  # of a unit, or of a battle's mission
    text: str = ""
    variant: int = 0  # picks among ways of saying it, so that neighbours do not read alike

    @property
    def is_upset(self) -> bool:
        return bool(self.armies) and self.armies[1] >= _LARGER * self.armies[0] > 0

    @property
    def is_a_rout(self) -> bool:
        ours, theirs = self.scores[:2] or (0, 0)
        return ours >= max(2 * theirs, theirs + 5)

    @property
    def is_close(self) -> bool:
        ours, theirs = self.scores[:2] or (0, 0)
        return 0 < ours - theirs <= max(1, theirs // 7)


class Story(Struct, frozen=True, kw_only=True):
    """A turn as it ended, or as far as it has got. Names and colours are today's."""

    turn: int
    events: tuple[Event, ...]  # the weightiest first
    measure: str  # what the table counts: "VP"
    of_team: bool  # a team's players have no score of their own
    table: tuple[Place, ...]  # each team is followed by its players
    race: Progress  # up to this turn
    gone: frozenset[str]  # players who have left, or are out
    board: Board
    handovers: tuple[tuple[str, str, str], ...]  # a territory, its former owner and its new one


class Fixture(Struct, frozen=True):
    """A game that is still to be played."""

    sides: tuple[Banner, ...]
    territory: str
    mission: str
