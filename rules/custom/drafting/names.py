"""Ids are made from names, and a change of either follows through to wherever it is used."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import count
from typing import Any, Final

from msgspec.structs import replace

from forlorn.rules.custom.checks.problem import Path
from forlorn.rules.custom.checks.walk import entry_of
from forlorn.rules.custom.drafting.spots import Spot, put, rekeyed, top
from forlorn.rules.custom.schema.calendar import Stage
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.ground import Border, Site
from forlorn.rules.custom.schema.outline import names_in
from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule

_TABLES: Final[dict[Path, str]] = {
    ("actions",): "action",
    ("buildings",): "building",
    ("currencies",): "currency",
    ("edges",): "edge",
    ("figures",): "figure",
    ("results", "grades"): "grade",
    ("shop",): "item",
    ("calendar", "seasons"): "season",
    ("states",): "state",
    ("tables",): "table",
    ("teams", "sides"): "team",
    ("tiles",): "tile",
}
PLACE: Final = "place"  # a kind of name that the schema leaves unmarked, as a map may bring it


def kinds_named(spot: Spot) -> tuple[str, ...]:
    """The kinds of id that it holds: as itself, as its items or as its keys."""
    field = spot.parent.key if spot.parent and isinstance(spot.key, int) else spot.key
    match spot.owner, field:
        case Rule() | Modifier() | Ban() as sentence, "of":
            return entry.of if (entry := entry_of(sentence)) else ()
        case (Site(), "links") | (Border(), "along"):
            return (PLACE,)
    return names_in(spot.kind)


def names_of(definition: Definition, *kinds: str) -> dict[str, str]:
    if kinds == (PLACE,):
        return {place.name: place.name for place in definition.map.places}
    return definition.names(*kinds)


def all_names(definition: Definition) -> dict[str, str]:
    return definition.names("group", "region", *_TABLES.values())


def id_from(name: str, taken: Container[str] = (), otherwise: str = "item") -> str:
    letters = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    stem = re.sub(r"[^a-z0-9]+", "_", letters.replace("'", ""))[:34].strip("_")
    stem = stem if stem[:1].isalpha() else f"{otherwise}_{stem}".strip("_")[:34]
    ids = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(id for id in ids if id not in taken)


def with_ids_from_names(definition: Definition, first: Definition, *, played: bool) -> Definition:
    """For what is new or renamed since `first`. One that is `played` has records under its ids."""
    for path, kind in _TABLES.items():
        was = first.names(kind)
        for id, name in definition.names(kind).items():
            if id in was and (played or was[id] == name):
                continue
            taken = {*all_names(definition), *(all_names(first) if played else ())} - {id}
            if (new := id_from(name, taken, kind)) != id:
                *_, table = top(definition).along(path)
                definition = put(definition, path, rekeyed(table.value, id, new))
                definition = _followed(definition, kind, id, new)
    return definition


def changed(definition: Definition, path: Path, value: Any) -> Definition:
    """With one thing changed, and whatever must go with it."""
    new: Definition = put(definition, path, value)
    match path:
        case ("rules" | "modifiers" | "bans" as page, int(index), "when" | "to" | "cannot"):
            sentence = getattr(new, page)[index]
            if not (entry := entry_of(sentence)) or sentence.of not in new.names(*entry.of):
                new = put(new, (page, index, "of"), "")
        case ("map", "places", int(index), "name" | "region" as key):
            was = getattr(definition.map.places[index], key)
            if was and value and all(getattr(each, key) != was for each in new.map.places):
                new = _followed(new, PLACE if key == "name" else key, was, value)
        case (*table, str(id), "name") if kind := _TABLES.get(tuple(table), ""):
            # Whatever still names one that was removed takes to its namesake.
            if (gone := id_from(value)) not in all_names(new) | new.names("figure"):
                new = _followed(new, kind, gone, id)
        case ("missions", "pack") if not value:
            ours = {id: each for id, each in new.missions.written.items() if not id.isdecimal()}
            new = put(new, ("missions", "written"), ours)
        case ("calendar", "phases", int(index), "does"):
            was = definition.calendar.phases[index].key
            new = _followed(_told_apart(new, index), "phase", was, _key_at(new, index))
        case ("calendar", "phases", int(index)):
            new = _told_apart(new, index)
    return new


def _key_at(definition: Definition, index: int) -> str:
    phases: list[Stage] = list(definition.calendar.phases)
    return id_from(phases.pop(index).does, {each.key for each in phases})


def _told_apart(definition: Definition, index: int) -> Definition:
    """A phase needs an id only where another does the same."""
    stage, key = definition.calendar.phases[index], _key_at(definition, index)
    stage = replace(stage, id=None if key == stage.does else key)
    result: Definition = put(definition, ("calendar", "phases", index), stage)
    return result


def _followed(definition: Definition, kind: str, old: str, new: str) -> Definition:
    for spot in list(_uses(definition, kind, old)):
        value = rekeyed(spot.value, old, new) if isinstance(spot.value, dict) else new
        definition = put(definition, spot.path, value)
        if isinstance(value, dict):  # the paths that run through it have changed
            return _followed(definition, kind, old, new)
    return definition


def _uses(definition: Definition, kind: str, id: str) -> Iterator[Spot]:
    for spot in top(definition).everything():
        holds = id in spot.value if isinstance(spot.value, dict) else spot.value == id
        if holds and kind in kinds_named(spot):
            yield spot
