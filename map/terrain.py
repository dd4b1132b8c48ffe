"""The ground that is drawn in each territory. No rule depends on it."""

import math
import re
import zlib
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from random import Random
from typing import Final

import numpy as np

from forlorn.map.model import Body, Look, Map, Point
from forlorn.map.noise import noise, ranks

# Each terrain that can be drawn, and the other words that mean it.
_WORDS: Final = {
    "plains": "plain grass grassland meadow steppe prairie savanna clear",
    "fields": "field farm farmland orchard vineyard",
    "forest": "wood woodland park grove taiga",
    "jungle": "rainforest",
    "hills": "hill highland moor downs",
    "mountains": "mountain peak volcano crag",
    "swamp": "marsh fen bog mire wetland",
    "desert": "sand dune",
    "ice": "snow glacier tundra",
    "rock": "crater asteroid",
    "waste": "wasteland badlands barren",
    "city": "town urban",
    "ruins": "ruin rubble",
    "water": "sea ocean lake",
}
TERRAINS: Final = tuple(_WORDS)
UNKNOWN: Final = "unknown"  # unexplored ground
_MEANS: Final = {word: id for id, words in _WORDS.items() for word in (id, *words.split())}
_DRY: Final = [each for each in TERRAINS if each != "water"]

# A world's character: its usual ground, then its ground from the driest to the wettest.
_CLIMATES: Final[dict[Look, tuple[str, str]]] = {
    "ocean": ("plains", "plains plains fields fields plains plains forest forest forest swamp"),
    "rock": ("rock", "waste waste rock rock rock rock hills"),
    "desert": ("desert", "waste rock desert desert desert desert plains"),
    "jungle": ("jungle", "plains forest jungle jungle jungle jungle swamp"),
    "ice": ("ice", "rock ice ice ice ice ice forest"),
    "city": ("city", "waste ruins city city city city city city city forest"),
    "space": ("rock", "rock"),
}


def terrain_of(map: Map, known: Mapping[str, str] | None = None) -> Mapping[str, str]:
    """One of `TERRAINS` for every territory, or `UNKNOWN`.

    `known` is what play has changed or hides: a board's `terrain`.
    """
    return {**_mapped(map), **known} if known else _mapped(map)


@lru_cache(maxsize=1024)
def drawn_as(words: str) -> str:
    """The terrain that a map's word or a feature's name implies, if any: "Dark woods" is forest."""
    if words.startswith("tile "):  # from Tiled, with no word for it: at least tell them apart
        return _DRY[zlib.crc32(words.encode()) % len(_DRY)]
    found = (_MEANS.get(w) or _MEANS.get(w.removesuffix("s")) for w in _words(words))
    return next(filter(None, found), "")


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.lower())


def usual_terrain(look: Look) -> str:
    return _CLIMATES[look][0]


def natural_terrain(body: Body, centres: Sequence[Point], avoid: Collection[str] = ()) -> list[str]:
    """Clumps and ranges over these points, always the same for the same body."""
    random = Random(zlib.crc32(f"{body.id} {body.name}".encode()))
    places = np.array(centres) - np.mean(centres, axis=0)
    places /= np.hypot(*places.T).max() or 1
    radius = math.sqrt(len(centres) / math.pi)  # in territories
    grain = max(4, radius / 4)
    usual, words = _CLIMATES[body.look]
    climate = np.array(words.split(), dtype=object)
    terrain = climate[(ranks(noise(random, places, grain, radius)) * len(climate)).astype(int)]
    if body.look not in ("city", "space") and len(centres) > 5:
        # Ranges run where the noise crosses zero.
        ridges = ranks(np.abs(noise(random, places, 0.75 * grain, radius / 2)))
        terrain[ridges < 0.2] = "hills"
        terrain[ridges < 0.09] = "mountains"
    if body.look == "ocean" and body.kind != "flat":
        terrain[np.abs(places[:, 1]) + 0.06 * noise(random, places, 6, radius) > 0.8] = "ice"
    return [usual if each in avoid else each for each in terrain.tolist()]


def stated_terrain(map: Map, body: Body) -> dict[str, str]:
    """What the file says of a body's territories, or their features imply. "" is left to nature."""
    places = [map.territories[id] for id in map.on_body(body.id)]
    usual = usual_terrain(body.look)
    # Before maps had themes, a body whose terrain nobody had painted was given one word throughout.
    themed = getattr(map.table, "theme", None)
    unpainted = not themed and all(place.terrain == usual for place in places)

    @cache  # thousands of places are alike
    def stated(word: str, features: tuple[str, ...]) -> str:
        if word and not unpainted:
            # A word that means nothing here must not be drawn as a forest that it is not.
            return drawn_as(word) or usual
        return next((ground for id in features if (ground := drawn_as(id))), "")

    return {place.id: stated(place.terrain, place.features) for place in places}


@lru_cache(maxsize=4)
def _mapped(map: Map) -> Mapping[str, str]:
    terrain: dict[str, str] = {}
    for body in map.bodies.values():
        terrain |= (stated := stated_terrain(map, body))
        if not all(stated.values()):
            natural = natural_terrain(body, [map.territories[id].centre for id in stated])
            terrain |= {
                id: each for id, each in zip(stated, natural, strict=True) if not stated[id]
            }
    return terrain
