"""A roster and its units."""

from typing import Final

from msgspec import Struct

from forlorn.campaign.records import Record

HQ, TROOPS, ELITES, FAST_ATTACK, HEAVY_SUPPORT = ROLES = (
    "HQ",
    "Troops",
    "Elites",
    "Fast Attack",
    "Heavy Support",
)
NO_SAVE: Final = 0


class Unit(Struct, frozen=True, kw_only=True):
    """A unit as its list has it. What befalls it in a campaign is kept apart, by its id."""

    id: str = ""  # distinct within its roster
    name: str
    role: str = ""  # one of ROLES, or whatever another edition calls it
    points: int
    models: int = 1
    save: int = NO_SAVE  # its best: 3 for a 3+
    armour: tuple[int, ...] = ()  # front, side and rear
    vehicle: bool = False


class Roster(Record, frozen=True, kw_only=True, tag="roster"):
    """Its id is the player's."""

    name: str = ""
    units: tuple[Unit, ...]

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)
