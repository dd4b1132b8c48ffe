"""The mistakes in the missions that a club has written or changed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, Final

import msgspec

from forlorn.campaign.errors import Refusal
from forlorn.rules.mechanics.companion.markers import named
from forlorn.rules.mechanics.companion.script import UNLETTERED
from forlorn.rules.mechanics.missions.limits import (
    LARGEST_TABLE,
    LONGEST_NAME,
    SMALLEST_TABLE,
    within_limits,
)
from forlorn.rules.mechanics.missions.scenario import (
    BLANK,
    KEYS,
    Plain,
    Scenario,
    Shelf,
    changed,
    differences,
    every_mission,
    seats_in,
    shelf_of,
)
from forlorn.rules.mechanics.words import listed

MOST_OWN: Final = 50
RESERVED: Final = ("roll", "none")  # other answers to a choice of mission
_TITLES: Final = {"setup": "Set-up", "rules": "Special rules", "events": "Dice tables"}
_KINDS: Final = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table",
}


def check_missions(shelves: Sequence[Shelf], written: Any) -> dict[str, Plain]:
    """In their usual form, or a `Refusal` that names the mission and the field."""
    if not isinstance(written, dict):
        raise Refusal("it is a table of missions, each under its id.")
    if sum(not shelf_of(shelves, id) for id in written) > MOST_OWN:
        raise Refusal(f"a club has at most {MOST_OWN} missions of its own.")
    checked = {id: kept for id, each in written.items() if (kept := check_one(shelves, id, each))}
    if checked:
        missions = every_mission(shelves, checked)
        _check_names(mission.name for mission in missions.values())
        _check_pools(shelves, missions)
    return checked


def check_one(shelves: Sequence[Shelf], id: str, changes: Any) -> Plain:
    shelf = shelf_of(shelves, id)
    usual = shelf.missions[id] if shelf else BLANK
    name = changes.get("name") if isinstance(changes, dict) else ""
    try:
        if not isinstance(changes, dict):
            raise Refusal("a mission is a table, under a heading that ends with its id.")
        if not shelf:
            _check_id(shelves, id, changes)
        _check_keys(changes, KEYS)
        mission = within_limits(_converted(usual, changes))
        _check_use(mission, differences(usual, mission), [shelf] if shelf else shelves, shelf)
        _check_letters(mission, usual)
    except Refusal as refusal:
        called = " ".join(str(name or usual.name or id).split())[:LONGEST_NAME]
        raise Refusal(f"“{called}”: {refusal}") from None
    return differences(usual, mission)


def _check_id(shelves: Sequence[Shelf], id: str, changes: Plain) -> None:
    if "name" not in changes:
        known = [each for shelf in shelves for each in shelf.missions]
        near = "".join(f" Did you mean “{each}”?" for each in get_close_matches(id[:40], known, 1))
        raise Refusal(f"no shipped mission has this id, and a new one needs a name.{near}")
    if not re.fullmatch("[a-z][a-z0-9_]{0,39}", id) or id in RESERVED:
        raise Refusal(
            "a new mission’s id begins with a small letter, has only those, digits and _, "
            f"and is not {listed(RESERVED, 'or')}."
        )


def _check_keys(given: Iterable[str], known: Sequence[str]) -> None:
    for key in given:
        if key not in known:
            near = get_close_matches(key[:40].lower(), known, 1)
            hint = f"Did you mean “{near[0]}”?" if near else f"Its keys: {', '.join(known)}."
            raise Refusal(f"there is no key “{key[:40]}”. {hint}")


def _converted(usual: Scenario, changes: Plain) -> Scenario:
    try:
        return changed(usual, changes)
    except msgspec.ValidationError as error:
        reason, _, place = str(error).partition(" - at ")
        if "`key`" in place or (place == "`$.diagrams`" and "`int`" in reason):
            raise Refusal("each diagram goes under its number of players, as diagrams.2.") from None
        place = re.sub(r"\[(\d+)\]", lambda at: f" {int(at[1]) + 1}", place.strip("`$."))
        raise Refusal(f"{place.replace('[...]', '').replace('.', ', ')}: {_why(reason)}") from None


def _why(reason: str) -> str:
    """msgspec's words, for someone who is no programmer."""
    if wanted := re.fullmatch(r"Expected `(\w+)[^`]*`, got `\w+`", reason):
        return f"give {_KINDS.get(wanted[1], wanted[1])}."
    for theirs, ours in {
        "Object contains unknown field `(.*)`": r"there is no key “\1”",
        "Object missing required field `(.*)`": r"the key “\1” is missing",
        "Invalid enum value '(.*)'": r"“\1” is not one of its choices",
        r"Expected `array` of length >= 3": "give three corners or more",
        r"Expected `array` of length 2.*": "give two, in [ ]",
        r"Expected `int` [<>].*": f"give {SMALLEST_TABLE} to {LARGEST_TABLE} inches",
    }.items():
        reason = re.sub(theirs, ours, reason[:200])
    return f"{reason}."


def _check_use(it: Scenario, changes: Plain, shelves: Sequence[Shelf], own: Shelf | None) -> None:
    """Whether the battles that it can be given can play it."""
    seats = seats_in(shelves)
    if (not own or "sides" in changes) and not set(it.sides) <= set(seats):
        raise Refusal(f"here it can be for {listed(map(str, seats), 'or')} players.")
    for number in changes.get("diagrams", ()):
        if int(number) not in it.sides:
            raise Refusal(f"it has a diagram for {number} players, but is not for that many.")
    for shelf in [own] if own else [x for x in shelves if set(x.seats) & set(it.sides)]:
        for key in changes.keys() - set(shelf.keys):
            raise Refusal(f"{_TITLES.get(key, key)}: in {shelf.title}, that cannot be set.")
        if "D" in it.markers and "markers" in changes and "events" not in shelf.keys:
            raise Refusal(f"Markers: in {shelf.title}, give a number and not a roll.")
    is_pooled = own is None or own.seats
    if is_pooled and not it.scoring:
        raise Refusal("it needs at least one way to score.")
    roles = {line.who for line in it.scoring} | {event.who for event in it.events}
    if it.sides != (2,) and roles & {"attacker", "defender"}:
        raise Refusal("only a mission for two can single out the attacker or the defender.")


def _check_letters(it: Scenario, usual: Scenario) -> None:
    """A line about a marker or a role that is not there would never score."""
    by_dice = {line.marker for line in usual.scoring if not line.marker.isalnum()}
    for number, line in enumerate(it.scoring, 1):
        place = f"Scoring {number}"
        if line.role not in ("", *(each.role for each in usual.scoring)):
            raise Refusal(f"{place}: this mission has no secret role “{line.role}”.")
        for letter in {line.marker, *line.needs} - {"", UNLETTERED, *by_dice}:
            for drawn in (it.diagram(sides) for sides in it.sides):
                marked = (*drawn.markers, *named(drawn).markers) if drawn else ()
                if not letter.isdecimal() and letter not in (each.label for each in marked):
                    raise Refusal(f"{place}: the diagram has no marker “{letter}”.")


def _check_names(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise Refusal(f"two missions are called “{name}”.")
        seen.add(name.casefold())


def _check_pools(shelves: Sequence[Shelf], missions: dict[str, Scenario]) -> None:
    def seated(shelf: Shelf) -> Iterator[int]:
        for id, mission in missions.items():
            if mission.in_pool and (id in shelf.missions or not shelf_of(shelves, id)):
                yield from mission.sides

    pools = [shelf for shelf in shelves if shelf.seats]
    if not any(any(seated(shelf)) for shelf in pools):
        raise Refusal("the pool is empty. Put at least one mission in it.")
    for shelf in (each for each in pools if not each.may_run_out):
        for number in sorted(set(shelf.seats) - set(seated(shelf))):
            raise Refusal(f"the pool has no mission for {number} players. Put at least one in it.")
