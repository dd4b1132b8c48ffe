"""A table of three or four players, and how its score is reckoned."""

from collections.abc import Mapping, Sequence
from typing import Final

from msgspec import Struct, field

from forlorn.campaign.records import Record
from forlorn.campaign.ruleset import Moment
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle_rules import (
    MISSIONS,
    TREACHERY_RULES,
    Mission,
    Size,
    by_id,
)
from forlorn.rules.mechanics.words import count, listed

FEWEST_AT_A_TABLE: Final = 3
MOST_AT_A_TABLE: Final = 4


class Fielded(Struct, frozen=True):
    id: str
    name: str
    power: int


class Army(Struct, frozen=True):
    """What a player mustered from their Order of Battle."""

    units: tuple[Fielded, ...]
    warlord: str  # its name
    crusade_points: int

    @property
    def power(self) -> int:
        return sum(unit.power for unit in self.units)


class Score(Struct, frozen=True):
    mission: int  # as scored, before the cap
    painted: bool
    total: int


class TableBattle(Record, frozen=True, kw_only=True, tag="treachery_table"):
    turn: int
    number: int
    title: str  # "Table 2"
    players: tuple[str, ...]
    size: str
    mission: str = ""  # chosen once the armies are mustered
    mega: str = ""  # the mega battle that it decides, if it is not in a league
    armies: dict[str, Army] = field(default_factory=dict)  # of those who keep Crusade cards
    agendas: dict[str, tuple[str, ...]] = field(default_factory=dict)  # once they are revealed
    scores: dict[str, Score] = field(default_factory=dict)
    report: str = ""  # in the players' own words
    closed: bool = False  # with no scores, it is void

    @property
    def crusade(self) -> bool:
        """Whether Agendas, Blessings and victor bonuses apply."""
        return not self.mega

    @property
    def leaders(self) -> list[str]:
        best = max((score.total for score in self.scores.values()), default=0)
        return [player for player, score in self.scores.items() if score.total == best]

    @property
    def winner(self) -> str:
        return self.leaders[0] if len(self.leaders) == 1 else ""


# Its battle can be fought; and it is over, whether or not it was. Both can happen again.
TABLE_OPENED: Moment[[TableBattle]] = Moment()
TABLE_ENDED: Moment[[TableBattle]] = Moment()


def tables(view: View) -> list[TableBattle]:
    """This turn's, in order."""
    return sorted(view.all(TableBattle), key=lambda table: table.number)


def mission_of(view: View, table: TableBattle) -> Mission:
    return by_id(MISSIONS(view).missions, table.mission)


def size_of(view: View, table: TableBattle) -> Size:
    return by_id(TREACHERY_RULES(view).sizes.rows, table.size)


def seating_fault(players: Sequence[str]) -> str:
    if FEWEST_AT_A_TABLE <= len(players) <= MOST_AT_A_TABLE:
        return ""
    return f"A Treachery and Honour table seats three or four players, not {len(players)}."


def score(view: View, mission: int, painted: bool) -> Score:
    book = TREACHERY_RULES(view)
    return Score(mission, painted, min(mission, book.mission_cap) + book.painted_bonus * painted)


def blessings(crusade_points: Mapping[str, int]) -> dict[str, int]:
    """Command points: half the gap to the highest total, rounded up."""
    highest = max(crusade_points.values())
    return {player: (highest - points + 1) // 2 for player, points in crusade_points.items()}


def crusade_points(table: TableBattle) -> dict[str, int]:
    return {p: table.armies[p].crusade_points if p in table.armies else 0 for p in table.players}


def summary(view: View, table: TableBattle) -> str:
    if not table.scores:
        names = listed(map(view.name, table.players))
        return f"{names} did not play" if table.closed else names
    totals = {player: each.total for player, each in table.scores.items()}
    order = sorted(totals, key=totals.__getitem__, reverse=True)
    rest = [f"{view.name(player)} {totals[player]}" for player in order[len(table.leaders) :]]
    verb = "won with" if table.winner else "drew on"
    best = count(totals[order[0]], "VP", "VP")
    behind = f", ahead of {listed(rest)}" if rest else ""
    return f"{listed(map(view.name, table.leaders))} {verb} {best}{behind}"
