"""A table of three or four players, and how its score is reckoned."""

from collections.abc import Mapping, Sequence
from typing import Final

from msgspec import Struct, field

from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle_rules import (
    TREACHERY_RULES,
    Mission,
    Size,
    by_id,
)
from forlorn.rules.games.treachery.missions import missions, scenarios
from forlorn.rules.mechanics.battles.battle import Battle, Result, SideRecord, battles
from forlorn.rules.mechanics.mega_battles.records import MEGA
from forlorn.rules.mechanics.missions.scenario import Scenario

WAY: Final = "treachery"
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
    mission: int = 0  # as scored, before the cap
    painted: bool = False


class TableTerms(SideRecord, frozen=True, kw_only=True, tag="treachery_table"):
    size: str
    mission: str = ""  # chosen once the armies are mustered
    armies: dict[str, Army] = field(default_factory=dict)  # of those who keep Crusade cards
    agendas: dict[str, tuple[str, ...]] = field(default_factory=dict)  # once they are revealed
    scores: dict[str, Score] = field(default_factory=dict)  # what the result was reckoned from


def tables(view: View) -> list[Battle]:
    return battles(view, WAY)


def terms_of(view: View, table: Battle) -> TableTerms:
    return view.get(TableTerms, table.id)


def is_in_play(view: View, table: Battle) -> bool:
    return bool(terms_of(view, table).mission) and not view.clock.finished


def is_crusade(table: Battle) -> bool:
    """Whether Agendas, Blessings and victor bonuses apply."""
    return table.kind != MEGA


def mission_of(view: View, table: Battle) -> Mission:
    return missions(view)[terms_of(view, table).mission]


def scenario_of(view: View, table: Battle) -> Scenario:
    return scenarios(view)[terms_of(view, table).mission]


def rounds_of(view: View, table: Battle) -> int:
    return scenario_of(view, table).rounds


def size_of(view: View, table: Battle) -> Size:
    return by_id(TREACHERY_RULES(view).sizes.rows, terms_of(view, table).size)


def seating_fault(players: Sequence[str]) -> str:
    if FEWEST_AT_A_TABLE <= len(players) <= MOST_AT_A_TABLE:
        return ""
    return f"A Treachery and Honour table seats three or four players, not {len(players)}."


def reckon(view: View, scores: Mapping[str, Score], report: str = "") -> Result:
    cap, bonus = TREACHERY_RULES(view).mission_cap, TREACHERY_RULES(view).painted_bonus
    totals = {p: min(each.mission, cap) + bonus * each.painted for p, each in scores.items()}
    return Result.of(totals, report)


def blessings(crusade_points: Mapping[str, int]) -> dict[str, int]:
    """Command points: half the gap to the highest total, rounded up."""
    highest = max(crusade_points.values())
    return {player: (highest - points + 1) // 2 for player, points in crusade_points.items()}


def crusade_points(view: View, table: Battle) -> dict[str, int]:
    armies = terms_of(view, table).armies
    return {p: armies[p].crusade_points if p in armies else 0 for p in table.sides}
