"""A map's tables as TOML, and back."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from forlorn.map.direction import undirected
from forlorn.map.limits import (
    MAX_DEPTH,
    TOO_DEEP,
    MapError,
    check_brackets,
    check_count,
)
from forlorn.map.progress import report, tracked
from forlorn.map.schema import THEMED_VERSION, VERSION, MapTable
from forlorn.resources.toml_text import parse_toml

_SHAPE_KEY = re.compile(r"[{,\n][ \t]*+(?:hex|hexes|polygon)[ \t]*+=[ \t]*+\[")

# TOML that is cut between two tables is still TOML, so a written map says where it ends.
_OPENING = "# A Forlorn map. Keep this line and the last"
_CLOSING = "# End of the map"


def from_text(text: str) -> MapTable:
    if not text.strip():
        raise MapError("This is not a map: the file is empty.")
    # Parsing takes seconds on a large map, and the limits need not wait for it.
    check_brackets(text)
    check_count(len(_SHAPE_KEY.findall(text)))
    report("Reading the map…")
    try:
        document = parse_toml(text, MAX_DEPTH)
    except RecursionError:
        raise MapError(TOO_DEEP) from None
    except ValueError as error:
        raise MapError(f"This is not a map, or it is cut short. {error}.") from None
    version = document.get("version")
    if version is None:
        raise MapError(f"This is not a map: a map starts with the line version = {VERSION}.")
    if isinstance(version, int):
        check_version(version)
    try:
        table = _undirected(msgspec.convert(document, MapTable))
    except msgspec.ValidationError as error:
        raise MapError(plainly(error)) from None
    if text.startswith(_OPENING) and _CLOSING not in text:
        raise MapError(f"This map is cut short: its last line, “{_CLOSING}”, is missing.")
    return table


def _undirected(table: MapTable) -> MapTable:
    """A campaign's records lose their direction controls, and a flag's id must match its hex's."""
    packed = msgspec.json.encode(table).decode()
    bare = undirected(packed)
    return table if bare == packed else msgspec.json.decode(bare, type=MapTable)


def check_version(version: int) -> None:
    if version > THEMED_VERSION:
        raise MapError("This map was made by a newer Forlorn. Update Forlorn to use it.")


def to_text(table: MapTable) -> str:
    """One territory to a line, so that a map reads well and a change to it shows in a diff."""
    document = msgspec.to_builtins(table)
    document["version"] = THEMED_VERSION if table.theme else VERSION
    bodies, picture = document.pop("bodies"), document.pop("picture", None)
    lines = [_OPENING, *_assignments(document)]
    for body in bodies:
        territories = body.pop("territories")
        lines += ["", "[[bodies]]", *_assignments(body | {"territories": territories})]
    if picture:
        lines += ["", "[picture]", *_assignments(picture)]
    return "\n".join([*lines, "", _CLOSING, ""])


def plainly(error: msgspec.ValidationError) -> str:
    """Turn a place such as `$.bodies[0].look` into "body 1, look"."""
    problem, _, place = str(error).partition(" - at `$.")
    nouns = {"bodies": "body", "territories": "territory", "layers": "layer", "features": "feature"}
    place = re.sub(
        r"(\w*)\[(\d+)\]",
        lambda found: f"{nouns.get(found[1], f'{found[1]} item')} {int(found[2]) + 1}",
        place.rstrip("`").replace(".", ", "),
    )
    problem = problem.replace("Object ", "It ").replace("It missing", "It lacks the")[:200]
    return f"This map has a mistake in {place or 'its first lines'}. {problem}.".replace("`", "")


def _assignments(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if key in ("territories", "added_borders", "cut_borders"):
            items = tracked(value, "Putting the map together…", 5000)
            yield from (f"{key} = [", *(f"  {_inline(item)}," for item in items), "]")
        else:
            yield f"{key} = {_inline(value)}"


def _inline(value: object) -> str:
    # tomli-w would give each number of each hex a line to itself.
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_inline(item)}' for key, item in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    # TOML spells strings, numbers and truth as JSON does, but for the one character.
    return msgspec.json.encode(value).decode().replace("\x7f", r"\u007f")
