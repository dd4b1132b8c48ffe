"""A mission's parts in words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.rules.mechanics.companion.script import IN_EACH_ZONE, UNLETTERED, ScoringLine
from forlorn.rules.mechanics.display.diagram import Diagram
from forlorn.rules.mechanics.missions.scenario import (
    BLANK,
    Equipment,
    Rule,
    Scenario,
    Shelf,
    Written,
    differences,
    every_mission,
    shelf_of,
)
from forlorn.rules.mechanics.words import listed

MOMENTS: Final = {"round": "As each round ends", "deed": "At once", "end": "At the end"}


def notes(passages: Iterable[Rule]) -> tuple[Note, ...]:
    return tuple(Note(each.name, _allowance(each) + each.text) for each in passages)


def _allowance(item: Rule) -> str:
    if not (isinstance(item, Equipment) and item.units):
        return ""
    return f"Before the game, each army may equip {item.units} unit{'s' * (item.units != '1')}. "


def table_note(mission: Scenario, diagram: Diagram | None) -> tuple[Note, ...]:
    parts = [f"Terrain: {mission.terrain.rstrip('.')}."] if mission.terrain else []
    if diagram:
        size = f"{diagram.length}″ × {diagram.width}″"
        if not (diagram.length % 12 or diagram.width % 12):
            size = f"{diagram.length // 12} × {diagram.width // 12} feet"
        parts.insert(0, f"{size}, {'with zones ' * bool(diagram.zones)}as in the diagram.")
    return (Note("Table", " ".join(parts)),) if parts else ()


def marker_note(mission: Scenario) -> Iterator[Note]:
    """Unless its set-up says as much."""
    said = rf"\b{re.escape(mission.markers)} (marker|more)"
    if mission.markers == IN_EACH_ZONE:
        yield Note("Markers", "Each player places one in their own zone.")
    elif mission.markers and not any(re.search(said, x.text) for x in mission.setup):
        yield Note("Markers", f"There are {mission.markers} in all.")


def scoring_notes(mission: Scenario) -> Iterator[Note]:
    for line in mission.scoring:
        points = f"{line.points} VP{' each' * (line.most > 1 and not line.text[:1].islower())}"
        yield Note(points, f"{line.text}{limits(line)}.", label=MOMENTS[line.when])


def scoring_words(mission: Scenario) -> str:
    return " ".join(f"{x.label}, {x.title}: {x.text}" for x in scoring_notes(mission))


def limits(line: ScoringLine) -> str:
    """Those that its own words leave unsaid."""
    words, limits = line.text.lower(), []
    if line.marker:
        limits.append(
            "markers with no letter" if line.marker == UNLETTERED else f"marker {line.marker}"
        )
    if line.zone and "zone" not in words:
        limits.append("in your own zone" if line.zone == "own" else "in a rival’s zone")
    if line.needs:
        limits.append(f"if you hold {listed(line.needs)} too")
    if line.at_least > 1:
        limits.append(f"if you hold {line.at_least} or more")
    if line.who != "both" and line.who not in words:
        limits.append(f"{line.who} only")
    if 1 < line.most < 99:
        limits.append(f"up to {line.most}")
    if line.when != "end" and line.from_round > 1 and f"round {line.from_round}" not in words:
        limits.append(f"from round {line.from_round}")
    if line.when != "end" and line.once and not {"once", "first"} & set(words.split()):
        limits.append("in one round only")
    return f" ({', '.join(limits)})" if limits else ""


def in_words(shelves: Sequence[Shelf], written: Written) -> list[tuple[str, str]]:
    """The name of each mission that a club has written or changed, and what it has made of it."""
    missions, found = every_mission(shelves, written), []
    for id, changes in written.items():
        shelf, it = shelf_of(shelves, id), missions[id]
        name = shelf.missions[id].name if shelf else it.name
        sentences = _sentences(it, set(changes) if shelf else {*changes, "sides", "rounds"})
        called = f"Called {it.name}. " * (name != it.name)
        found.append((name, f"{called}{' '.join(filter(None, sentences))}".strip()))
    return found


def in_full_words(mission: Scenario) -> str:
    keys = {*differences(BLANK, mission), "sides", "rounds"} - {"diagrams"}
    return " ".join(filter(None, _sentences(mission, keys)))


def _sentences(it: Scenario, keys: set[str]) -> Iterator[str]:
    def passages(key: str, title: str) -> str:
        said = " ".join(f"{note.title}: {note.text}" for note in notes(getattr(it, key)))
        return said or f"No {title}."

    words = {
        "in_pool": "Not in the pool.",
        "summary": it.summary,
        "sides": f"For {listed(map(str, it.sides), 'or')} players.",
        "needs": f"Each army needs {it.needs or 'nothing special'}.",
        "terrain": f"Terrain: {it.terrain or 'any'}.",
        "rounds": it.length.in_words,
        "markers": f"Markers: {it.markers or 'as in the diagram'}.",
        "setup": passages("setup", "set-up"),
        "objectives": passages("objectives", "objectives"),
        "scoring": scoring_words(it),
        "rules": passages("rules", "special rules"),
        "equipment": passages("equipment", "equipment"),
        "events": " ".join(
            f"{x.table.title}, on {x.table.dice}: {' '.join(map(' '.join, x.table.spans()))}"
            for x in it.events
        )
        or "No dice tables.",
        "diagrams": "The club’s own diagram is on its sheet.",
    }
    keys |= {"rounds"} if keys & {"goes_on", "open_ended"} else set()
    return (sentence for key, sentence in words.items() if key in keys)
