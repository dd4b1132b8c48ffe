"""The zones, markers and scoring of a table's mission, for its size and seats."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import scenario_of, size_of, terms_of
from forlorn.rules.games.treachery.layouts import BATTLEFIELDS
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.script import ScoringLine
from forlorn.rules.mechanics.display.diagram import Diagram
from forlorn.rules.mechanics.missions.scenario import OUR_MISSIONS
from forlorn.rules.mechanics.missions.wording import limits, marker_note, notes, table_note

_MOMENTS: Final = {"round": "As each round ends", "deed": "At once", "end": "At the end"}


def diagram_of(view: View, table: Battle) -> Diagram | None:
    id, size, players = terms_of(view, table).mission, size_of(view, table), len(table.sides)
    redrawn = str(players) in OUR_MISSIONS(view).get(id, {}).get("diagrams", ())
    if id in BATTLEFIELDS(view).missions and not redrawn:
        return BATTLEFIELDS(view).diagram(id, players, size.length, size.width)
    drawn = scenario_of(view, table).diagram(players)
    return drawn and drawn.stretched(max(size.length, size.width), min(size.length, size.width))


def scoring_of(view: View, table: Battle) -> tuple[ScoringLine, ...]:
    return scenario_of(view, table).scoring


def markers_placed(view: View, table: Battle) -> str:
    return scenario_of(view, table).markers


def scoring(view: View, table: Battle, *, awards: bool = True) -> Iterator[Note]:
    book, mission = BATTLEFIELDS(view), scenario_of(view, table)
    usual = book.missions.get(terms_of(view, table).mission)

    def said(line: ScoringLine) -> str:
        """The shipped ones say all that limits them."""
        return f"{line.in_words}{'' if usual and line in usual.scoring else limits(line)}."

    if mission.needs:
        yield Note("Armies", f"Each must have {mission.needs}.")
    yield from (*table_note(mission, None), *notes(mission.setup))
    if not usual or usual.placed != mission.markers:
        yield from marker_note(mission)
    for when, title in _MOMENTS.items() if awards else ():
        if lines := [said(each) for each in mission.scoring if each.when == when]:
            yield Note(title, " ".join(lines))
    yield from notes(mission.objectives)
