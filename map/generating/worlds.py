"""A realm, a city, or a planet with its moons and asteroids, laid out for a wide screen."""

import math
from collections.abc import Iterator
from random import Random
from typing import Final

from msgspec.structs import replace

from forlorn.map.generating.land import grow_land
from forlorn.map.hexes import Grid
from forlorn.map.limits import check_count
from forlorn.map.model import Body, BodyKind, Cell, Look, Theme
from forlorn.map.naming import Names
from forlorn.map.schema import VERSION, BodyTable, MapTable, TerritoryTable
from forlorn.map.terrain import natural_terrain

_MOON_LOOKS: Final[tuple[Look, ...]] = ("rock", "desert", "jungle", "ice", "city")
_MOONS_FROM: Final = (24, 45, 70, 250)  # hexes in the system
_CONTINENTS_FROM: Final = (1, 16, 30, 200, 1000)  # hexes on the planet
_ASTEROIDS_FROM: Final = 60
_ASTEROIDS: Final = 3
_REALMS_FROM: Final = (1, 200, 1000)  # hexes, for each landmass of a fantasy map
_EPITHETS: Final[dict[Look, str]] = {
    "ocean": "Sea",
    "rock": "Barren",
    "desert": "Dust",
    "jungle": "Wild",
    "ice": "Frozen",
    "city": "Forge",
}
_BEARINGS: Final = (-30, 150, 30, 210)  # of the moons: the corners of a screen


def bare_map(hexes: int, theme: Theme, random: Random) -> MapTable:
    check_count(hexes)
    names = Names(theme, random)
    if theme == "space":
        return _system(hexes, names, random)
    name = next(_world_names(names))
    if theme == "city":
        city = _body(name, "flat", "city", grow_land(random, hexes, 1), names)
        return MapTable(VERSION, f"The city of {name}", [city])
    land = grow_land(random, hexes, sum(hexes >= least for least in _REALMS_FROM))
    return MapTable(VERSION, f"The realm of {name}", [_body(name, "flat", "ocean", land, names)])


def _system(hexes: int, names: Names, random: Random) -> MapTable:
    worlds = _world_names(names)
    rocks = _ASTEROIDS if hexes >= _ASTEROIDS_FROM else 0
    shares = [random.uniform(0.12, 0.2) for least in _MOONS_FROM if hexes >= least]
    room = min(1, 0.5 / sum(shares)) if shares else 0
    moons = sorted((max(6, round(hexes * share * room)) for share in shares), reverse=True)
    home = hexes - sum(moons) - rocks

    def body(name: str, kind: BodyKind, look: Look, size: int, continents: int = 1) -> BodyTable:
        return _body(name, kind, look, grow_land(random, size, continents), names)

    continents = sum(home >= least for least in _CONTINENTS_FROM)
    planet = body(next(worlds), "planet", "ocean", home, continents)
    looks = random.sample(_MOON_LOOKS, len(moons))
    others = [body(next(worlds), "moon", *each) for each in zip(looks, moons, strict=True)]
    if rocks:
        others.append(body("Asteroids", "asteroids", "rock", rocks))
    return MapTable(VERSION, f"The {planet.name} system", _in_orbit(planet, others, random))


def _world_names(names: Names) -> Iterator[str]:
    """Each with an initial of its own, which begins the ids of its hexes."""
    initials = {"A", "I", "O"}  # the asteroids', and two that look like digits
    while True:
        if (name := names.land())[0] not in initials:
            initials.add(name[0])
            yield name


def _body(name: str, kind: BodyKind, look: Look, land: list[list[Cell]], names: Names) -> BodyTable:
    body = Body(id=name.lower(), name=name, kind=kind, look=look)
    regions = [names.land() if len(land) > 1 else "" for _ in land]
    lands = zip(sorted(land, key=min), regions, strict=True)
    plots = [(cell, region) for continent, region in lands for cell in sorted(continent)]
    terrains = natural_terrain(body, list(Grid().centres([cell for cell, _ in plots])))
    territories = [
        TerritoryTable(
            f"{name[0]}{n}", cell, name=names.place(ground), region=region, terrain=ground
        )
        for n, ((cell, region), ground) in enumerate(zip(plots, terrains, strict=True), 1)
    ]
    noun = {"planet": "world", "moon": "moon"}.get(kind)
    epithet = f"{_EPITHETS[look]} {noun}" if noun else ""
    return BodyTable(body.id, name, territories, kind, epithet, look)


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
