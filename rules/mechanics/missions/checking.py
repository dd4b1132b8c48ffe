"""The mistakes in the missions that a club has written or changed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, Final, TypeVar

import msgspec
from msgspec.structs import replace
from shapely import Polygon

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Text
from forlorn.rules.mechanics.companion.markers import named
from forlorn.rules.mechanics.companion.script import IN_EACH_ZONE, UNLETTERED, Event, ScoringLine
from forlorn.rules.mechanics.display.diagram import Area, Diagram, Spot
from forlorn.rules.mechanics.missions.scenario import (
    BLANK,
    KEYS,
    Equipment,
    Plain,
    Rule,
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
MOST_LISTED: Final = 20  # passages, lines, zones, markers and so on, in any one list
MOST_CORNERS: Final = 24
MOST_ROUNDS: Final = 20
MOST_POINTS: Final = 100
SMALLEST_TABLE, LARGEST_TABLE = 12, 240
LONGEST_NAME, LONGEST_LABEL, LONGEST_LINE, LONGEST_TEXT = 60, 12, 200, 1000
RESERVED: Final = ("roll", "none")  # other answers to a choice of mission
_AMOUNT: Final = r"[1-9][0-9]?|[1-3]?D[36](\+[1-9])?"
_TITLES: Final = {"setup": "Set-up", "rules": "Special rules", "events": "Dice tables"}
_KINDS: Final = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table",
}

_R = TypeVar("_R", bound=Rule)


def check_missions(shelves: Sequence[Shelf], written: Any) -> dict[str, Plain]:
    """In their usual form, or a `Refusal` that names the mission and the field."""
    if not isinstance(written, dict):
        raise Refusal("it is a table of missions, each under its id.")
    if sum(not shelf_of(shelves, id) for id in written) > MOST_OWN:
        raise Refusal(f"a club has at most {MOST_OWN} missions of its own.")
    checked = {id: kept for id, each in written.items() if (kept := check_one(shelves, id, each))}
    if checked:
        missions = every_mission(shelves, checked)
        _check_names(missions[id].name for id in checked if "name" in checked[id])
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
        mission = _checked(_converted(usual, changes))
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


def _checked(it: Scenario) -> Scenario:
    """With its words tidied."""
    _within("Rounds", it.rounds, 1, MOST_ROUNDS)
    for _, roll in _numbered("Further round", it.goes_on):
        _within("The roll for a further round", roll, 2, 6)
    if it.open_ended and not it.goes_on:
        raise Refusal("to be open-ended it needs a roll for a further round.")
    if not it.sides:
        raise Refusal("say how many players it is for.")
    for step in it.setup if it.markers else ():
        said = re.search(rf"\b({_AMOUNT}) markers in all", step.text)
        if said and said[1] != it.markers.upper().replace(" ", ""):
            raise Refusal(f"Markers: its set-up says “{said[0]}”, so change both.")
    last = it.rounds + len(it.goes_on) if not it.open_ended else MOST_ROUNDS
    return replace(
        it,
        name=_words("Name", it.name, LONGEST_NAME),
        summary=_words("Summary", it.summary, LONGEST_TEXT, optional=True),
        needs=_words("Each army needs", it.needs, LONGEST_LINE, optional=True),
        terrain=_words("Terrain", it.terrain, LONGEST_LINE, optional=True),
        markers=it.markers if it.markers == IN_EACH_ZONE else _amount("Markers", it.markers),
        sides=tuple(sorted(set(it.sides))),
        setup=_passages("Set-up", it.setup),
        objectives=_passages("Objectives", it.objectives),
        rules=_passages("Special rule", it.rules),
        equipment=_passages("Equipment", it.equipment),
        scoring=tuple(_line(*each, last) for each in _numbered("Scoring", it.scoring)),
        events=tuple(_event(*each) for each in _numbered("Dice table", it.events)),
        diagrams={n: _diagram(f"Diagram for {n}", each) for n, each in it.diagrams.items()},
    )


def _numbered(what: str, items: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    if len(items) > MOST_LISTED:
        raise Refusal(f"{what}: there are {len(items)}, and {MOST_LISTED} is the most.")
    return ((f"{what} {number}", each) for number, each in enumerate(items, 1))


def _within(what: str, number: float, low: int, high: int) -> None:
    if not low <= number <= high:
        raise Refusal(f"{what}: give {low} to {high}.")


def _words(what: str, text: str, longest: int, *, optional: bool = False) -> str:
    try:
        text = Text(key="", label="", longest=longest, lines=1 + (longest == LONGEST_TEXT)).check(
            text
        )
    except Refusal as refusal:
        raise Refusal(f"{what}: {refusal}") from None
    if not (text or optional):
        raise Refusal(f"{what}: it needs some words.")
    return text


def _amount(what: str, text: str) -> str:
    text = text.upper().replace(" ", "")
    if text and not re.fullmatch(_AMOUNT, text):
        raise Refusal(f"{what}: give a number up to 99, or a roll such as D3+2.")
    return text


def _passages(what: str, passages: Sequence[_R]) -> tuple[_R, ...]:
    def tidied(place: str, it: _R) -> _R:
        more = {"units": _amount(f"{place}, units", it.units)} if isinstance(it, Equipment) else {}
        name = _words(f"{place}, name", it.name, LONGEST_NAME)
        return replace(it, name=name, text=_words(place, it.text, LONGEST_TEXT), **more)

    return tuple(tidied(*each) for each in _numbered(what, passages))


def _line(what: str, line: ScoringLine, last: int) -> ScoringLine:
    _within(f"{what}, points", line.points, 1, MOST_POINTS)
    _within(f"{what}, most", line.most, 1, 99)
    _within(f"{what}, first round", line.from_round, 1, last)
    _within(f"{what}, at least", line.at_least, 1, 99)
    for letters in (line.marker, line.role, *(each for _, each in _numbered(what, line.needs))):
        _words(what, letters, LONGEST_LABEL, optional=True)
    pool = _words(f"{what}, pool", line.pool, LONGEST_NAME, optional=True)
    return replace(line, text=_words(what, line.text, LONGEST_LINE).rstrip("."), pool=pool)


def _event(what: str, event: Event) -> Event:
    table = event.table
    if event.special or any(row.effect or row.amount for row in table.rows):
        raise Refusal(f"{what}: its rows are words for the players, with no effect or special.")
    try:
        count, sides = parse_dice(table.dice)
    except Refusal as refusal:
        raise Refusal(f"{what}: {refusal}") from None
    _within(f"{what}, first round", event.from_round, 1, MOST_ROUNDS)
    rows, reached = [], count - 1
    for place, row in _numbered(f"{what}, row", table.rows):
        _within(f"{place}, up to", row.up_to, min(reached + 1, count * sides), count * sides)
        if reached == count * sides:
            raise Refusal(f"{place}: {table.dice} goes no higher than the row before.")
        rows.append(replace(row, text=_words(place, row.text, LONGEST_TEXT)))
        reached = row.up_to
    if reached < count * sides:
        raise Refusal(f"{what}: its last row has to reach {count * sides}.")
    title = _words(f"{what}, title", table.title, LONGEST_NAME)
    when = _words(f"{what}, when", table.when, LONGEST_LINE, optional=True)
    dice = table.dice.strip().upper()
    return replace(event, table=replace(table, title=title, when=when, dice=dice, rows=tuple(rows)))


def _diagram(what: str, it: Diagram) -> Diagram:
    for side in it.length, it.width:
        _within(f"{what}, the table’s inches", side, SMALLEST_TABLE, LARGEST_TABLE)

    def on_the_table(place: str, *spots: Spot) -> None:
        for x, y in spots:
            if not (0 <= x <= it.length and 0 <= y <= it.width):
                size = f"{it.length}″ × {it.width}″"
                raise Refusal(f"{place}: {x:g}, {y:g} is off the table, which is {size}.")
            if x % 0.5 or y % 0.5:
                raise Refusal(f"{place}: give {x:g}, {y:g} in whole or half inches.")

    def area(place: str, each: Area) -> Area:
        _within(f"{place}, corners", len(each.corners), 3, MOST_CORNERS)
        on_the_table(place, *each.corners)
        if not Polygon(each.corners).is_valid:
            raise Refusal(f"{place}: its edges cross, or it has no area.")
        return replace(
            each, label=_words(f"{place}, label", each.label, LONGEST_LABEL, optional=True)
        )

    markers = []
    for place, marker in _numbered(f"{what}, marker", it.markers):
        on_the_table(place, marker.at)
        _within(f"{place}, ring", marker.ring, 0, min(it.length, it.width) // 2)
        markers.append(replace(marker, label=_words(place, marker.label, 1, optional=True)))
    for place, arrow in _numbered(f"{what}, arrow", it.arrows):
        on_the_table(place, *arrow)
    return replace(
        it,
        zones=tuple(area(*each) for each in _numbered(f"{what}, zone", it.zones)),
        sections=tuple(area(*each) for each in _numbered(f"{what}, section", it.sections)),
        markers=tuple(markers),
        key=_words(f"{what}, key", it.key, LONGEST_TEXT, optional=True),
    )


def _check_use(it: Scenario, changes: Plain, shelves: Sequence[Shelf], own: Shelf | None) -> None:
    """Whether the battles that it can be given can play it."""
    seats = seats_in(shelves)
    if not set(it.sides) <= set(seats):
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
    for place, line in _numbered("Scoring", it.scoring):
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
