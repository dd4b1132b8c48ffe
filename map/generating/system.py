"""A planet with its moons and asteroids, laid out for a wide screen."""

import math
from random import Random
from typing import Final

from msgspec.structs import replace

from forlorn.map.generating.land import grow_land
from forlorn.map.generating.names import Names, epithet
from forlorn.map.hexes import Grid
from forlorn.map.limits import check_count
from forlorn.map.model import Body, BodyKind, Cell, Look
from forlorn.map.schema import VERSION, BodyTable, MapTable, TerritoryTable
from forlorn.map.terrain import natural_terrain

_MOON_LOOKS: Final[tuple[Look, ...]] = ("rock", "desert", "jungle", "ice", "city")
_MOONS_FROM: Final = (24, 45, 70, 250)  # hexes in the system
_CONTINENTS_FROM: Final = (1, 16, 30, 200, 1000)  # hexes on the planet
_ASTEROIDS_FROM: Final = 60
_ASTEROIDS: Final = 3
_ALL_NAMED: Final = 2000  # hexes, beyond which only some have names
_BEARINGS: Final = (-30, 150, 30, 210)  # of the moons: the corners of a screen


def bare_system(hexes: int, random: Random) -> MapTable:
    check_count(hexes)
    names, every = Names(random), math.ceil(hexes / _ALL_NAMED)
    rocks = _ASTEROIDS if hexes >= _ASTEROIDS_FROM else 0
    shares = [random.uniform(0.12, 0.2) for least in _MOONS_FROM if hexes >= least]
    room = min(1, 0.5 / sum(shares)) if shares else 0
    moons = sorted((max(6, round(hexes * share * room)) for share in shares), reverse=True)
    home = hexes - sum(moons) - rocks

    def body(name: str, kind: BodyKind, look: Look, size: int, continents: int = 1) -> BodyTable:
        world = Body(id=name.lower(), name=name, kind=kind, look=look)
        territories = _territories(grow_land(random, size, continents), world, names, every)
        line = "" if kind == "asteroids" else epithet(look, kind)
        return BodyTable(name.lower(), name, territories, kind, line, look)

    continents = sum(home >= least for least in _CONTINENTS_FROM)
    planet = body(names.body(), "planet", "ocean", home, continents)
    looks = random.sample(_MOON_LOOKS, len(moons))
    others = [body(names.body(), "moon", *each) for each in zip(looks, moons, strict=True)]
    if rocks:
        others.append(body("Asteroids", "asteroids", "rock", rocks))
    return MapTable(VERSION, f"The {planet.name} system", _in_orbit(planet, others, random))


def _territories(
    land: list[list[Cell]], body: Body, names: Names, every: int
) -> list[TerritoryTable]:
    territories: list[TerritoryTable] = []
    cells = [cell for continent in land for cell in continent]
    ground = dict(zip(cells, natural_terrain(body, list(Grid().centres(cells))), strict=True))
    for continent in sorted(land, key=min):
        region = names.land() if len(land) > 1 else ""
        for cell in sorted(continent):
            number, terrain = len(territories) + 1, ground[cell]
            name = names.place(terrain) if number % every == 0 else ""
            territories.append(
                TerritoryTable(
                    f"{body.name[0]}{number}", cell, name=name, region=region, terrain=terrain
                )
            )
    return territories


def _in_orbit(planet: BodyTable, others: list[BodyTable], random: Random) -> list[BodyTable]:
    reach = _radius(planet)
    gap = 0.07 * reach + 8
    taken = [((0.0, 0.0), reach)]
    placed = [planet]
    for body, bearing in zip(others, (*_BEARINGS, 180), strict=False):
        angle, radius = math.radians(bearing + random.uniform(-4, 4)), _radius(body)
        out = reach + max(radius, 0.25 * reach) + gap
        while True:
            origin = (float(round(out * math.cos(angle))), float(round(out * math.sin(angle))))
            # A title hangs under each body, so those that share a side stand further apart.
            if all(math.dist(origin, at) > radius + size + 3 * gap for at, size in taken[1:]):
                break
            out += gap
        taken.append((origin, radius))
        placed.append(replace(body, origin=origin))
    return placed


def _radius(body: BodyTable) -> float:
    """Of the globe that will be drawn round it."""
    grid = Grid()
    furthest = max(math.hypot(*grid.centre(each.cells[0])) for each in body.territories)
    return furthest + 1.6 * grid.size
