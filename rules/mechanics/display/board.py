"""What one seat sees on the map."""

from typing import Literal

from msgspec import Struct

from forlorn.campaign.crests import Crest


class Banner(Struct, frozen=True):
    """How a player is shown."""

    id: str
    name: str  # the faction's
    colour: str  # "#RRGGBB"
    emblem: str  # one of forlorn.campaign.crests.EMBLEMS
    crest: Crest = Crest()
    picture: bytes = b""  # the PNG that the crest names
    person: str = ""
    seat: int = 0  # which picks its patterns in black and white

    @property
    def called(self) -> str:
        """The person, for whatever speaks to them or seats them at a table."""
        return self.person or self.name

    @property
    def in_full(self) -> str:
        return f"{self.person} ({self.name})" if self.called != self.name else self.name


NEUTRAL = Banner("", "", "#B9C2D0", "")  # the organiser's pieces, and the legend's samples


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
    name: str = ""  # its own, if it has one
    points: int = 0  # only on its owner's board
    plural: str = "forces"
    baggage: bool = False  # it is no force, and so is not counted with them

    @property
    def title(self) -> str:
        return self.name or f"{self.symbol.label} {self.number or ''}".strip()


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
