"""Plausible rosters, made up for bots and demos."""

import tomllib
from functools import cache
from random import Random
from typing import Final

import msgspec
from msgspec.structs import replace

from forlorn import resources
from forlorn.rules.mechanics.units.roster import HQ, ROLES, TROOPS, Unit, identified

_GROUP_POINTS: Final = 720
_GROUP: Final = (HQ, TROOPS, *ROLES[1:])
_LIGHT_ARMOUR: Final = 33
_LIGHT_LEADER: Final = 149
_STEP: Final = 5


def invented_roster(generator: Random, points: int = 2150) -> tuple[Unit, ...]:
    """Units that come to exactly `points`.

    They are drawn in equal groups of about 720 points: an HQ, two Troops and at most one of each
    other role. The first group is light, with a cheap HQ and no 2+ save or heavy armour. So
    2,150 points make a legal master roster that splits into three legal detachments.
    """
    groups = max(1, round(points / _GROUP_POINTS))
    share = points // groups // _STEP * _STEP
    units: list[Unit] = []
    for number in range(groups):
        budget = share if number < groups - 1 else points - share * number
        units += _group(generator, budget, {unit.name for unit in units}, light=number == 0)
    return identified(sorted(units, key=lambda unit: ROLES.index(unit.role)))


def _group(generator: Random, budget: int, used: set[str], *, light: bool) -> list[Unit]:
    chosen: list[Unit] = []
    for role in _GROUP:
        if chosen and sum(unit.points for unit in chosen) > budget - 40:
            break
        fit = _fit_for(role, light)
        chosen.append(generator.choice([unit for unit in fit if unit.name not in used] or fit))
        used.add(chosen[-1].name)
    # Wargear makes up the difference. The leader keeps its cost, unless it stands alone.
    leader, *rest = chosen
    if not rest:
        return [replace(leader, points=budget)]
    scale = (budget - leader.points) / sum(unit.points for unit in rest)
    rest = [replace(unit, points=int(unit.points * scale) // _STEP * _STEP) for unit in rest]
    spare = budget - leader.points - sum(unit.points for unit in rest)
    return [leader, replace(rest[0], points=rest[0].points + spare), *rest[1:]]


@cache
def _fit_for(role: str, light: bool) -> list[Unit]:
    return [unit for unit in _stock() if unit.role == role and (_is_light(unit) or not light)]


def _is_light(unit: Unit) -> bool:
    costly = unit.role == HQ and unit.points > _LIGHT_LEADER
    return not costly and unit.save != 2 and sum(unit.armour) <= _LIGHT_ARMOUR


@cache
def _stock() -> list[Unit]:
    text = (resources.FOLDER / "invented_units.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text)["units"], list[Unit])
