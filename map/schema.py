"""The map file, key by key. docs/map-file.md describes it."""

from typing import Annotated

from msgspec import Meta, Struct

from forlorn.map.hexes import Grid, Orientation
from forlorn.map.model import BodyKind, Cell, Look, Picture, Theme

VERSION = 1
THEMED_VERSION = 2  # only for a map that states its theme, so that an older Forlorn reads the rest
MAX_ID = 40
MAX_WORDS = 200
MAX_FEATURES = 3
MAX_YIELD = 1000
MAX_INDEX = 1_000_000

Id = Annotated[str, Meta(min_length=1, max_length=MAX_ID)]
Words = Annotated[str, Meta(max_length=MAX_WORDS)]
Length = Annotated[float, Meta(ge=0.001, le=1e6)]
Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]  # which also keeps out nan and inf
Index = Annotated[int, Meta(ge=-MAX_INDEX, le=MAX_INDEX)]
Ring = Annotated[list[tuple[Coordinate, Coordinate]], Meta(min_length=3)]


class Table(Struct, forbid_unknown_fields=True, frozen=True, omit_defaults=True):
    """A misspelt key is an error, never silently ignored."""


class TerritoryTable(Table, frozen=True, gc=False):
    id: Id
    hex: tuple[Index, Index] | None = None
    hexes: list[tuple[Index, Index]] = []
    polygon: Ring | None = None
    islands: list[Ring] = []
    holes: list[Ring] = []
    name: Words = ""
    region: Words = ""
    terrain: Words = ""
    features: Annotated[tuple[Id, ...], Meta(max_length=MAX_FEATURES)] = ()
    yields: Annotated[int, Meta(ge=0, le=MAX_YIELD)] = 1
    start: bool = False

    @property
    def cells(self) -> list[Cell]:
        """Empty for a polygon."""
        return [self.hex] if self.hex else self.hexes


class BodyTable(Table, frozen=True):
    id: Id
    name: Words
    territories: Annotated[list[TerritoryTable], Meta(min_length=1)]
    kind: BodyKind = "flat"
    epithet: Words = ""
    look: Look = "rock"
    rules: Words = ""
    grid: Orientation = "flat"
    hex_size: Length = 30
    origin: tuple[Coordinate, Coordinate] = (0, 0)

    @property
    def hex_grid(self) -> Grid:
        return Grid(self.grid, self.hex_size, self.origin)


class PictureTable(Table, frozen=True, kw_only=True):
    centre: tuple[Coordinate, Coordinate]
    size: tuple[Length, Length]
    turn: Annotated[float, Meta(ge=-360, le=360)] = 0
    data: bytes  # base64 in the file

    @property
    def picture(self) -> Picture:
        return Picture(data=self.data, centre=self.centre, size=self.size, turn=self.turn)


class MapTable(Table, frozen=True):
    version: Annotated[int, Meta(ge=1)]
    name: Words
    bodies: Annotated[list[BodyTable], Meta(min_length=1)]
    theme: Theme | None = None
    storm: Words = ""
    added_borders: list[tuple[Id, Id]] = []
    cut_borders: list[tuple[Id, Id]] = []
    picture: PictureTable | None = None
