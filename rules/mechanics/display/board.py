"""What one seat sees on the map."""

from typing import Literal

from msgspec import Struct


class Banner(Struct, frozen=True):
    """How a player is shown."""

    id: str
    name: str
    colour: str  # "#RRGGBB"
    emblem: str  # one of forlorn.campaign.players.EMBLEMS


class Symbol(Struct, frozen=True):
    """An icon, and its line in the legend."""

    label: str
    icon: str


class Counter(Struct, frozen=True):
    """A piece that stands in a territory."""

    id: str
    owner: str  # a player, or "" for a piece that the organiser plays
    territory: str
    symbol: Symbol
    number: int = 0  # which of its owner's it is, where the symbol does not say


class Clash(Struct, frozen=True):
    """A battle that is yet to be settled."""

    number: int
    territory: str
    players: tuple[str, ...]
    origin: str = ""  # the neighbour that the attack came from, if it came overland
    played: bool = False  # its result is in


class Line(Struct, frozen=True):
    """Something that runs across the border of two territories, or along it."""

    label: str
    style: Literal["road", "river", "ridge"]
    between: tuple[str, str]


class Board(Struct, frozen=True):
    banners: dict[str, Banner] = {}
    owners: dict[str, str] = {}  # territory: player
    features: dict[str, tuple[Symbol, ...]] = {}  # up to three in a territory
    marks: dict[str, tuple[Symbol, ...]] = {}  # small badges: a hazard, a resource, disruption
    counters: tuple[Counter, ...] = ()
    clashes: tuple[Clash, ...] = ()
    supply_lines: tuple[tuple[str, tuple[str, ...]], ...] = ()  # a player, and a path
    lines: tuple[Line, ...] = ()
    terrain: dict[str, str] = {}  # where it is not the map's own, as in unexplored ground
    yields: dict[str, int] = {}  # territory: RP a turn
    teams: dict[str, str] = {}  # player: their side, which has a banner and may be an owner
    points: dict[str, dict[str, int]] = {}  # territory: each side's control points
