"""A roster and its units."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.records import Record
from forlorn.campaign.view import View

HQ, TROOPS, ELITES, FAST_ATTACK, HEAVY_SUPPORT = ROLES = (
    "HQ",
    "Troops",
    "Elites",
    "Fast Attack",
    "Heavy Support",
)
NO_SAVE: Final = 0
MOST_UNITS: Final = 200
MOST_POINTS: Final = 100_000  # for one unit
MOST_MODELS: Final = 1000
LONGEST_NAME: Final = 80

_WORD: Final = re.compile(r"\w+")
_SPELLINGS: Final = {
    "hq": HQ,
    "headquarter": HQ,
    "troop": TROOPS,
    "elite": ELITES,
    "fastattack": FAST_ATTACK,
    "fast": FAST_ATTACK,
    "fa": FAST_ATTACK,
    "heavysupport": HEAVY_SUPPORT,
    "heavy": HEAVY_SUPPORT,
    "hs": HEAVY_SUPPORT,
}


class Unit(Struct, frozen=True, kw_only=True, gc=False):
    """A unit as its list has it. What befalls it in a campaign is kept apart, by its id."""

    id: str = ""  # distinct within its roster
    name: str
    role: str = ""  # one of ROLES, or whatever another edition calls it
    points: int
    models: int = 1
    save: int = NO_SAVE  # its best: 3 for a 3+
    armour: tuple[int, ...] = ()  # front, side and rear: its own, or else its transport's
    vehicle: bool = False


class Roster(Record, frozen=True, kw_only=True, tag="roster"):
    """Its id is the player's."""

    name: str = ""
    units: tuple[Unit, ...]

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)


def units_of(view: View, player: str) -> tuple[Unit, ...]:
    roster = view.find(Roster, player)
    return roster.units if roster else ()


@lru_cache(maxsize=512)
def describe(unit: Unit) -> str:
    """Such as "Troops, 10 models, 3+ save"."""
    armour = f"{'' if unit.vehicle else 'transport '}armour {armour_text(unit)}"
    facts = [
        unit.role,
        f"{unit.models} models" if unit.models > 1 else "",
        f"{unit.save}+ save" if unit.save else "",
        armour if unit.armour else "vehicle" if unit.vehicle else "",
    ]
    return ", ".join(filter(None, facts))


def is_hull(armour: Sequence[int], save: int, models: int) -> bool:
    """Whether armour makes a unit a vehicle. Several models with a save only ride in one."""
    return bool(armour) and not (save and models > 1)


def armour_text(unit: Unit) -> str:
    return "/".join(map(str, unit.armour))


def identified(units: Iterable[Unit], retired: Collection[str] = ()) -> tuple[Unit, ...]:
    """The units, each with an id of its own. One that has none is called after its name."""
    units = tuple(units)
    taken, kept, result = {unit.id for unit in units} | set(retired), set(), []
    for unit in units:
        id = unit.id
        if not id or id in kept:
            id = stem = "-".join(_WORD.findall(unit.name.casefold())) or "unit"
            copy = 1
            while id in taken:
                id = f"{stem}-{(copy := copy + 1)}"
        taken.add(id)
        kept.add(id)
        result.append(unit if id == unit.id else replace(unit, id=id))
    return tuple(result)


def labels(units: Sequence[Unit]) -> dict[str, str]:
    """A name for each id, numbered where several units share one."""
    result = {unit.id: unit.name for unit in units}
    if len(set(result.values())) == len(units):
        return result
    copies, seen = Counter([unit.name for unit in units]), dict[str, int]()
    for unit in units:
        number = seen[unit.name] = seen.get(unit.name, 0) + 1
        result[unit.id] = f"{unit.name} {number}" if copies[unit.name] > 1 else unit.name
    return result


@lru_cache(maxsize=256)
def usual_role(role: str) -> str:
    """One of ROLES, if this is some spelling of it."""
    role = " ".join(role.split()).rstrip(": ")
    spelt = re.sub(r"[\W_]", "", role.casefold())
    return _SPELLINGS.get(spelt) or _SPELLINGS.get(spelt.removesuffix("s"), role)
