"""A map that is ready to play on."""

from random import Random
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.ruleset import RuleSet
from forlorn.map.files import MapError, read_map
from forlorn.map.generating.crossings import joined
from forlorn.map.generating.worlds import bare_map
from forlorn.map.model import Map, Theme
from forlorn.map.schema import MapTable
from forlorn.rules.mechanics.expansion.draft import FLAGS_EACH
from forlorn.rules.tools.map_checks.spreading import check_players, furnished

USUAL_PLAYERS: Final = 5
SEEDS: Final = 1_000_000  # a seed that is picked for you is short enough to note down
_HEXES_EACH: Final = 17


def usual_hexes(players: int) -> int:
    return _HEXES_EACH * players


def generate(
    rules: RuleSet,
    hexes: int,
    players: int,
    seed: int,
    *,
    theme: Theme = "space",
    crossings: bool = False,
) -> MapTable:
    """The same arguments always give the same map. `crossings` link its landmasses."""
    check_players(players)
    if hexes < players * FLAGS_EACH:
        raise MapError(
            f"{players} players need at least {players * FLAGS_EACH} hexes, not {hexes:,}. "
            "Ask for more hexes, or fewer players."
        )
    random = Random(str(seed))  # as a number, -1 would seed the same as 1
    table = bare_map(hexes, theme, random)
    if rules.map_needs.model:
        table = _with_planet_rules(table, read_map(rules.map_needs.model))
    table = furnished(table, rules, players, random)
    return joined(table) if crossings else table


def _with_planet_rules(table: MapTable, model: Map) -> MapTable:
    """A moon that looks like one of the model's is fought over like it."""
    moons = {body.look: body.rules for body in model.bodies.values() if body.kind == "moon"}
    bodies = [
        replace(body, rules=moons.get(body.look, "")) if body.kind == "moon" else body
        for body in table.bodies
    ]
    return replace(table, bodies=bodies)
