"""The shapes of treachery.toml and treachery_missions.toml."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal, TypeVar

from msgspec import Meta, Struct

from forlorn.campaign.modules import Data
from forlorn.rules.mechanics.dice_tables import Table

Positive = Annotated[int, Meta(ge=1, le=1000)]


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A row that a player can choose."""

    id: str
    title: str
    text: str = ""


class SequenceStep(Rule, frozen=True):
    stage: str
    crusade: str = ""  # said only where Crusade forces fight


class Size(Entry, frozen=True, kw_only=True):
    power: Positive
    command_points: Annotated[int, Meta(ge=0, le=99)]
    agendas: Annotated[int, Meta(ge=1, le=6)]
    width: Positive
    length: Positive
    hours: Positive


class Bonus(Entry, frozen=True, kw_only=True):
    cost: Positive


class House(Struct, frozen=True, forbid_unknown_fields=True):
    """What stands in for a part of the original rules that is lost."""

    title: str
    house: bool


class Sizes(House, frozen=True):
    points_per_power: Positive
    rows: tuple[Size, ...]


class Underdogs(House, frozen=True):
    command_point_cost: Positive
    rows: tuple[Bonus, ...]


class Agendas(House, frozen=True):
    rows: tuple[Entry, ...]


class LostRules(House, frozen=True):
    rows: dict[str, Rule]


class TreacheryRules(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: int
    highest_bid: int
    mission_cap: int
    painted_bonus: int
    reserves_due: int
    play: tuple[Rule, ...]
    sequence: tuple[SequenceStep, ...]
    sizes: Sizes
    underdogs: Underdogs
    agendas: Agendas
    lost_rules: LostRules
    sniper_fire: Table
    swarm: Table
    sabotage: Table
    debris_fall: Table
    debris_harm: Table


class VictorBonus(Struct, frozen=True, forbid_unknown_fields=True):
    effect: Literal["trait", "experience", "requisition", "relic", "keywords"]
    text: str
    amount: int = 1


Deed = Literal["search", "sniper_fire", "swarm", "investigate", "activate", "repair"]


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    briefing: str
    markers: str = ""
    rules: tuple[Rule, ...] = ()
    house_rules: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    hidden_die: bool = False
    halves: bool = False  # half of each army starts in reserve
    deeds: tuple[Deed, ...] = ()
    hazard: Literal["", "rising_tide", "debris"] = ""
    bonus: VictorBonus | None = None


class Missions(Struct, frozen=True, forbid_unknown_fields=True):
    missions: tuple[Mission, ...]


TREACHERY_RULES: Final = Data("treachery", TreacheryRules)
MISSIONS: Final = Data("treachery_missions", Missions)

E = TypeVar("E", bound=Entry | Mission)


def by_id(rows: Iterable[E], id: str) -> E:
    return next(row for row in rows if row.id == id)
