"""Reading map files."""

import re
import tomllib
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import msgspec
import shapely
from shapely import MultiPolygon, Polygon

from forlorn.map.geometry import bordering, inner_point
from forlorn.map.hexes import Grid
from forlorn.map.model import Body, Map, Territory
from forlorn.map.schema import VERSION, BodyTable, MapTable, Ring, TerritoryTable
from forlorn.resources import FOLDER

MAX_MEGABYTES = 100
MAX_TERRITORIES = 100_000

Key = TypeVar("Key", bound=Hashable)


class MapError(ValueError):
    """A map cannot be used. The message is fit to show."""


def shipped_maps() -> dict[str, str]:
    """The name and title of each map that comes with Forlorn."""
    return {name: read_map(name).name for name in _shipped_files()}


def read_map(name_or_path: str | Path) -> Map:
    """A shipped map by its name, or a map file."""
    shipped = _shipped_files()
    path = shipped.get(name_or_path) if isinstance(name_or_path, str) else None
    path = path or Path(name_or_path)
    try:
        _check_size(path.stat().st_size)
        text = path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise MapError(
            f"There is no map called {path}. Give a map file, or one of: {', '.join(shipped)}."
        ) from None
    except OSError as error:
        raise MapError(f"The map {path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise MapError(f"{path} is not a map: a map is a text file, saved as UTF-8.") from None
    return parse_map(text)


@lru_cache(maxsize=4)  # a simulation starts hundreds of campaigns on one map
def parse_map(text: str) -> Map:
    table = _decode(text)
    _check_ids(table)
    territories: list[Territory] = []
    borders: list[tuple[str, str]] = []
    for body in table.bodies:
        grid = Grid(body.grid, body.hex_size, body.origin)
        on_body = list(_territories(body, grid))
        territories += on_body
        borders += _borders(body, grid, on_body)
    cut = {*table.cut_borders, *((b, a) for a, b in table.cut_borders)}
    return Map(
        table.name,
        map(_body, table.bodies),
        territories,
        [border for border in borders + table.added_borders if border not in cut],
        storm=table.storm,
        source=text,
    )


def _shipped_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((FOLDER / "maps").glob("*.toml"))}


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1_000_000:
        raise MapError(f"This map is over the limit of {MAX_MEGABYTES} MB.")


def _decode(text: str) -> MapTable:
    _check_size(len(text))
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        raise MapError(f"This is not a map, or it is cut short. {error}.") from None
    except RecursionError:
        raise MapError("This is not a map: its lists nest deeper than the limit of 100.") from None
    version = document.get("version")
    if version is None:
        raise MapError(f"This is not a map: a map starts with the line version = {VERSION}.")
    if isinstance(version, int) and version > VERSION:
        raise MapError("This map was made by a newer Forlorn. Update Forlorn to use it.")
    try:
        return msgspec.convert(document, MapTable)
    except msgspec.ValidationError as error:
        raise MapError(_plainly(error)) from None


def _plainly(error: msgspec.ValidationError) -> str:
    """Turn a place such as `$.bodies[0].look` into "body 1, look"."""
    problem, _, place = str(error).partition(" - at `$.")
    nouns = {"bodies": "body", "territories": "territory"}
    place = re.sub(
        r"(\w*)\[(\d+)\]",
        lambda found: f"{nouns.get(found[1], f'{found[1]} item')} {int(found[2]) + 1}",
        place.rstrip("`").replace(".", ", "),
    )
    problem = problem.replace("Object ", "It ").replace("It missing", "It lacks the")
    return f"This map has a mistake in {place or 'its first lines'}. {problem}.".replace("`", "")


def _check_ids(table: MapTable) -> None:
    ids = [territory.id for body in table.bodies for territory in body.territories]
    if len(ids) > MAX_TERRITORIES:
        raise MapError(f"This map is over the limit of {MAX_TERRITORIES:,} territories.")
    if twice := _repeated(body.id for body in table.bodies):
        raise MapError(f"Two bodies have the id {twice}. Give each its own.")
    if twice := _repeated(ids):
        raise MapError(f"Two territories have the id {twice}. Give each its own.")
    known = set(ids)
    for a, b in table.added_borders + table.cut_borders:
        if a == b or not {a, b} <= known:
            raise MapError(f"The border between {a} and {b} must name two territories of the map.")


def _repeated(keys: Iterable[Key]) -> Key | None:
    return next((key for key, count in Counter(keys).items() if count > 1), None)


def _body(body: BodyTable) -> Body:
    return Body(
        id=body.id,
        name=body.name,
        kind=body.kind,
        epithet=body.epithet,
        look=body.look,
        rules=body.rules,
    )


def _territories(body: BodyTable, grid: Grid) -> Iterator[Territory]:
    cells = [each.hex for each in body.territories if each.hex]
    if twice := _repeated(cells):
        first, second, *_ = (each.id for each in body.territories if each.hex == twice)
        raise MapError(f"{first} and {second} are both on hex {list(twice)}. Move one of them.")
    hexagons = dict(zip(cells, grid.shapes(cells), strict=True))
    for each in body.territories:
        if bool(each.hex) == bool(each.polygon) or (each.hex and (each.islands or each.holes)):
            raise MapError(f"Give {each.id} either a hex or a polygon.")
        shape = hexagons[each.hex] if each.hex else _region(each)
        yield Territory(
            id=each.id,
            name=each.name,
            body=body.id,
            region=each.region,
            terrain=each.terrain,
            shape=shape,
            centre=grid.centre(each.hex) if each.hex else inner_point(shape),
            features=each.features,
            yields=each.yields,
            start=each.start,
            cell=each.hex,
        )


def _region(territory: TerritoryTable) -> Polygon | MultiPolygon:
    def merged(rings: list[Ring]) -> shapely.Geometry:
        parts = [Polygon(ring) for ring in rings]
        if not all(part.is_valid and part.area for part in parts):
            raise MapError(
                f"The outline of {territory.id} crosses itself or encloses nothing. "
                "List its corners in order round the edge."
            )
        return shapely.union_all(parts)

    land = merged([territory.polygon or [], *territory.islands])
    shape = shapely.difference(land, merged(territory.holes))
    if shape.is_empty or not isinstance(shape, Polygon | MultiPolygon):
        raise MapError(f"The holes in {territory.id} leave nothing of it. Make them smaller.")
    return shape


def _borders(body: BodyTable, grid: Grid, territories: list[Territory]) -> list[tuple[str, str]]:
    # Hexes of one grid share a line just when their cells adjoin, which is far quicker to ask.
    on_cell = {each.hex: each.id for each in body.territories if each.hex}
    borders = [
        (territory, on_cell[other])
        for cell, territory in on_cell.items()
        for other in grid.neighbours(cell)
        if other > cell and other in on_cell
    ]
    regions = [index for index, each in enumerate(body.territories) if not each.hex]
    pairs = bordering([territory.shape for territory in territories], regions)
    return borders + [(territories[a].id, territories[b].id) for a, b in pairs]
