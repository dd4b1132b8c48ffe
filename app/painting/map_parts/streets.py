"""A city from above: blocks between ring roads and avenues, with lit windows, inside a wall."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Final

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from forlorn.app.painting.map_parts.chart import Chart, World
from forlorn.app.painting.map_parts.colours import CHALK, SOOT, SURFACES
from forlorn.app.painting.map_parts.paths import path_of
from forlorn.app.painting.map_parts.strokes import pen
from forlorn.app.painting.palette import faded, mixed
from forlorn.map.model import Point

_MOST_TERRITORIES: Final = 400  # on a larger map the blocks would be too many, and too small
_BLOCK: Final = 11.5
_AVENUES: Final = 12
_LAMPLIGHT: Final = "#F2C879"


def draw_streets(painter: QPainter, chart: Chart, area: QRectF) -> None:
    if not (in_view := [world for world in _cities(chart) if world.extent.intersects(area)]):
        return
    for path, colour in _scenery(chart):
        painter.fillPath(path, colour)
    for world in in_view:
        # The grid has to show over the roofs.
        kerb = pen(faded(SOOT, 0.4), 2.2 * world.size)
        for territory in chart.visible(area):
            if chart.map.territories[territory].body == world.body.id:
                painter.strokePath(chart.path(territory), kerb)
        if world.disc is None:
            wall, stone = _wall(world), mixed(SURFACES["city"].land, CHALK, 0.3)
            painter.strokePath(wall, pen(stone, 1.6 * world.size))
            towers = pen(stone, 4 * world.size, (0.9, 2.6))
            towers.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.strokePath(wall, towers)


def _cities(chart: Chart) -> Iterator[World]:
    if len(chart.sizes) <= _MOST_TERRITORIES:
        yield from (w for w in chart.worlds if w.body.look == "city" and not w.pictured)


def _wall(world: World) -> QPainterPath:
    return path_of(shapely.buffer(world.land, 3.5 * world.size, join_style="mitre"))


@lru_cache(maxsize=2)
def _scenery(chart: Chart) -> list[tuple[QPainterPath, QColor]]:
    layers = []
    for world in _cities(chart):
        if not (built_up := chart.terrains.get((world.body.id, "city"))):
            continue
        scatter = Random(world.body.id)
        blocks = np.asarray(shapely.polygons([*_blocks(world, scatter)]))
        blocks = blocks[shapely.intersects(blocks, built_up.shape)]
        plots = shapely.get_parts(shapely.intersection(blocks, built_up.shape))
        roofs = list(plots[shapely.area(plots) > 4 * world.size**2])
        lamps = shapely.point_on_surface(scatter.sample(roofs, len(roofs) // 9))
        windows = shapely.buffer(lamps, 0.55 * world.size, cap_style="square")
        layers.append((path_of(built_up.shape), faded(SOOT, 0.34)))
        for shade in range(3):
            layers.append(
                (path_of(shapely.MultiPolygon(roofs[shade::3])), faded(CHALK, 0.055 + 0.03 * shade))
            )
        layers.append((path_of(shapely.union_all(windows)), faded(_LAMPLIGHT, 0.6)))
    return layers


def _blocks(world: World, scatter: Random) -> Iterator[list[Point]]:
    (x, y), step = shapely.centroid(world.land).coords[0], _BLOCK * world.size
    reach = math.hypot(world.extent.width(), world.extent.height()) / 2

    def corner(radius: float, angle: float) -> Point:
        return x + radius * math.cos(angle), y + radius * math.sin(angle)

    # The middle is left open as a square, and every fourth ring road is a broad one.
    for ring in range(2, math.ceil(reach / step)):
        inner, outer = (ring + (0.36 if ring % 4 == 0 else 0.14)) * step, (ring + 1) * step
        for avenue in range(_AVENUES):
            angle = math.tau * avenue / _AVENUES + 0.17 * step / inner
            end = math.tau * (avenue + 1) / _AVENUES - 0.17 * step / inner
            while angle < end:
                onward = min(angle + scatter.uniform(0.5, 1.3) * step / inner, end)
                front = outer - scatter.choice((0, 0, 0.22)) * step
                sides = ((inner, angle), (front, angle), (front, onward), (inner, onward))
                yield [corner(*each) for each in sides]
                angle = onward + 0.13 * step / inner
