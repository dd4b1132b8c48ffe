"""The map that a definition describes, for some number of players. It is always the same one."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice, pairwise, product
from random import Random
from typing import Final, cast

import numpy as np
import shapely
from msgspec.structs import replace

from forlorn.campaign.errors import Refusal
from forlorn.map.building import build_map
from forlorn.map.hexes import Grid, cell_name
from forlorn.map.limits import MapError
from forlorn.map.model import Cell, Look, Map, Point
from forlorn.map.naming import missing_names
from forlorn.map.schema import MAX_FEATURES, MAX_ID, VERSION, BodyTable, MapTable, TerritoryTable
from forlorn.map.terrain import drawn_as, natural_terrain
from forlorn.map.text import from_text
from forlorn.rules.custom.blocks.corners import bent_hexes, corners_for, hexes_in
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.fields import MAX_TERRITORIES
from forlorn.rules.custom.schema.ground import Ground, Site

_LOOKS: Final[dict[str, Look]] = {
    "countryside": "ocean",
    "desert": "desert",
    "ice": "ice",
    "jungle": "jungle",
    "city": "city",
    "wasteland": "rock",
    "space": "space",
}
_APART: Final = 150  # places, in map units
_HOME_RINGS: Final = (0.6, 0.7, 0.8)  # of the way from the centre to the edge
_RING_TURNS: Final = 6  # the ways round that each is tried
_GRID: Final = Grid()


def own_map(definition: Definition, players: int) -> Map:
    ground = definition.map
    try:
        table = from_text(ground.drawn) if ground.kind == "drawn" else None
        return _furnished(definition, table or _bare(definition, players), players)
    except MapError as error:
        raise Refusal(f"The map cannot be made. {error}") from None


def _bare(definition: Definition, players: int) -> MapTable:
    ground, name = definition.map, definition.map.name or definition.title
    wanted = max(ground.per_player, 1) * players
    sites = _sites(ground, players, wanted) if ground.kind != "hexes" else []
    if (len(sites) or (0 if ground.rows or ground.radius else wanted)) > MAX_TERRITORIES:
        raise MapError(f"It may have at most {MAX_TERRITORIES:,} territories.")
    places = list(_places(ground, sites) if sites else _hexes(definition, players, wanted))
    if not places:
        raise MapError("It has no territory.")
    links = [(_id(a.name), _id(b)) for a in sites for b in a.links] * (ground.kind != "pool")
    body = BodyTable(id="land", name=name, territories=places, look=_LOOKS[ground.theme])
    return MapTable(version=VERSION, name=name, bodies=[body], added_borders=links)


def _hexes(definition: Definition, players: int, wanted: int) -> Iterator[TerritoryTable]:
    ground = definition.map
    letters = {tile.letter: id for id, tile in definition.tiles.items() if tile.letter}
    marks: dict[Cell, str]
    if ground.rows:
        rows = enumerate("".join(row.split()) for row in ground.rows)
        marks = {(x, y): mark for y, row in rows for x, mark in enumerate(row) if mark != "-"}
    elif sizes := sorted(ground.sizes, key=lambda size: size.players):
        size = next((each for each in reversed(sizes) if each.players <= players), sizes[0])
        marks = dict.fromkeys(product(range(size.columns), range(size.rows)), ".")
    else:
        marks = dict.fromkeys(_hexagon(ground.radius) if ground.radius else _disc(wanted), ".")
    corners = corners_for(players) if ground.corner_homes else 6
    if max(len(marks), hexes_in(ground.radius, corners)) > MAX_TERRITORIES:
        raise MapError(f"It may have at most {MAX_TERRITORIES:,} territories.")
    if corners != 6:
        yield from bent_hexes(ground.radius, corners)
        return
    if ground.corner_homes:
        outermost = [c for c in marks if sum(n in marks for n in _GRID.neighbours(c)) == 3]
        marks |= dict.fromkeys(outermost, "@")
    named = {site.name: site for site in ground.places}
    for cell, mark in marks.items():
        site = named.get(id := cell_name(cell), Site(name=id))
        tiles = (letters[mark], *site.tiles) if mark in letters else site.tiles
        home = site.home or mark == "@"
        yield TerritoryTable(id=id, hex=cell, features=tiles, region=site.region, start=home)


def _hexagon(radius: int) -> list[Cell]:
    cells = {(radius, radius)}
    for _ in range(radius):
        cells.update([beside for cell in cells for beside in _GRID.neighbours(cell)])
    return sorted(cells)


def _disc(hexes: int) -> list[Cell]:
    """At least so many, and all that are as near the centre as the last, so that it is even."""
    span = range(-(reach := math.isqrt(hexes) + 1), reach + 1)
    far = {cell: round(math.hypot(*_GRID.centre(cell)), 3) for cell in product(span, span)}
    limit = sorted(far.values())[hexes - 1]
    cells = [cell for cell in far if far[cell] <= limit]
    left, top = map(min, zip(*cells, strict=True))
    # Odd columns sit lower, so a shift by an odd number of them moves every other one.
    shifted = [(x - left, y + (x % 2 if left % 2 else 0)) for x, y in cells]
    top = min(y for _, y in shifted)
    return [(x, y - top) for x, y in shifted]


def _id(name: str) -> str:
    return name[:MAX_ID]


def _sites(ground: Ground, players: int, wanted: int) -> list[Site]:
    if not ground.places:
        if ground.kind != "pool":
            return list(_wheel(players, wanted // players))
        return [Site(name=f"T{number}") for number in range(1, wanted + 1)]
    if ground.kind != "pool":
        return list(ground.places)
    laps = (
        replace(site, name=f"{site.name[: MAX_ID - 5]} {lap}") if lap > 1 else site
        for lap in range(1, wanted + 1)
        for site in ground.places
    )
    return list(islice(laps, wanted))


def _wheel(players: int, each: int) -> Iterator[Site]:
    """Rings round one in the middle. Every player's slice is the same, which hexes cannot give."""
    rings = min(each, max(1, round(math.sqrt(players * each / math.pi) - 0.3)))
    within = [max(n, round(each * n * (n + 1) / (rings * (rings + 1)))) for n in range(rings + 1)]
    yield Site(name="T1", at=(0, 0))
    for ring, (before, after) in enumerate(pairwise(within), 1):
        first, size = 1 + before * players, (after - before) * players
        for n in range(size):
            # The wobble, and the twist of each ring, keep any four from meeting at one corner.
            place = n % (after - before)
            far = 1000 * (math.sqrt((first + size / 2) / math.pi) + 0.1 * math.sin(2.4 * place))
            angle = math.tau * (n + 0.38 * ring) / size
            at = round(far * math.cos(angle)), round(far * math.sin(angle))
            yield Site(name=f"T{first + n + 1}", at=at, home=ring == rings and not place)


def _places(ground: Ground, sites: Sequence[Site]) -> Iterator[TerritoryTable]:
    points = _cards(len(sites)) if ground.kind == "pool" else _positions(sites)
    linked = ground.kind == "places" and any(site.links for site in sites)
    if ground.kind == "pool":
        shapes = [shapely.box(x - 58, y - 36, x + 58, y + 36).buffer(8, 3) for x, y in points]
    elif linked or len(points) < 2:
        shapes = [shapely.Point(point).buffer(0.34 * _APART, 6) for point in points]
    else:
        land = shapely.MultiPoint(points).convex_hull.buffer(0.6 * _APART, 4)
        cells = shapely.voronoi_polygons(shapely.MultiPoint(points), extend_to=land).geoms
        tree = shapely.STRtree(list(cells))
        around = tree.geometries[tree.nearest(shapely.points(points))]
        shapes = [cast(shapely.Polygon, cell.intersection(land)) for cell in around]
    for site, shape in zip(sites, shapes, strict=True):
        yield TerritoryTable(
            id=_id(site.name),
            name=site.name if ground.places else "",
            polygon=[(round(x, 2), round(y, 2)) for x, y in shape.exterior.coords[:-1]],
            features=site.tiles,
            region=site.region,
            start=site.home,
        )


def _cards(count: int) -> list[Point]:
    across = math.ceil(math.sqrt(count))
    return [(n % across * _APART, n // across * 0.7 * _APART) for n in range(count)]


def _positions(sites: Sequence[Site]) -> list[Point]:
    """The nearest two are `_APART`."""
    points: list[Point] = [site.at for site in sites if site.at]
    if len(set(points)) < len(sites):
        turn = math.pi * (3 - math.sqrt(5))  # as a sunflower's seeds lie
        spiral = ((math.sqrt(n + 0.5), n * turn) for n in range(len(sites)))
        points = [(far * math.cos(angle), far * math.sin(angle)) for far, angle in spiral]
        if any(site.links for site in sites):
            import networkx as nx  # only now: it would slow every launch

            start = {site.name: point for site, point in zip(sites, points, strict=True)}
            graph = nx.from_dict_of_lists({site.name: site.links for site in sites})
            laid = nx.spring_layout(graph, pos=start, iterations=300, seed=1)
            points = [(float(laid[site.name][0]), float(laid[site.name][1])) for site in sites]
    dots = shapely.points(points)
    _, gaps = shapely.STRtree(dots).query_nearest(dots, exclusive=True, return_distance=True)
    scale = _APART / max(min(gaps, default=1), 1e-3)
    return [(round(x * scale, 1), round(y * scale, 1)) for x, y in points]


def drawn_ground(definition: Definition, features: Iterable[str]) -> str:
    """The terrain that the first of these tile types to have one states, or its name implies."""
    tiles = (definition.tiles[id] for id in features if id in definition.tiles)
    return next(filter(None, (drawn_as(tile.terrain or tile.name) for tile in tiles)), "")


def _scenery(definition: Definition, map: Map) -> Iterator[tuple[str, str]]:
    """For plain ground. It never looks like a tile type, whose rules it would seem to have."""
    taken = {drawn_ground(definition, [id]) for id in definition.tiles}
    for body in map.bodies.values():
        ids = map.on_body(body.id)
        centres = [map.territories[id].centre for id in ids]
        yield from zip(ids, natural_terrain(body, centres, taken), strict=True)


def _furnished(definition: Definition, table: MapTable, players: int) -> Map:
    """With its homes, its scattered tiles, their terrain and its names."""
    map = build_map(table)
    homes = homes_on(definition, map, players)
    tiles = scattered(definition, map, homes)
    plain = definition.tiles.get(definition.map.plain)
    usual, scenery = plain.terrain if plain else "", dict(_scenery(definition, map))

    def furnish(place: TerritoryTable) -> TerritoryTable:
        there = (*place.features, *tiles.get(place.id, ()))[:MAX_FEATURES]
        terrain = drawn_ground(definition, there) or place.terrain or usual or scenery[place.id]
        return replace(place, features=there, terrain=terrain, start=place.id in homes)

    bodies = [replace(b, territories=[furnish(t) for t in b.territories]) for b in table.bodies]
    # A name must not say what ground is like before anyone has explored it.
    hidden = definition.armies and definition.armies.explore
    known = {} if hidden else {t.id: t.terrain for b in bodies for t in b.territories}
    names = {} if definition.map.kind == "drawn" else missing_names(map, known)
    bodies = [
        replace(b, territories=[replace(t, name=names.get(t.id, t.name)) for t in b.territories])
        for b in bodies
    ]
    return build_map(replace(table, bodies=bodies, theme=map.theme))


def _centre(map: Map) -> Point:
    xs, ys = zip(*(place.centre for place in map.territories.values()), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def homes_on(definition: Definition, map: Map, players: int) -> list[str]:
    """The map's own if it has enough, and otherwise the most even of several rings."""
    start, places = definition.start, map.territories.values()
    if start.homes == "none":
        return []
    if start.shared and definition.teams.kind == "fixed":
        players = len(definition.teams.sides)
    if len(marked := [place.id for place in places if place.start]) >= players:
        x, y = _centre(map)
        centres = {id: map.territories[id].centre for id in marked}
        marked.sort(key=lambda id: math.atan2(centres[id][1] - y, centres[id][0] - x))
        return [marked[n * len(marked) // players] for n in range(players)]
    turns = (math.tau / players * (n + 0.1) / _RING_TURNS for n in range(_RING_TURNS))
    rings = (_ring(map, players, *each) for each in product(_HOME_RINGS, turns))
    return min(rings, key=lambda homes: _unevenness(map, homes))


def _ring(map: Map, players: int, reach: float, turn: float) -> list[str]:
    (x, y), (left, top, right, bottom) = _centre(map), map.bounds
    homes: list[str] = []
    for seat in range(min(players, len(map.territories))):
        angle = math.tau * seat / players + turn
        spot = (
            x + reach * (right - left) / 2 * math.cos(angle),
            y + reach * (bottom - top) / 2 * math.sin(angle),
        )
        free = (place for place in map.territories.values() if place.id not in homes)
        homes.append(min(free, key=lambda p: (bool(p.features), math.dist(p.centre, spot))).id)
    return homes


def _unevenness(map: Map, homes: Sequence[str]) -> float:
    """How far the homes differ in their share of the ground, and in how central they lie."""
    places = np.array([place.centre for place in map.territories.values()])
    seats = np.array([map.territories[home].centre for home in homes])
    far = np.linalg.norm(places[:, None] - seats, axis=2)
    pull = (far / far.mean() + 0.1) ** -4
    shares, remoteness = (pull / pull.sum(axis=1, keepdims=True)).sum(axis=0), far.mean(axis=0)
    return round(float(shares.std() / shares.mean() + remoteness.std() / remoteness.mean()), 6)


def scattered(definition: Definition, map: Map, homes: Sequence[str]) -> Mapping[str, tuple[str]]:
    """Each player's share lies near their home, and the rest as far from any as can be."""
    known, random = definition.features.keys(), Random(len(map.territories))
    free = [
        place.id
        for place in map.territories.values()
        if known.isdisjoint(place.features) and place.id not in homes
    ]
    random.shuffle(free)
    placed: dict[str, tuple[str]] = {}
    clear = {each: min((map.distance(each, h) for h in homes), default=1e9) for each in free}

    def put(tile: str, territory: str) -> None:
        placed[territory] = (tile,)
        del clear[territory]
        for each in clear:
            clear[each] = min(clear[each], map.distance(each, territory))

    middle = _centre(map)
    inward = {each: math.dist(map.territories[each].centre, middle) for each in free}
    for id, tile in definition.tiles.items():
        for _ in range(min(tile.scatter, len(clear))):
            put(
                id, max(clear, key=lambda t: clear[t] - inward[t] / 3) if placed else _least(inward)
            )
    seats = homes or [""] * max(1, len(map.territories) // max(definition.map.per_player, 1))
    shares = (id for id, tile in definition.tiles.items() for _ in range(tile.per_player))
    for id, way in zip(shares, cycle((1, -1)), strict=False):
        for home in seats[::way]:
            if clear:
                put(id, _least({t: round(map.distance(t, home or t)) for t in clear}))
    return placed


def _least(scores: Mapping[str, float]) -> str:
    return min(scores, key=scores.__getitem__)
