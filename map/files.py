"""Reading and writing map files."""

import logging
import stat
from functools import lru_cache
from pathlib import Path

import msgspec

from forlorn.map.building import build_map
from forlorn.map.direction import undirected
from forlorn.map.importing import import_map, is_foreign, text_of
from forlorn.map.limits import MapError as MapError  # what every reader here raises
from forlorn.map.limits import check_size
from forlorn.map.model import Map
from forlorn.map.schema import MapTable
from forlorn.map.text import check_version, from_text, to_text
from forlorn.resources import FOLDER
from forlorn.resources.disk import WriteError, write_file


def shipped_maps() -> dict[str, str]:
    """The name and title of each map that comes with Forlorn."""
    return {name: read_map(name).name for name in _shipped_files()}


def read_map(name_or_path: str | Path) -> Map:
    """A shipped map by its name, or a file: Forlorn's own, or one to import."""
    map, warnings = read_with_warnings(name_or_path)
    for warning in warnings:
        logging.getLogger(__name__).warning("Warning: %s", warning)
    return map


def read_with_warnings(name_or_path: str | Path, tolerance: float = 0) -> tuple[Map, list[str]]:
    """A map, and what had to be mended or left out to import it."""
    text = read_text(name_or_path)
    if not is_foreign(text):
        return parse_map(text), []
    imported = import_map(text, Path(name_or_path).stem)
    return finished_map(imported.table(tolerance)), imported.warnings


def read_text(name_or_path: str | Path) -> str:
    shipped = _shipped_files()
    path = shipped.get(name_or_path) if isinstance(name_or_path, str) else None
    path = path or Path(name_or_path)
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise MapError(f"The map {path} cannot be read: it is not a file.")
        check_size(facts.st_size)
        return text_of(path)
    except FileNotFoundError:
        raise MapError(
            f"There is no map called {path}. Give a map file, or one of: {', '.join(shipped)}."
        ) from None
    except OSError as error:
        raise MapError(f"The map {path} cannot be read: {error.strerror}.") from None


@lru_cache(maxsize=4)  # a simulation starts hundreds of campaigns on one map
def parse_map(text: str) -> Map:
    """A map from text in Forlorn's own format."""
    check_size(len(text))
    return build_map(from_text(text), text)


def table_of(map: Map) -> MapTable:
    assert isinstance(map.table, MapTable)
    return map.table


def pack_map(map: Map) -> str:
    """Its tables as JSON, for a campaign to keep: TOML takes fifty times as long to read."""
    return msgspec.json.encode(map.table).decode()


@lru_cache(maxsize=4)  # a campaign's backups have the same map
def unpack_map(packed: str) -> Map:
    """A stranger may have made it, so it is checked as a map file is."""
    check_size(len(packed))
    try:
        table = msgspec.json.decode(undirected(packed), type=MapTable)
    except msgspec.DecodeError as error:
        raise MapError(f"This is not a map. {error}.") from None
    check_version(table.version)
    return build_map(table)


def finished_map(table: MapTable) -> Map:
    """A map that can be saved and played on. Reading its text back proves that it will reopen."""
    text = to_text(table)
    check_size(len(text.encode()))
    return parse_map(text)


def write_map(map: Map, path: Path) -> None:
    try:
        write_file(path, map.source.encode())
    except WriteError as error:
        raise MapError(str(error)) from error


def _shipped_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((FOLDER / "maps").glob("*.toml"))}
