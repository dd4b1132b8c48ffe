"""The shape of treachery_battlefields.toml."""

from typing import Final

from msgspec import Struct

from forlorn.campaign.modules import Data
from forlorn.rules.mechanics.companion.script import ScoringLine
from forlorn.rules.mechanics.display.diagram import Area, Diagram, Marker, Spot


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
