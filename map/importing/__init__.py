"""Maps from other programs. A file is known by what is in it, whatever it is called."""

import gzip
import io
import json
import re
import zlib
from pathlib import Path
from typing import Protocol

import msgspec

from forlorn.map.importing.unread import TRACE, refuse_unread
from forlorn.map.limits import MAX_MEGABYTES, MapError, check_brackets, check_pieces, check_size
from forlorn.map.schema import MAX_WORDS, MapTable
from forlorn.map.text import plainly

_MOST_TILES = 10_000_000


class Imported(Protocol):
    has_gaps: bool  # whether a tolerance can make any difference
    warnings: list[str]

    def table(self, tolerance: float = 0) -> MapTable:
        """`tolerance` is the widest gap to bridge, as a share of a usual territory's width."""


class _Kind(msgspec.Struct):
    type: str = ""
    orientation: str = ""


def text_of(path: Path) -> str:
    """Worldographer's files are gzipped UTF-16."""
    data = path.read_bytes()
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_MEGABYTES * 1_000_000 + 1)
            check_size(len(data))
        refuse_unread(path, data)
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise MapError(f"{path.name} is damaged or cut short. Save or copy it again.") from None
    except UnicodeDecodeError:
        raise MapError(
            f"{path.name} is not a map in UTF-8 or UTF-16. If it is text, save it as UTF-8. "
            f"If a drawing program made it, export a PNG and {TRACE}."
        ) from None


def is_foreign(text: str) -> bool:
    return re.match(r"\s*[<{]", text) is not None


def title_from(file_name: str) -> str:
    name = re.sub(r"[-_\ud800-\udfff]+", " ", file_name).strip()[:MAX_WORDS] or "Untitled map"
    return name[0].upper()[0] + name[1:]


def import_map(text: str, name: str) -> Imported:
    """The map takes its title from `name`, the name of its file."""
    # Only now, so that a map in Forlorn's own format does not wait for XML and zstandard.
    from forlorn.map.importing.geojson import KINDS, GeoJson
    from forlorn.map.importing.markup import parse_xml
    from forlorn.map.importing.tiled import Tiled
    from forlorn.map.importing.tmx import read_tmx
    from forlorn.map.importing.worldographer import Worldographer

    name = title_from(name)
    try:
        if re.match(r"\s*<", text):
            root = parse_xml(text)
            if "hexOrientation" in root.attrib:
                return Worldographer(root, name)
            if root.tag != "map":
                raise MapError("This XML is not a Tiled map (.tmx) or a Worldographer map (.wxx).")
            check_pieces(text.count(","), _MOST_TILES, "tiles in all its layers")
            return Tiled(read_tmx(root), name)
        check_brackets(text)
        kind = msgspec.json.decode(text, type=_Kind)
        if kind.orientation and kind.type != "tileset":
            check_pieces(text.count(","), _MOST_TILES, "tiles in all its layers")
            return Tiled(msgspec.json.decode(text), name)
        if kind.type == "Topology":
            raise MapError("This is TopoJSON. Export it as GeoJSON, from mapshaper.org.")
        if kind.type in KINDS:
            return GeoJson(text, kind.type, name)
    except msgspec.ValidationError as error:
        raise MapError(plainly(error)) from None
    except msgspec.DecodeError as error:
        raise MapError(f"This is not a map, or it is cut short. {error}.") from None
    raise MapError(
        "This JSON is neither a Tiled map nor GeoJSON polygons. "
        f"From Inkarnate or another drawing program, export a PNG and {TRACE}."
    )
