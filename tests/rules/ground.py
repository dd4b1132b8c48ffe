"""A small map that is easy to picture. Squares touch only side by side, or one above the other.

Forlorn    A1 A2 A3 A4 A5 A6 A7 A8
           B1 B2 B3 B4 B5 B6 B7 B8   (sea)   I1 I2
           C1 C2 C3 C4 C5 C6 C7 C8

Kronos     K1 K2 K3
Basilisk   S1 S2 S3
Colossus   L1 L2 L3
Asteroids  R1 R2 R3   (only if asked for)
"""

import math
from itertools import combinations

from shapely import box

from forlorn.map.model import Body, Map, Territory

# Each row's body, its first square's place, and its length.
ROWS = {
    "A": ("forlorn", 0, 0, 8),
    "B": ("forlorn", 0, 1, 8),
    "C": ("forlorn", 0, 2, 8),
    "I": ("forlorn", 10, 1, 2),
    "K": ("kronos", 0, 5, 3),
    "S": ("basilisk", 0, 8, 3),
    "L": ("colossus", 0, 11, 3),
}
PLACES = {
    f"{row}{index + 1}": (x + index, y)
    for row, (_, x, y, length) in ROWS.items()
    for index in range(length)
}
BORDERS = [(a, b) for a, b in combinations(PLACES, 2) if math.dist(PLACES[a], PLACES[b]) == 1]


def all_but(territories):
    return " ".join(each for each in PLACES if each not in territories.split())


def small_map(asteroids=False, **features):
    """As in `small_map(spaceport="A1 K1", ruins="B2")`."""
    bodies = dict.fromkeys(body for body, *_ in ROWS.values())
    territories = [
        Territory(
            id=id,
            body=ROWS[id[0]][0],
            shape=box(x, y, x + 1, y + 1),
            centre=(x + 0.5, y + 0.5),
            features=tuple(name for name, where in features.items() if id in where.split()),
        )
        for id, (x, y) in PLACES.items()
    ]
    bodies, borders = [Body(id=b, name=b.title(), rules=b) for b in bodies], list(BORDERS)
    if asteroids:
        bodies.append(Body(id="belt", name="Asteroids", kind="asteroids"))
        borders += combinations(("R1", "R2", "R3"), 2)
        rock = {"body": "belt", "features": ("asteroid_mines",)}
        territories += [
            Territory(id=f"R{x}", shape=box(x, 14, x + 1, 15), centre=(x + 0.5, 14.5), **rock)
            for x in (1, 2, 3)
        ]
    return Map("Small", bodies, territories, borders)
