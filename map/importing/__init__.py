"""Maps from other programs. A file is known by what is in it, whatever it is called."""

import re
from typing import Protocol

import msgspec

from forlorn.map.limits import MapError, check_brackets
from forlorn.map.schema import MAX_WORDS, MapTable
from forlorn.map.text import plainly


class Imported(Protocol):
    has_gaps: bool  # whether a tolerance can make any difference
    warnings: list[str]

    def table(self, tolerance: float = 0) -> MapTable:
        """`tolerance` is the widest gap to bridge, as a share of a usual territory's width."""


class _Kind(msgspec.Struct):
    type: str = ""
    orientation: str = ""


def is_foreign(text: str) -> bool:
    return re.match(r"\s*[<{]", text) is not None


def title_from(file_name: str) -> str:
    name = re.sub(r"[-_\ud800-\udfff]+", " ", file_name).strip()[:MAX_WORDS] or "Untitled map"
    return name[0].upper()[0] + name[1:]


def import_map(text: str, name: str) -> Imported:
    """The map takes its title from `name`, the name of its file."""
    # Only now, so that a map in Forlorn's own format does not wait for XML and zstandard.
    from forlorn.map.importing.geojson import KINDS, GeoJson, features_in
    from forlorn.map.importing.tiled import Tiled
    from forlorn.map.importing.tmx import read_tmx

    name = title_from(name)
    try:
        if re.match(r"\s*<", text):
            return Tiled(read_tmx(text), name)
        check_brackets(text)
        kind = msgspec.json.decode(text, type=_Kind)
        if kind.orientation and kind.type != "tileset":
            return Tiled(msgspec.json.decode(text), name)
        if kind.type == "Topology":
            raise MapError("This is TopoJSON. Export the map as GeoJSON instead.")
        if kind.type in KINDS:
            return GeoJson(features_in(text, kind.type), name)
    except msgspec.ValidationError as error:
        raise MapError(plainly(error)) from None
    except msgspec.DecodeError as error:
        raise MapError(f"This is not a map, or it is cut short. {error}.") from None
    raise MapError("This JSON is neither a Tiled map nor GeoJSON polygons.")
