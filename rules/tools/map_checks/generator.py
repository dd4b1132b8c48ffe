"""A star system that is ready to play on."""

from random import Random
from typing import Final

from msgspec.structs import replace

from forlorn.map.files import MapError
from forlorn.map.generating.crossings import joined
from forlorn.map.generating.system import bare_system
from forlorn.map.model import Look
from forlorn.map.schema import BodyTable, MapTable
from forlorn.rules.mechanics.expansion.draft import FLAGS_EACH
from forlorn.rules.tools.map_checks.spreading import check_players, furnished

USUAL_PLAYERS: Final = 5
SEEDS: Final = 1_000_000  # a seed that is picked for you is short enough to note down
_HEXES_EACH: Final = 17  # as on the Forlorn map with five players

# A moon that looks like one of Forlorn's is fought over like it.
_RULES: Final[dict[Look, str]] = {"rock": "colossus", "desert": "kronos", "jungle": "basilisk"}


def usual_hexes(players: int) -> int:
    return _HEXES_EACH * players


def generate(hexes: int, players: int, seed: int, *, crossings: bool = False) -> MapTable:
    """The same three numbers always give the same map. `crossings` link its landmasses."""
    check_players(players)
    if hexes < players * FLAGS_EACH:
        raise MapError(
            f"{players} players need at least {players * FLAGS_EACH} hexes, not {hexes:,}. "
            "Ask for more hexes, or fewer players."
        )
    random = Random(str(seed))  # as a number, -1 would seed the same as 1
    system = bare_system(hexes, random)
    system = furnished(replace(system, bodies=[*map(_with_rules, system.bodies)]), players, random)
    return joined(system) if crossings else system


def _with_rules(body: BodyTable) -> BodyTable:
    return replace(body, rules=_RULES.get(body.look, "")) if body.kind == "moon" else body
