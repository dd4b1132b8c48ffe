"""A hexagon of hexes with a home at each corner, for any number of players."""

import cmath
import math
from collections.abc import Iterator
from itertools import product
from typing import Final

from forlorn.map.hexes import Grid, cell_name
from forlorn.map.schema import TerritoryTable

_SIZE: Final = 2 * Grid().size
_SIXTH: Final = cmath.rect(1, math.tau / 6)
_CORNERS: Final = [cmath.rect(1 / math.sqrt(3), math.tau * (n - 0.5) / 6) for n in range(6)]


def corners_for(players: int) -> int:
    """Six seat two, three, four or six alike: four as two pairs that mirror each other."""
    return 6 if players <= 4 else players


def hexes_in(radius: int, corners: int) -> int:
    return 1 + corners * radius * (radius + 1) // 2


def bent_hexes(radius: int, corners: int) -> Iterator[TerritoryTable]:
    """Some other number of a hexagon's six wedges, bent until they meet round the middle."""
    power = 6 / corners

    def bent(point: complex, wedge: int) -> tuple[float, float]:
        # A power of a complex number keeps small shapes as they are, so hexes stay hexes.
        at = _SIZE * point**power * cmath.rect(1, math.tau * (wedge / corners - 0.25))
        return round(at.real, 3), round(at.imag, 3)

    middle = [bent(_CORNERS[0], wedge) for wedge in range(corners)]
    yield TerritoryTable(id=cell_name((corners, 0)), polygon=middle)
    cells = [(ring, along) for ring in range(1, radius + 1) for along in range(ring)]
    for wedge, (number, (ring, along)) in product(range(corners), enumerate(cells)):
        centre = ring + along * (_SIXTH - 1)
        yield TerritoryTable(
            id=cell_name((wedge, number)),
            polygon=[bent(centre + corner, wedge) for corner in _CORNERS],
            start=(ring, along) == (radius, 0),
        )
