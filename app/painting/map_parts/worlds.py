"""The bodies that the land lies on, their titles, and the borders between territories."""

import math
import random
from functools import lru_cache

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QRadialGradient, QTransform

from forlorn.app.painting.fonts import sans
from forlorn.app.painting.map_parts.chart import Chart, World, title_font
from forlorn.app.painting.map_parts.colours import CHALK, SOOT, SURFACES, Surface
from forlorn.app.painting.map_parts.lettering import enlargement
from forlorn.app.painting.map_parts.paths import grown, path_of, roughened
from forlorn.app.painting.map_parts.strokes import (
    NO_BRUSH,
    NO_PEN,
    draw_patchwork,
    faint_pen,
    fill_roughly,
    pen,
    placed,
    write,
)
from forlorn.app.painting.palette import COLOUR_PAPER, PAPER, Palette, faded, mixed

_LIMB = 0.86  # of a globe's radius: only further out does its air show


def draw_worlds(painter: QPainter, chart: Chart, area: QRectF, *, pale: bool = False) -> None:
    """`pale` is for paper, which a globe at full strength would soak."""
    for world in chart.worlds:
        if world.pictured or not grown(world.extent, world.extent.width() / 2).intersects(area):
            continue
        surface = SURFACES[world.body.look]
        if world.disc is not None and pale:
            painter.setPen(pen(mixed(surface.day, "white", 0.2), 1.1 * world.size))
            painter.setBrush(mixed(surface.day, "white", 0.68))
            painter.drawEllipse(world.disc)
        elif world.disc is not None:
            _draw_globe(painter, world, world.disc, surface, area)
        if world.body.kind == "asteroids":
            for rock, opacity in _rubble(world):
                painter.fillPath(rock, faded(surface.day, opacity))


def draw_worlds_in_ink(painter: QPainter, chart: Chart) -> None:
    painter.setBrush(NO_BRUSH)
    for world in chart.worlds:
        if world.disc is not None:
            painter.setPen(pen(PAPER.muted, 0.9 * chart.unit))
            painter.drawEllipse(world.disc)
            if world.body.look == "ocean":
                painter.strokePath(_waves(world), pen(PAPER.line, world.disc.width() / 730))


def draw_coasts_in_ink(painter: QPainter, chart: Chart, area: QRectF, scale: float) -> None:
    """For a map whose borders would run together into grey."""
    for world in chart.worlds:
        draw_patchwork(painter, world.ground, area, None, pen(PAPER.muted, 0.7 / scale))


def draw_borders(painter: QPainter, chart: Chart, area: QRectF, paper: bool) -> None:
    to_device = painter.worldTransform()
    width = max(0.55 * chart.size, 0.5 / math.hypot(to_device.m11(), to_device.m12()))
    lines = [pen(PAPER.line, width) if paper else faint_pen(painter, faded(SOOT, 0.24), width)]
    if chart.pictured:  # which may be of any colour
        lines = [pen(faded(CHALK, 0.3), 3 * width), pen(faded(SOOT, 0.6), width)]
    elif any(world.body.look == "space" for world in chart.worlds) and not paper:
        lines.append(pen(faded(CHALK, 0.14), width))
    painter.setBrush(NO_BRUSH)
    for line in lines:
        painter.setPen(line)
        for territory in chart.visible(area):
            painter.drawPath(chart.path(territory))


def draw_titles(painter: QPainter, chart: Chart, palette: Palette, area: QRectF) -> None:
    for world in chart.worlds:
        if world.title.intersects(grown(area, 10 * chart.unit)):
            font = title_font(world.body)
            line = 8 + font.pixelSize() / 2
            with placed(painter, QPointF(world.title.center().x(), world.title.top()), chart.unit):
                printed = palette in (PAPER, COLOUR_PAPER)
                if not printed or enlargement(painter, 12) == 1:
                    write(painter, world.epithet, 0, 2 * line + 1, sans(12), palette.muted)
                grow = enlargement(painter, font.pixelSize()) if printed else 1
                painter.scale(grow, grow)
                write(painter, world.name, 0, line, font, palette.text)


def _draw_globe(
    painter: QPainter, world: World, disc: QRectF, surface: Surface, area: QRectF
) -> None:
    radius, middle = disc.width() / 2, disc.center()
    air = radius * 0.045 + 6 * world.size
    if not area.intersects(grown(disc, air)):
        return
    corners = (area.topLeft(), area.topRight(), area.bottomLeft(), area.bottomRight())
    inland = all(QLineF(middle, corner).length() < _LIMB * radius for corner in corners)
    halo = QRadialGradient(middle, radius + air)
    halo.setColorAt(radius / (radius + air), faded(surface.air, 0.3))
    halo.setColorAt((radius + air * 0.4) / (radius + air), faded(surface.air, 0.09))
    halo.setColorAt(1, faded(surface.air, 0))
    if not inland:
        fill_roughly(painter, [_ring(middle, 0.9 * radius, radius + air)], QBrush(halo))

    daylight = QRadialGradient(middle - QPointF(0.45, 0.55) * radius, 1.65 * radius)
    daylight.setColorAt(0, QColor(surface.day))
    daylight.setColorAt(1, QColor(surface.night))
    painter.setPen(NO_PEN)
    painter.setBrush(daylight)
    painter.drawEllipse(disc)
    if world.body.look != "ocean":
        _draw_craters(painter, world, disc, area)
    if inland:
        return

    limb = QRadialGradient(middle, radius)
    limb.setColorAt(_LIMB, faded(surface.air, 0))
    limb.setColorAt(1, faded(surface.air, 0.2))
    fill_roughly(painter, [_ring(middle, _LIMB * radius, radius)], QBrush(limb))
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen(faded(surface.air, 0.55), 1.1 * world.size))
    painter.drawEllipse(disc)


def _ring(middle: QPointF, inner: float, outer: float) -> QPainterPath:
    """A gradient costs as much where it is clear or hidden."""
    ring = QPainterPath()
    for radius in (inner, outer):
        ring.addEllipse(middle, radius, radius)
    return ring


def _draw_craters(painter: QPainter, world: World, disc: QRectF, area: QRectF) -> None:
    scatter = random.Random(world.body.id).uniform
    radius = disc.width() / 2
    painter.setBrush(faded(SOOT, 0.13))
    painter.setPen(faint_pen(painter, faded(CHALK, 0.07), radius / 150))
    for _ in range(46):
        out, size = scatter(0.66, 0.95), scatter(0.015, 0.055) * radius
        turn = scatter(0, 360)
        where = disc.center() + QLineF.fromPolar(out * radius, -turn).p2()
        if not grown(area, 2 * size).contains(where):
            continue
        with placed(painter, disc.center(), turn=turn):
            # Foreshortened towards the limb, as on a ball.
            painter.drawEllipse(QPointF(out * radius, 0), size * math.sqrt(1 - out**2) * 1.3, size)


@lru_cache(maxsize=16)
def _rubble(world: World) -> list[tuple[QPainterPath, float]]:
    rocks = []
    scatter = random.Random(world.body.id).uniform
    middle, radius = world.extent.center(), world.extent.width() / 2
    for rock in range(14):
        angle = rock % 2 * math.pi + scatter(-0.6, 0.5)
        out = radius * scatter(1.05, 1.65)
        where = shapely.Point(
            middle.x() + out * math.cos(angle), middle.y() + out * math.sin(angle)
        )
        lump = roughened(where.buffer(scatter(1.4, 4.6) * world.size, 2), 0.5 * world.size)
        rocks.append((path_of(lump), scatter(0.55, 1)))
    return rocks


@lru_cache(maxsize=16)
def _waves(world: World) -> QPainterPath:
    assert world.disc
    disc, waves = world.disc, QPainterPath()
    step, middle = disc.width() / 17, disc.center()
    sea = shapely.Point(middle.x(), middle.y()).buffer(disc.width() / 2 - 0.6 * step)
    wave = QPainterPath(QPointF(-8, 1))
    wave.cubicTo(-2, -6, 2, 6, 8, -1)
    for row in range(18):
        for column in range(row % 2, 18, 2):
            spot = shapely.Point(disc.left() + column * step, disc.top() + row * step)
            if sea.contains(spot) and not shapely.dwithin(world.land, spot, 0.45 * step):
                waves.addPath(QTransform(step / 30, 0, 0, step / 30, spot.x, spot.y).map(wave))
    return waves
