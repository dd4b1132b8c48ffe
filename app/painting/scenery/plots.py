"""The ground of one territory, about its centre and at the scale of a hex 60 wide."""

import math
from functools import lru_cache
from itertools import compress
from random import Random
from typing import Final

import numpy as np
import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from forlorn.app.painting.map_parts.paths import path_of, roughened
from forlorn.app.painting.palette import faded
from forlorn.app.painting.scenery.covers import Cover
from forlorn.app.painting.scenery.stamps import Spot, Stamp, ink_stamp_of, lit, stamp_of
from forlorn.app.painting.terse import part
from forlorn.map.model import Point

_MOST_DRAWINGS: Final = 1500  # in one region
_CLUMPS_FROM: Final = 120  # drawings: a wide region has clearings
_SIZES: Final = (0.9, 1.12)
# How far each coat of colour reaches past the edge, and its opacity.
_COATS: Final = ((5, 0.2), (3.2, 0.22), (1.2, 0.24), (-1.2, 0.3), (-3.6, 0.4))


@lru_cache(maxsize=1024)
def wash(shape: shapely.Geometry, ground: str, size: float) -> Stamp:
    """Thin coats that bleed into the neighbours' ground, and a few lighter and darker patches."""
    colours = [faded(ground, opacity) for _, opacity in _COATS]
    colours += [faded(lit(ground, 100), 0.08), faded(lit(ground, -100), 0.03)]
    return Stamp([part(*each) for each in zip(_brushwork(shape), colours, strict=True)], size)


@lru_cache(maxsize=1024)
def _brushwork(shape: shapely.Geometry) -> list[QPainterPath]:
    coats = shapely.buffer(shape, np.array([reach for reach, _ in _COATS]), quad_segs=2)
    random, patches = Random(0), (QPainterPath(), QPainterPath())
    for x, y in _lattice(shape, 9, 13, 0):
        wide = random.uniform(6, 11)
        random.choice(patches).addEllipse(QPointF(x, y), wide, wide * random.uniform(0.35, 0.55))
    return [*(path_of(roughened(coat, 0.7, 17 * n)) for n, coat in enumerate(coats)), *patches]


def scattered(
    shape: shapely.Geometry, cover: Cover, seed: int, size: float, *, ink: bool
) -> list[Spot]:
    """In map units from the centre. Ink has fewer, to leave the page light."""
    random = Random(seed)
    points = _lattice(shape, cover.margin, cover.spacing * (1.4 if ink else 1), seed)
    if len(points) > _CLUMPS_FROM:
        points = [(x, y) for x, y in points if _clump(x, y) > random.uniform(-0.9, -0.2)]
    spots, names = [], cover.drawings.split(",")
    for x, y in points:
        name, scale = random.choice(names), size * random.choice(_SIZES)
        stamp = ink_stamp_of(name, scale) if ink else stamp_of(name, scale, cover)
        spots.append((x * size, y * size - stamp.middle, stamp))
    return spots


def _clump(x: float, y: float) -> float:
    return math.sin(x / 19 + 2 * math.sin(y / 31)) + math.sin(y / 16 + 2 * math.sin(x / 37))


@lru_cache(maxsize=512)
def _lattice(shape: shapely.Geometry, margin: float, spacing: float, seed: int) -> list[Point]:
    """Staggered rows, shaken only so much that no two points come close."""
    inside, (left, top, right, bottom) = _inset(shape, margin), shapely.bounds(shape).tolist()
    random = Random(seed).random
    spacing = max(spacing, math.sqrt((right - left) * (bottom - top) / _MOST_DRAWINGS))
    x, y = left - spacing * random(), top + margin + 0.4 * spacing * random()
    points = [
        (
            x + (column + (row % 2 + random()) / 2) * spacing,
            y + (0.8 * row + 0.34 * (random() - 0.5)) * spacing,
        )
        for row in range(math.ceil((bottom - y) / spacing / 0.8))
        for column in range(math.ceil((right - x) / spacing))
    ]
    within = shapely.contains_xy(inside, np.reshape(points, (-1, 2)))
    return list(compress(points, np.asarray(within)))


@lru_cache(maxsize=64)
def _inset(shape: shapely.Geometry, margin: float) -> shapely.Geometry:
    inside = shapely.buffer(shape, -margin)
    shapely.prepare(inside)
    return inside
