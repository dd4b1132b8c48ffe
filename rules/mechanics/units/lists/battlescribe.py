"""BattleScribe and New Recruit rosters, of version 1.15 or 2."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct, field

from forlorn.rules.mechanics.units.lists.army import ArmyList, ListError, army_list, clean, save_in
from forlorn.rules.mechanics.units.lists.trees import TEXT, Tree
from forlorn.rules.mechanics.units.lists.words import POINTS
from forlorn.rules.mechanics.units.roster import NO_SAVE, Unit, usual_role

_Amount = Annotated[float, Meta(ge=-1e9, le=1e9)]

_POINTS: Final = re.compile(rf"{POINTS}\.?", re.I)
_NO_PRICE: Final = re.compile(r"pl|cp|power(?: level)?|(?:cabal|command) points", re.I)
_SAVES: Final = ("save", "sv", "sav")
_FACINGS: Final = ("front", "side", "rear")
_VEHICLE: Final = re.compile(r"vehicles?( unit| model type)?", re.IGNORECASE)


class _Cost(Struct):
    name: str = ""
    value: _Amount = 0


class _Characteristic(Struct):
    name: str = ""
    value: str | float | None = None  # until version 2.01
    text: str | float | None = field(default=None, name=TEXT)


class _Profile(Struct):
    characteristics: tuple[_Characteristic, ...] = ()


class _Category(Struct):
    name: str = ""
    primary: bool = False
    selections: tuple["_Selection", ...] = ()  # in version 1.15


class _Selection(Struct, rename="camel"):
    name: str | float = ""
    custom_name: str | float | None = None
    type: str = ""
    number: int = 1
    points: _Amount = 0  # in version 1.15
    costs: tuple[_Cost, ...] = ()
    categories: tuple[_Category, ...] = ()
    profiles: tuple[_Profile, ...] = ()
    selections: tuple["_Selection", ...] = ()


class _Force(Struct):
    categories: tuple[_Category, ...] = ()
    selections: tuple[_Selection, ...] = ()
    forces: tuple["_Force", ...] = ()


class _Roster(Struct):
    name: str | float | None = None
    points: _Amount = 0
    costs: tuple[_Cost, ...] = ()
    forces: tuple[_Force, ...] = ()


class _Stats(Struct):
    save: int
    armour: tuple[int, ...]


def read(tree: Tree) -> ArmyList:
    try:
        roster = msgspec.convert(tree, _Roster, strict=False)
    except msgspec.ValidationError as error:
        raise ListError(f"It is not laid out as a roster is: {error}.") from None
    units, extras, warnings = [], [], []
    currency = _currency(roster)
    if currency:
        warnings.append(f"It is priced in “{clean(currency)}”, which are taken as points.")
    for role, selection in _entries(roster.forces):
        name = _name(selection)
        points = round(sum(_own_points(part, currency) for part in _subtree(selection)))
        if not _is_unit(role, selection):
            extras.append((name, points))
            continue
        stats = [each for part in _subtree(selection) for each in _own_stats(part)]
        armour = max((each.armour for each in stats), key=sum, default=())
        rides = bool(armour) and _has_infantry(selection)
        if rides:
            warnings.append(
                f"“{name}” includes a vehicle, and keeps its armour. To track the two apart, give "
                "the vehicle a row of its own."
            )
        unit = Unit(
            name=name,
            role=role,
            points=points,
            models=max(1, _models(selection) or selection.number),
            save=min((each.save for each in stats if each.save), default=NO_SAVE),
            armour=armour,
            vehicle=(bool(armour) and not rides) or _is_called_a_vehicle(selection),
        )
        units.append(unit)
    stated = round(_own_points(roster, currency)) or None
    return army_list(str(roster.name or ""), units, stated, extras=extras, remarks=warnings)


def _currency(roster: _Roster) -> str:
    """The largest of its costs, if it has none in points."""
    spent = defaultdict[str, float](float)
    for _, selection in _entries(roster.forces):
        for part in _subtree(selection):
            if _own_points(part, ""):
                return ""
            for cost in part.costs:
                spent[cost.name.strip()] += cost.value
    prices = (name for name in spent if spent[name] > 0 and not _NO_PRICE.fullmatch(name))
    return max(prices, key=spent.__getitem__, default="")


def _entries(forces: tuple[_Force, ...]) -> Iterator[tuple[str, _Selection]]:
    """Each top-level selection, with its role."""
    for force in forces:
        for category in force.categories:
            yield from ((_role(category.name), each) for each in category.selections)
        for each in force.selections:
            yield _role(next((c.name for c in each.categories if c.primary), "")), each
        yield from _entries(force.forces)


def _role(category: str) -> str:
    return "" if category in ("(No Category)", "Uncategorised") else usual_role(category)


def _name(selection: _Selection) -> str:
    name, custom = selection.name, selection.custom_name
    return clean(f"{custom} ({name})" if custom and custom != name else str(name))


def _subtree(selection: _Selection) -> Iterator[_Selection]:
    yield selection
    for child in selection.selections:
        yield from _subtree(child)


def _own_points(node: _Selection | _Roster, currency: str) -> float:
    """A cost already covers all of a selection's `number`."""
    is_price = currency.__eq__ if currency else _POINTS.fullmatch
    return sum(cost.value for cost in node.costs if is_price(cost.name.strip())) or node.points


def _is_unit(role: str, selection: _Selection) -> bool:
    return not role.casefold().endswith("configuration") and any(
        part.type in ("unit", "model") or _own_stats(part) for part in _subtree(selection)
    )


def _own_stats(selection: _Selection) -> list[_Stats]:
    found = []
    for profile in selection.profiles:
        values = {
            re.sub(r" armou?r$", "", each.name.strip().casefold()): str(each.value or each.text)
            for each in profile.characteristics
        }
        saves = [values[name] for name in _SAVES if name in values]
        if saves or _FACINGS[0] in values:
            sides = [re.match(r"\s*([0-9]{1,2})", values.get(name, "")) for name in _FACINGS]
            armour = tuple(int(side[1]) for side in sides if side) if all(sides) else ()
            found.append(_Stats(save_in(saves[0]) if saves else NO_SAVE, armour))
    return found


def _has_infantry(selection: _Selection) -> bool:
    """A vehicle's drones and crew are upgrades, and a squad's own models are not."""
    parts = (_own_stats(part) for part in _subtree(selection) if part.type != "upgrade")
    return any(stats and not any(each.armour for each in stats) for stats in parts)


def _is_called_a_vehicle(selection: _Selection) -> bool:
    return any(_VEHICLE.fullmatch(each.name.strip(" :")) for each in selection.categories)


def _models(selection: _Selection, in_a_model: bool = False) -> int:
    """Data authors type squads as models and models as upgrades, so stat lines settle it."""
    is_model, has_stats = selection.type == "model", bool(_own_stats(selection))
    within = sum(_models(child, in_a_model or is_model) for child in selection.selections)
    if within:
        # A leader with drones is a model too. A squad that holds its members' stats is not.
        leads = is_model and has_stats and all(map(_own_stats, _members(selection)))
        return within + (selection.number if leads else 0)
    return selection.number if is_model or (has_stats and not in_a_model) else 0


def _members(selection: _Selection) -> list[_Selection]:
    return [child for child in selection.selections if child.type == "model"]
