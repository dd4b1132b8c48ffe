"""The map file, key by key. docs/maps.md describes it."""

from typing import Annotated

from msgspec import Meta, Struct

from forlorn.map.hexes import Orientation
from forlorn.map.model import BodyKind, Look

VERSION = 1

Id = Annotated[str, Meta(min_length=1, max_length=40)]
Words = Annotated[str, Meta(max_length=200)]
Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]  # which also keeps out nan and inf
Index = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Ring = Annotated[list[tuple[Coordinate, Coordinate]], Meta(min_length=3)]


class Table(Struct, forbid_unknown_fields=True):
    """A misspelt key is an error, never silently ignored."""


class TerritoryTable(Table):
    id: Id
    hex: tuple[Index, Index] | None = None
    polygon: Ring | None = None
    islands: list[Ring] = []
    holes: list[Ring] = []
    name: Words = ""
    region: Words = ""
    terrain: Words = ""
    features: Annotated[tuple[Id, ...], Meta(max_length=3)] = ()
    yields: Annotated[int, Meta(ge=0, le=1000)] = 1
    start: bool = False


class BodyTable(Table):
    id: Id
    name: Words
    territories: Annotated[list[TerritoryTable], Meta(min_length=1)]
    kind: BodyKind = "flat"
    epithet: Words = ""
    look: Look = "rock"
    rules: Words = ""
    grid: Orientation = "flat"
    hex_size: Annotated[float, Meta(ge=0.001, le=1e6)] = 30
    origin: tuple[Coordinate, Coordinate] = (0, 0)


class MapTable(Table):
    version: Annotated[int, Meta(ge=1)]
    name: Words
    bodies: Annotated[list[BodyTable], Meta(min_length=1)]
    storm: Words = ""
    added_borders: list[tuple[Id, Id]] = []
    cut_borders: list[tuple[Id, Id]] = []
