"""What may be chosen at a spot: only what this campaign has, and this moment knows."""

from collections.abc import Iterator
from itertools import count
from typing import Any, Final

from msgspec.inspect import IntType, LiteralType, VarTupleType
from msgspec.structs import replace

from forlorn.map.model import Map
from forlorn.rules.custom.blocks.maps import own_map
from forlorn.rules.custom.checks.parts import unmet_needs
from forlorn.rules.custom.checks.walk import Visit, visits
from forlorn.rules.custom.drafting.names import kinds_named, names_of
from forlorn.rules.custom.drafting.spots import Spot, put
from forlorn.rules.custom.schema.conditions import Compare
from forlorn.rules.custom.schema.counts import Territories, Turn
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.economy import Building, Ware
from forlorn.rules.custom.schema.fields import Part
from forlorn.rules.custom.schema.ground import Ground, Tile
from forlorn.rules.custom.schema.moments import DEEDS, FIGURES, MOMENTS, Entry
from forlorn.rules.custom.schema.outline import blocks, names_in
from forlorn.rules.custom.schema.sentences import Modifier, Rule

ENTRIES: Final = {"moment": MOMENTS, "figure": FIGURES, "deed": DEEDS}
_USUAL: Final[dict[type, dict[str, Any]]] = {
    Compare: {"at_least": 1},
    Tile: {"per_player": 1},
    Rule: {"when": "turn_begins"},
    Modifier: {"add": 1},
}


def values(definition: Definition, spot: Spot) -> list[str]:
    """The ids or fixed words that would do."""
    kinds, literal = kinds_named(spot), spot.may_be(LiteralType)
    found = list(map(str, literal.values)) if literal else list(names_of(definition, *kinds))
    entries = ENTRIES.get(kinds[0], {}) if kinds else {}
    found = [id for id in found if id not in entries or _arises(definition, id, entries[id])]
    if spot.parent and isinstance(part := spot.parent.value, Part):
        at = _visit(definition, spot.parent)
        return [
            each
            for each in found
            if _needs_met(definition, at, put(part, (spot.key,), each), spot.key)
        ]
    return found


def parts(definition: Definition, spot: Spot) -> Iterator[Part]:
    """A fresh one of each kind that would make sense there."""
    at = _visit(definition, spot)
    for kind in spot.blocks():
        about_armies = "<arm" in kind.says and definition.armies is None
        for part in () if about_armies else _variants(definition, kind):
            if _needs_met(definition, at, part):
                yield part
                break


def can_narrow(definition: Definition, spot: Spot) -> bool:
    """Whether a part's field, which is at its default, has any other value that would do."""
    assert spot.parent
    part = put(spot.parent.value, (spot.key,), other_than_default(spot))
    return _needs_met(definition, _visit(definition, spot.parent), part, spot.key)


def other_than_default(spot: Spot) -> Any:
    if isinstance(spot.default, bool):
        return not spot.default
    return (spot.default or 0) + 1


def fresh(definition: Definition, spot: Spot, name: str = "") -> Any:
    """A new block for the spot, with the least that it must have."""
    [kind], neighbours = spot.blocks(), spot.parent.inside() if spot.parent else []
    taken = {getattr(each.value, "name", "") for each in neighbours}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return _made(definition, kind, next(each for each in names if each not in taken))


def usual_players(definition: Definition) -> int:
    """To show a map for, and to try the rules with."""
    return max(min(4, definition.most_players), definition.fewest_players)


def bare_map(definition: Definition) -> Map:
    """To draw on: without the tiles that are scattered afresh over any map."""
    tiles = {id: replace(x, scatter=0, per_player=0) for id, x in definition.tiles.items()}
    return own_map(replace(definition, tiles=tiles), usual_players(definition))


def ground_of(definition: Definition, map: Map) -> Ground:
    old = definition.map
    return Ground(kind="drawn", drawn=map.source, theme=old.theme, plain=old.plain)


def _made(definition: Definition, kind: Any, name: str = "") -> Any:
    given: dict[str, Any] = {}
    for field in blocks()[kind].fields:
        spot = Spot((field.encode_name,), field.type, None)
        if not field.required:
            continue
        if field.name == "name":
            given[field.name] = name
        elif kinds := names_in(field.type):
            given[field.name] = next(iter(definition.names(*kinds)), "")
        elif literal := spot.may_be(LiteralType):
            given[field.name] = literal.values[-1]
        elif Territories in spot.blocks():
            given[field.name] = Territories()
        elif number := spot.may_be(IntType):
            given[field.name] = 8 if number.ge == 1 else 1
        else:
            given[field.name] = () if spot.may_be(VarTupleType) else ""
    if kind is Modifier and definition.army_size:
        given["to"] = "army_size"
    if kind in (Building, Ware):
        given["price"] = dict.fromkeys(list(definition.currencies)[:1], 1)
    return kind(**given | _USUAL.get(kind, {}))


def _variants(definition: Definition, kind: Any) -> Iterator[Any]:
    """With each name that it could be about, since one state may fit where another does not."""
    part = _made(definition, kind)
    named = [field for field in blocks()[kind].fields if field.required and names_in(field.type)]
    if not named:
        yield part
    for field in named[:1]:
        for id in definition.names(*names_in(field.type)):
            yield put(part, (field.encode_name,), id)


def _visit(definition: Definition, spot: Spot) -> Visit:
    """What play would know there, which the checker finds for a stand-in."""
    probed = put(definition, spot.path, Turn())
    return next(each for each in visits(probed) if each.path == spot.path)


def _needs_met(definition: Definition, at: Visit, part: Part, key: str | int = "") -> bool:
    unmet = unmet_needs(definition, at._replace(block=part))
    return not any(not key or each.path[-1] in (key, at.path[-1]) for each in unmet)


def _arises(definition: Definition, id: str, entry: Entry) -> bool:
    if entry.of and "battle" not in entry.knows and not definition.names(*entry.of):
        return False
    if id == "army_size":
        return definition.army_size is not None
    of_armies = "<arm" in entry.says or (entry.knows[:1] == ("army",) and not entry.of)
    return definition.armies is not None or not of_armies
