"""Files that are taken for maps but are not read, each with what to do instead."""

import re
from pathlib import Path

from forlorn.map.limits import MapError

TRACE = "lay hexes over it with the map editor’s Picture tool"
_EXPORT = f"Export it as a PNG, and {TRACE}"
_CONVERT = "Export it as GeoJSON, from QGIS or mapshaper.org"

# What it is, how such a file begins, its suffixes, and the advice. The first that fits is meant.
_KINDS = (
    ("a Hexographer map", b"", ".hxm", "Import it into Worldographer, and save it as .wxx"),
    ("a Wonderdraft map", b"", ".wonderdraft_map", _EXPORT),
    ("a Dungeondraft map", b"", ".dungeondraft_map", _EXPORT),
    ("an Inkarnate map", b"", ".ink .inkarnate", _EXPORT),
    ("a Campaign Cartographer drawing", rb"FCW \(FastCAD", ".fcw", _EXPORT),
    (
        "a save of Azgaar’s Fantasy Map Generator",
        rb'[\d.]+\|File can be loaded in azgaar|\{\s*"info".{0,200}Azgaar',
        "",
        "Load it there, and export its cells as GeoJSON",
    ),
    (
        "a shapefile",
        rb"\x00\x00\x27\x0a|PK\x03\x04.{26,200}\.(shp|shx|dbf|prj|cpg)",
        ".shp .shx .dbf .prj",
        _CONVERT,
    ),
    ("a KML map", rb"[^<]{0,9}(<[?!][^>]*>\s*)*<kml", ".kmz", _CONVERT),
    ("a GeoPackage", rb"SQLite format 3.{53}GP", "", _CONVERT),
    ("a campaign or another database", rb"SQLite format 3", "", "Give a map file"),
    ("an SVG drawing", rb"[^<]{0,9}(<[?!][^>]*>\s*)*<svg", "", _EXPORT),
    ("a PDF", rb"%PDF-", "", _EXPORT),
    ("a layered painting", rb"8BPS|gimp xcf", ".kra .ora .afphoto .afdesign", _EXPORT),
    ("a HEIC or AVIF photograph", rb"....ftyp(hei|mif|avi)", "", _EXPORT),
    (
        "a picture",
        rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|II\*\x00|MM\x00\*|BM....\x00{4}",
        "",
        f"To play on it, {TRACE}",
    ),
    ("a zip archive", rb"PK\x03\x04", "", "Unpack it, and give the map that is inside"),
)


def refuse_unread(path: Path, data: bytes) -> None:
    for kind, start, suffixes, advice in _KINDS:
        named = path.suffix.lower() in suffixes.split()
        if named or (start and re.match(start, data[:2000], re.DOTALL)):
            raise MapError(f"{path.name} is {kind}, not a map that Forlorn reads. {advice}.")
