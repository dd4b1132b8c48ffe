"""Tiled's hexagonal maps. Every cell with a tile, on any visible layer, is a territory.

No other file is ever opened: the map's tilesets and images are not needed.
"""

import base64
import zlib
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
import zstandard
from msgspec import Meta, Struct

from forlorn.map.hexes import Orientation, cell_name
from forlorn.map.limits import MapError, check_count, check_size
from forlorn.map.model import Cell
from forlorn.map.schema import MAX_WORDS, VERSION, BodyTable, MapTable, TerritoryTable
from forlorn.map.words import some

_ID_BITS = 0x0FFFFFFF  # the other four say how the tile is flipped and turned

Extent = Annotated[int, Meta(ge=0, le=400_000)]
Offset = Annotated[int, Meta(ge=-100_000, le=100_000)]
Gid = Annotated[int, Meta(ge=0, le=0xFFFFFFFF)]


class _Chunk(Struct):
    data: list[Gid] | str | None = None
    x: Offset = 0
    y: Offset = 0
    width: Extent = 0
    height: Extent = 0


class _Layer(Struct):
    name: str = ""
    type: str = ""
    visible: bool = True
    objects: list[Any] = []
    data: list[Gid] | str | None = None
    width: Extent = 0
    height: Extent = 0
    encoding: Literal["csv", "base64"] = "csv"
    compression: Literal["", "zlib", "gzip", "zstd"] = ""
    chunks: list[_Chunk] = []
    layers: list["_Layer"] = []  # of a group


class _Tile(Struct):
    id: int
    type: str = ""
    kind: str = msgspec.field(name="class", default="")  # as Tiled 1.9 called it


class _Tileset(Struct):
    firstgid: int = 1
    tiles: list[_Tile] | dict[str, Any] = []  # a dict before Tiled 1.2


class _Map(Struct):
    layers: list[_Layer]
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    infinite: bool = False
    tilesets: list[_Tileset] = []


class Tiled:
    has_gaps = False

    def __init__(self, tree: dict[str, Any], name: str) -> None:
        if (orientation := tree.get("orientation", "")) != "hexagonal":
            raise MapError(
                f"This Tiled map is {orientation[:20] or 'of no known kind'}, not hexagonal. "
                "Only hexagonal maps can be imported."
            )
        self._name = name
        self._map = msgspec.convert(tree, _Map, strict=False)  # XML has only text
        layers = list(_flattened(self._map.layers))
        self._tiles = _top_tiles([each for each in layers if each.visible], self._map.infinite)
        if not self._tiles:
            raise MapError("This Tiled map has no tiles on show. Paint some on a visible layer.")
        left_out = {
            "hidden layers": [each for each in layers if not each.visible],
            "layers of objects or pictures": [
                each
                for each in layers
                if each.visible and (each.objects or each.type == "imagelayer")
            ],
        }
        self.warnings = [
            f"Left out the {kind}: {some([f'“{each.name[:40]}”' for each in which])}."
            for kind, which in left_out.items()
            if which
        ]

    def table(self, tolerance: float = 0) -> MapTable:
        flat = self._map.staggeraxis == "x"
        left, top = (min(cell[axis] for cell in self._tiles) for axis in (0, 1))
        # Forlorn shifts the odd lines, so moving by one line turns an even stagger into that.
        shift = int(self._map.staggerindex == "even")
        terrains = {
            tileset.firstgid + tile.id: (tile.type or tile.kind).lower()[:MAX_WORDS]
            for tileset in self._map.tilesets
            if isinstance(tileset.tiles, list)
            for tile in tileset.tiles
        }
        territories = [
            TerritoryTable(
                id=cell_name((x - left, y - top)),
                hex=(x + shift, y) if flat else (x, y + shift),
                terrain=terrains.get(tile) or f"tile {tile}",
            )
            for (x, y), tile in sorted(self._tiles.items())
        ]
        grid: Orientation = "flat" if flat else "pointy"
        body = BodyTable("land", self._name, territories, look="ocean", grid=grid)
        return MapTable(VERSION, self._name, [body])


def _flattened(layers: list[_Layer]) -> Iterator[_Layer]:
    """A hidden group hides all that is in it."""
    for layer in layers:
        yield layer
        if layer.visible:
            yield from _flattened(layer.layers)


def _top_tiles(layers: list[_Layer], infinite: bool) -> dict[Cell, int]:
    parts = [(layer, chunk) for layer in layers for chunk in _chunks(layer, infinite)]
    check_size(sum(4 * chunk.width * chunk.height for _, chunk in parts))  # once unpacked
    tiles: dict[Cell, int] = {}
    for layer, chunk in parts:
        gids = _gids(layer, chunk) & _ID_BITS
        check_count(int(np.count_nonzero(gids)))
        rows, columns = gids.nonzero()
        cells = zip((columns + chunk.x).tolist(), (rows + chunk.y).tolist(), strict=True)
        tiles.update(zip(cells, gids[rows, columns].tolist(), strict=True))
        check_count(len(tiles))
    return tiles


def _chunks(layer: _Layer, infinite: bool) -> list[_Chunk]:
    whole = layer.data or (not infinite and (layer.data is not None or layer.type == "tilelayer"))
    return layer.chunks or ([_Chunk(layer.data, 0, 0, layer.width, layer.height)] if whole else [])


def _gids(layer: _Layer, chunk: _Chunk) -> np.ndarray:
    data = chunk.data or []
    try:
        if isinstance(data, list):
            gids = np.array(data, np.uint32)
        elif layer.encoding == "csv":
            gids = np.array(data.replace(",", " ").split(), np.uint32)
        else:
            size = 4 * chunk.width * chunk.height
            gids = np.frombuffer(_unpacked(base64.b64decode(data), layer.compression, size), "<u4")
        return gids.reshape(chunk.height, chunk.width)
    except (ValueError, OverflowError, zlib.error, zstandard.ZstdError):
        raise MapError(
            f"The layer “{layer.name[:40]}” is damaged or cut short: it should hold "
            f"{chunk.width} by {chunk.height} tiles. Save the map from Tiled again."
        ) from None


def _unpacked(packed: bytes, compression: str, size: int) -> bytes:
    """Stops just past the size that was promised, so that a small file cannot fill the memory."""
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(packed).read(size + 1)
    if compression:
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, size + 1)  # or gzip
    return packed
