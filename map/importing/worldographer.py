"""Worldographer's hex maps. Every hex that is not blank is a territory."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from forlorn.map.hexes import Grid, Orientation, cell_name
from forlorn.map.limits import MapError, check_count, check_pieces
from forlorn.map.model import Cell
from forlorn.map.schema import MAX_WORDS, VERSION, BodyTable, MapTable, TerritoryTable
from forlorn.map.words import counted, some

_GRIDS: dict[str, Orientation] = {"COLUMNS": "flat", "ROWS": "pointy"}
_RADIUS = 150  # in its coordinates a hex is 300 wide and 300 high, whichever way it is turned

# The first of these words in a terrain's name, such as "Classic/Hills Forest Mixed", decides.
_TERRAINS = {
    "water": "water",
    "mountain": "mountains",
    "hills": "hills",
    "jungle": "jungle",
    "forest": "forest",
    "swamp": "swamp",
    "marsh": "swamp",
    "desert": "desert",
    "snow": "ice",
    "badlands": "waste",
}
_DRAWN = {
    "features/feature": "icon",
    "shapes/shape": "shape",
    "notes/note": "note",
    "extraTerrain/*": "further terrain layer",
}


class Worldographer:
    has_gaps = False

    def __init__(self, root: Element, name: str) -> None:
        grid, tiles = _GRIDS.get(root.get("hexOrientation", "")), root.find("tiles")
        if grid is None or tiles is None:
            raise MapError("This Worldographer map has no hexes. Only hex maps can be imported.")
        self._name, self._grid = name, grid
        self.warnings: list[str] = []
        try:
            self._terrains = self._read_terrains(root.findtext("terrainmap", ""), tiles)
            self._names = self._read_names(root, tiles.get("viewLevel"))
        except MapError:
            raise
        except (ValueError, LookupError, OverflowError):
            raise MapError(
                "This Worldographer map is damaged: its hexes do not agree with its own size, "
                "terrains or places. Save it from Worldographer again."
            ) from None
        if not self._terrains:
            raise MapError("Every hex of this Worldographer map is blank. Give some a terrain.")
        counts = {noun: len(root.findall(path)) for path, noun in _DRAWN.items()}
        if drawn := [counted(count, noun) for noun, count in counts.items() if count]:
            self.warnings.append(f"Left out what is drawn over the hexes: {some(drawn)}.")
        if root.get("mapProjection") == "ICOSAHEDRAL":
            self.warnings.append("The globe is read flat. Join its cut edges in the map editor.")

    def table(self, tolerance: float = 0) -> MapTable:
        territories = [
            TerritoryTable(cell_name(cell), cell, name=self._names.get(cell, ""), terrain=terrain)
            for cell, terrain in self._terrains.items()
        ]
        body = BodyTable("land", self._name, territories, look="ocean", grid=self._grid)
        return MapTable(VERSION, self._name, [body])

    def _read_terrains(self, listed: str, tiles: Element) -> dict[Cell, str]:
        words = listed.strip().split("\t")
        kinds = {int(n): _terrain(name) for name, n in zip(words[::2], words[1::2], strict=True)}
        terrains, blank, secret = dict[Cell, str](), 0, 0
        for cell, (kind, _, icy, gm_only, *_) in _hexes(tiles):
            if (terrain := kinds[int(kind)]) == "blank":
                blank += 1
            elif gm_only == "1":  # every player sees the map
                terrains[cell], secret = "", secret + 1
            else:
                terrains[cell] = "ice" if icy == "1" and terrain != "water" else terrain
            check_count(len(terrains))
        if blank:
            self.warnings.append(f"Left out {counted(blank, 'blank hex', 'blank hexes')}.")
        if secret:
            hexes = counted(secret, "hex", "hexes")
            self.warnings.append(f"Left out the terrain of {hexes} marked GM only.")
        return terrains

    def _read_names(self, root: Element, level: str | None) -> dict[Cell, str]:
        """An icon's label names its hex; failing that, a label that stands alone."""
        hidden = {
            each.get("name") for each in root.iter("maplayer") if each.get("isVisible") == "false"
        }
        names, unused = dict[Cell, str](), 0
        for thing in (*root.findall("features/feature"), *root.findall("labels/label")):
            label, place = next(thing.iter("label"), Element("")), thing.find("location")
            if not (text := " ".join("".join(label.itertext()).split())):
                continue
            secret = any(
                each.get("isGMOnly") == "true" or each.get("mapLayer", "") in hidden
                for each in (thing, label)
            )
            shown = place is not None and place.get("viewLevel") == level and not secret
            cell = self._cell_at(place) if shown and place is not None else None
            if cell and cell in self._terrains and cell not in names:
                names[cell] = text[:MAX_WORDS]
            else:
                unused += 1
        if unused:
            self.warnings.append(
                f"Left out {counted(unused, 'label')}: hidden, GM only, of another level, "
                "or with no hex left to name."
            )
        return names

    def _cell_at(self, place: Element) -> Cell:
        x, y = (float(place.attrib[axis]) - _RADIUS for axis in "xy")
        narrow = math.sqrt(3) / 2
        x, y = (x, y * narrow) if self._grid == "flat" else (x * narrow, y)
        return Grid(self._grid, _RADIUS).cell_at(x, y)


def _hexes(tiles: Element) -> Iterator[tuple[Cell, list[str]]]:
    """A `tilerow` is a column, on either grid, with a line for each hex from the top down."""
    wide, high = int(tiles.attrib["tilesWide"]), int(tiles.attrib["tilesHigh"])
    check_pieces(wide * high, 1_000_000, "hexes, blank ones included")
    for x, column in zip(range(wide), tiles.findall("tilerow"), strict=True):
        lines = (column.text or "").strip().split("\n", high)
        for y, line in zip(range(high), lines, strict=True):
            yield (x, y), line.split(maxsplit=4)


def _terrain(name: str) -> str:
    name = name.rpartition("/")[2].strip().lower()
    known = (terrain for word, terrain in _TERRAINS.items() if word in name)
    return next(known, name.removeprefix("flat ")[:MAX_WORDS])
