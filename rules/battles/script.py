"""How a battle runs on the table, round by round, for whatever keeps its score."""

from typing import Literal

from msgspec import Struct

from forlorn.campaign.notes import Note
from forlorn.campaign.ruleset import Query
from forlorn.rules.battles.battle import Battle
from forlorn.rules.core.tables import Table

Role = Literal["both", "attacker", "defender"]


class ScoringLine(Struct, frozen=True, forbid_unknown_fields=True):
    text: str  # what is counted: "Objectives held"
    points: int  # for each
    when: Literal["round", "end"] = "end"
    who: Role = "both"
    most: int = 99  # times that one player can count it at one tally
    from_round: int = 1


class Event(Struct, frozen=True, forbid_unknown_fields=True):
    """A table that is rolled during the battle."""

    table: Table
    when: Literal["before", "round", "any"] = "round"  # "any": whenever the players call for it
    who: Role | None = None  # None: one roll for the whole table
    from_round: int = 1


class Length(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: int  # that are always played
    goes_on: tuple[int, ...] = ()  # the D6 that each further round needs


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    length: Length
    reminders: tuple[Note, ...] = ()
    events: tuple[Event, ...] = ()
    scoring: tuple[ScoringLine, ...] = ()


# The script of a battle, if it has one. Its result then takes each side's score, under the keys
# attacker_score and defender_score.
SCRIPTS: Query[[Battle], Script] = Query()
