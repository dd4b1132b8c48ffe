"""The house zones, markers and scoring of each mission, for its table's size and seats."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from forlorn.campaign.modules import Data
from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import mission_of, size_of
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.script import ScoringLine
from forlorn.rules.mechanics.display.diagram import Area, Diagram, Marker, Spot

_MOMENTS: Final = {"round": "As each round ends", "deed": "At once", "end": "At the end"}


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    players: int
    length: int
    width: int
    zones: tuple[Area, ...]
    spots: dict[str, tuple[Spot, ...]]
    close_zones: tuple[Area, ...] = ()


class Objectives(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    scoring: tuple[ScoringLine, ...]
    markers: dict[str, str] = {}  # the letter that is put on each kind of spot
    placed: str = ""  # as a script's `markers`
    ring: float = 0
    close: bool = False
    setup: str = ""
    with_three: str = ""


class Battlefields(Struct, frozen=True, forbid_unknown_fields=True):
    control: str
    layouts: tuple[Layout, ...]
    missions: dict[str, Objectives]

    def diagram(self, mission: str, players: int, length: int, width: int) -> Diagram:
        """A table of a club's own size takes the nearest layout, stretched."""
        length, width = max(length, width), min(length, width)
        layout = min(
            self.layouts,
            key=lambda x: (abs(x.players - players), abs(x.length - length) + abs(x.width - width)),
        )
        aims = self.missions[mission]
        markers = tuple(
            Marker(spot, letter, aims.ring)
            for kind, letter in aims.markers.items()
            for spot in layout.spots[kind]
        )
        zones = (aims.close and layout.close_zones) or layout.zones
        key = f"{aims.key} {aims.with_three * (layout.players == 3)}".strip()
        drawn = Diagram(layout.length, layout.width, zones, markers=markers, key=key)
        return drawn.stretched(length, width)


BATTLEFIELDS: Final = Data("treachery_battlefields", Battlefields)


def diagram_of(view: View, table: Battle) -> Diagram:
    mission, size = mission_of(view, table), size_of(view, table)
    return BATTLEFIELDS(view).diagram(mission.id, len(table.sides), size.length, size.width)


def scoring_of(view: View, table: Battle) -> tuple[ScoringLine, ...]:
    return BATTLEFIELDS(view).missions[mission_of(view, table).id].scoring


def markers_placed(view: View, table: Battle) -> str:
    aims = BATTLEFIELDS(view).missions.get(mission_of(view, table).id)
    return aims.placed if aims else ""


def scoring(view: View, table: Battle, *, awards: bool = True) -> Iterator[Note]:
    book, mission = BATTLEFIELDS(view), mission_of(view, table)
    aims = book.missions[mission.id]
    if setup := f"{mission.markers} {aims.setup}".strip():
        yield Note("Set-up", setup)
    for when, title in _MOMENTS.items() if awards else ():
        if lines := [f"{each.in_words}." for each in scoring_of(view, table) if each.when == when]:
            yield Note(title, " ".join(lines))
    if any("you control" in each.text for each in scoring_of(view, table)):
        yield Note("Control", book.control)
