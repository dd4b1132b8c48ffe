"""What each field of a mission may hold."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Final, TypeVar

from msgspec.structs import replace
from shapely import Polygon

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Text
from forlorn.rules.mechanics.companion.script import IN_EACH_ZONE, Event, ScoringLine
from forlorn.rules.mechanics.display.diagram import Area, Diagram, Spot
from forlorn.rules.mechanics.missions.scenario import Equipment, Rule, Scenario
from forlorn.rules.mechanics.words import capitalised

MOST_LISTED: Final = 20  # passages, lines, zones, markers and so on, in any one list
MOST_CORNERS: Final = 24
MOST_ROUNDS: Final = 20
MOST_POINTS: Final = 100
SMALLEST_TABLE, LARGEST_TABLE = 12, 240
LONGEST_NAME, LONGEST_LABEL, LONGEST_LINE, LONGEST_TEXT = 60, 12, 200, 1000
_AMOUNT: Final = r"[1-9][0-9]?|[1-3]?D[36](\+[1-9])?"

_R = TypeVar("_R", bound=Rule)


def within_limits(it: Scenario) -> Scenario:
    """With its words tidied, or a `Refusal` that names the field."""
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
    text = _words(what, line.text.strip().rstrip("."), LONGEST_LINE)
    goes_on = text.partition(" ")[0] in ("if", "for", "more", "when")  # from "2 VP"
    return replace(line, text=text if goes_on else capitalised(text), pool=pool)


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
