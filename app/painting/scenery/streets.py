"""A district from above: blocks of pitched roofs between streets, with squares and gardens."""

import math
from collections import defaultdict
from itertools import pairwise, product
from random import Random
from typing import Final

import numpy as np
import shapely
import shapely.affinity
from PySide6.QtGui import QColor, QPainterPath, QTransform

from forlorn.app.painting.map_parts.paths import path_of
from forlorn.app.painting.map_parts.strokes import pen
from forlorn.app.painting.palette import faded
from forlorn.app.painting.scenery.stamps import Stamp, lit
from forlorn.app.painting.terse import part
from forlorn.map.geometry import polygons
from forlorn.map.model import Bounds

_BLOCK: Final = 19, 13.5
_STREET: Final = 2.4
_MOST_BLOCKS: Final = 14  # from the middle to the edge. A wider district has larger ones
_ROOFS: Final = (
    ("#D2A48B", "#DDBB9C", "#CB9881"),
    ("#B0B6BE", "#C3C6C8", "#CDB09B"),
    ("#D9C29E", "#D2A48B", "#C2BAAE"),
)
_GARDEN: Final = "#93B56E"


def district(shape: shapely.Geometry, random: Random, size: float, *, ink: bool) -> Stamp:
    """Each has its own grid, at its own angle. The streets run round it, and none runs through."""
    reach = float(np.hypot(*shapely.get_coordinates(shape).T).max())
    grain = max(1, reach / _BLOCK[1] / _MOST_BLOCKS)
    turn = random.uniform(0, 180)
    upright = shapely.affinity.rotate(shapely.buffer(shape, -1.9), -turn, (0, 0))
    ground = shapely.transform(upright, lambda points: points / grain)
    place = QTransform().rotate(turn).scale(grain, grain)

    def cut(boxes: list[Bounds]) -> QPainterPath:
        found = shapely.intersection(shapely.box(*np.reshape(boxes, (-1, 4)).T), ground)
        pieces = polygons(shapely.GeometryCollection(list(found[shapely.area(found) > 2])))
        return place.map(path_of(shapely.MultiPolygon(pieces)))

    blocks = _blocks(reach / grain, random)
    if ink:
        return Stamp([part(cut(blocks), None, pen("#B4B4B4", 0.42))], size)
    roofs, slopes = defaultdict[str, list[Bounds]](list), list[Bounds]()
    colours = random.choice(_ROOFS)
    gardens = [blocks.pop(random.randrange(len(blocks))) for _ in range(len(blocks) // 9)]
    for left, top, right, bottom in blocks:
        for front, back in pairwise((top, (top + bottom) / 2, bottom)):
            walls = [left + (right - left) * (n + random.uniform(-0.25, 0.25)) / 3 for n in (1, 2)]
            for a, b in pairwise((left, *walls, right)):
                roofs[random.choice(colours)].append((a, front, b, back))
                gabled = random.random() < 0.4
                slopes.append(
                    ((a + b) / 2, front, b, back) if gabled else (a, (front + back) / 2, b, back)
                )
    parts = [
        part(cut(blocks).translated(0.7, 0.8), faded("#2A2018", 0.26)),
        part(cut(gardens), QColor(_GARDEN), pen(lit(_GARDEN, -30), 0.4)),
        *(part(cut(each), QColor(roof), pen(lit(roof, -34), 0.28)) for roof, each in roofs.items()),
        part(cut(slopes), faded("#2A2018", 0.12)),
    ]
    return Stamp(parts, size)


def _blocks(reach: float, random: Random) -> list[Bounds]:
    wide, deep = _BLOCK
    rows = range(-math.ceil(reach / deep), math.ceil(reach / deep))
    shifts = {row: random.uniform(0, wide) for row in rows}
    columns = range(-math.ceil(reach / wide) - 1, math.ceil(reach / wide))
    corners = ((column * wide + shifts[row], row * deep) for row, column in product(rows, columns))
    return [(x, y, x + wide - 0.7 * _STREET, y + deep - _STREET) for x, y in corners]
