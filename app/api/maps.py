"""Maps, apart from any campaign."""

import secrets
from pathlib import Path
from random import Random
from typing import Any, get_args

from forlorn.app.api.campaign_file import StrPath
from forlorn.app.api.errors import ForlornError, plain_errors
from forlorn.app.api.opening import _unused
from forlorn.map.files import finished_map, read_with_warnings, write_map
from forlorn.map.model import Map, Theme
from forlorn.map.text import from_text
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS, map_for, rules_named
from forlorn.rules.tools.map_checks.generator import SEEDS, USUAL_PLAYERS, generate, usual_hexes
from forlorn.rules.tools.map_checks.problems import flaws, seats
from forlorn.rules.tools.map_checks.spreading import furnished

MAX_TOLERANCE = 50  # per cent


@plain_errors()
def map_info(map: StrPath, *, tolerance: float = 0) -> dict[str, Any]:
    """Describe a shipped map or a map file of any kind."""
    return _info(*_read(map, tolerance))


@plain_errors()
def omissions(map: StrPath | None, rules: str) -> list[str]:
    """What a campaign under these rules would leave off the map."""
    chosen, _ = rules_named(rules)
    return [why for why, _ in chosen.map_needs.omits(map_for(chosen, map))]


@plain_errors()
def generate_map(
    path: StrPath,
    *,
    hexes: int | None = None,
    players: int = USUAL_PLAYERS,
    seed: int | None = None,
    theme: Theme = "space",
    crossings: bool = False,
) -> dict[str, Any]:
    """Write a new star system, realm or city. The result is as `map_info`, with the seed."""
    file = _unused(path)
    if theme not in get_args(Theme):
        raise ForlornError(f"A theme is one of: {', '.join(get_args(Theme))}.")
    seed = secrets.randbelow(SEEDS) if seed is None else seed
    hexes = usual_hexes(players) if hexes is None else hexes
    rules = RULE_SETS[DEFAULT_RULES]  # whose features are spread
    map = finished_map(generate(rules, hexes, players, seed, theme=theme, crossings=crossings))
    write_map(map, file)
    return _info(map, []) | {"seed": seed}


@plain_errors()
def convert_map(
    map: StrPath, path: StrPath, *, tolerance: float = 0, players: int | None = None
) -> dict[str, Any]:
    """Write a map in Forlorn's own format. With `players`, spread features and starts for them."""
    file = _unused(path)
    read, warnings = _read(map, tolerance)
    if players is not None:
        rules = RULE_SETS[DEFAULT_RULES]
        read = finished_map(furnished(from_text(read.source), rules, players, Random(0)))
    write_map(read, file)
    return _info(read, warnings)


def _read(map: StrPath, tolerance: float) -> tuple[Map, list[str]]:
    if not 0 <= tolerance <= MAX_TOLERANCE:
        raise ForlornError(f"The tolerance is from 0 to {MAX_TOLERANCE} per cent.")
    return read_with_warnings(map if isinstance(map, str) else Path(map), tolerance / 100)


def _info(map: Map, warnings: list[str]) -> dict[str, Any]:
    return {
        "name": map.name,
        "territories": len(map.territories),
        "borders": map.graph.number_of_edges(),
        "bodies": [
            {"name": body.name, "territories": len(map.on_body(id))}
            for id, body in map.bodies.items()
        ],
        "most_players": {id: seats(map, rules) for id, rules in RULE_SETS.items() if rules.map},
        "warnings": [*warnings, *(flaw.text for flaw in flaws(map))],
    }
