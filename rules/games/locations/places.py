"""The nouns and numbers of the five locations."""

from collections.abc import Iterator
from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

from forlorn.campaign.modules import Data, Module
from forlorn.campaign.notes import Note
from forlorn.map.model import Map
from forlorn.rules.mechanics.companion.script import Length
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.turns.calendar import TURNS
from forlorn.rules.mechanics.words import listed

DRAKKAS, DRADA, VOSCH, COTANN = "Drakkas", "Drada", "Vosch", "Cotann"
UNDERGROUND_TURN: Final = 2


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt key is an error."""


class Colours(Entry, frozen=True):
    id: str
    name: str  # until the organiser gives it another
    colour: str
    emblem: str


class Place(Entry, frozen=True):
    icon: str
    kind: str
    traits: tuple[str, ...]
    terrain: str


class Control(Entry, frozen=True):
    title: str
    house: bool
    per_win: Annotated[int, Meta(ge=1, le=10, title="Control points for a win")]


class GameLength(Entry, frozen=True):
    title: str
    house: bool
    rounds: Annotated[int, Meta(ge=1, le=10, title="Rounds that are always played")]
    one_more_on: Annotated[int, Meta(ge=2, le=6, title="D6 needed for one more round")]
    two_more_on: Annotated[int, Meta(ge=2, le=6, title="D6 needed for a second")]

    @property
    def length(self) -> Length:
        return Length(self.rounds, (self.one_more_on, self.two_more_on))


class Underground(Entry, frozen=True):
    title: str
    fewest_points: int
    most_points: int
    defender_share: tuple[int, int]
    terrain: str
    forces: str
    deployment: tuple[Note, ...]
    rules: tuple[Note, ...]
    per_kill: int
    warlord_slain: int
    slain_by_hq: int
    warlord_escapes: int

    def defenders_points(self, attackers: int) -> int:
        parts, whole = self.defender_share
        return attackers * parts // whole


class Escapes(Entry, frozen=True):
    title: str
    house: bool
    hq: Annotated[int, Meta(ge=0, le=20, title="VP for an HQ")]
    other: Annotated[int, Meta(ge=0, le=20, title="VP for any other unit")]
    troops: Annotated[int, Meta(ge=0, le=20, title="VP for Troops")]


class LocationRules(Entry, frozen=True):
    ruined_after: int
    false_fire_on: int
    control: Control
    sides: tuple[Colours, Colours]
    length: GameLength
    places: dict[str, Place]
    traits: dict[str, Note]
    benefits: dict[str, Note]
    tables: dict[str, Table]
    underground: Underground
    escapes: Escapes


LOCATION_RULES = Data("locations", LocationRules)

module = Module(options=[replace(TURNS, default=3)], data=[LOCATION_RULES])


def not_the_five(map: Map, _players: int) -> Iterator[str]:
    places = LOCATION_RULES.shipped().places
    if set(map.territories) != set(places):
        yield f"These rules need a map of five territories, with the ids {listed(places)}."
