"""Behind the worlds: stars, orbits and the storm."""

import math
import random
from functools import cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPolygonF, QRadialGradient

from forlorn.app.painting.fonts import sans, serif
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.map_parts.chart import Chart
from forlorn.app.painting.map_parts.colours import STORM, sea_colour
from forlorn.app.painting.map_parts.lettering import enlargement
from forlorn.app.painting.map_parts.paths import bounds_of, grown, polygon_through, square
from forlorn.app.painting.map_parts.strokes import NO_BRUSH, faint_pen, pen, placed
from forlorn.app.painting.palette import Palette, faded, mixed


def draw_sky(painter: QPainter, chart: Chart, palette: Palette, area: QRectF, scale: float) -> None:
    middle = chart.scene.center()
    haze = QRadialGradient(middle, 750 * chart.unit)
    haze.setColorAt(0, mixed(palette.background, "#1B2C4A" if palette.dark else "#FFFFFF", 0.55))
    haze.setColorAt(1, QColor(palette.background))
    painter.fillRect(
        area, haze if chart.in_space or chart.pictured else QColor(sea_colour(palette))
    )
    # However far the map is zoomed, stars and orbits stay fine.
    fine = min(1, 1.6 / (scale * chart.unit))
    if chart.in_space:
        near = QRectF((area.topLeft() - middle) / chart.unit, area.size() / chart.unit)
        left, top, right, bottom = bounds_of(grown(near, 2))
        with placed(painter, middle, chart.unit):
            for stars, (width, opacity) in zip(_stars(), _MAGNITUDES, strict=True):
                painter.setPen(pen(faded(palette.text, opacity), width * fine))
                seen = ((stars > (left, top)) & (stars < (right, bottom))).all(axis=1)
                painter.drawPoints(polygon_through(stars[seen]))
        _draw_orbits(painter, chart, area, faded(palette.muted, 0.2), fine * chart.unit)
    if chart.map.storm and area.intersects(_storm_box(chart)):
        _draw_storm(painter, chart, palette)


def draw_storm_in_ink(painter: QPainter, chart: Chart, palette: Palette) -> None:
    label = chart.storm_label
    with placed(painter, QPointF(label.left(), label.center().y()), chart.unit):
        for line in range(1, 7):
            wisp = QPainterPath(QPointF(0, -62 - 7 * line))
            wisp.cubicTo(line, -45, 8 * line, -38, 6.5 * line, -4)
            wisp.cubicTo(5 * line, 30, line, 30, 0, 48 + 6 * line)
            painter.strokePath(wisp, pen(palette.line, 0.8))
        font = sans(14)
        font.setItalic(True)
        painter.setFont(font)
        painter.setPen(QColor(palette.muted))
        with placed(painter, QPointF(48, 4), enlargement(painter, 14)):
            painter.drawText(QPointF(), chart.map.storm)


_SQUEEZE = 0.62  # of the storm, from side to side
_MAGNITUDES = ((1.1, 0.22), (1.5, 0.34), (2.1, 0.55))  # width and opacity


@cache
def _stars() -> list[np.ndarray]:
    scatter = random.Random(7).random
    shares = (np.array([scatter() for _ in range(2 * count)]) for count in (900, 320, 70))
    return [(2 * each.reshape(-1, 2) - 1) * (1100, 800) for each in shares]


def _draw_orbits(
    painter: QPainter, chart: Chart, area: QRectF, colour: QColor, width: float
) -> None:
    planets = [world.extent.center() for world in chart.worlds if world.body.kind == "planet"]
    if not planets:
        return
    reach = math.hypot(area.width(), area.height()) / 2 + width
    painter.setBrush(NO_BRUSH)
    for world in chart.worlds:
        if world.body.kind in ("moon", "asteroids"):
            radius, planet = min(
                ((QLineF(each, world.extent.center()).length(), each) for each in planets),
                key=lambda orbit: orbit[0],
            )
            if abs(QLineF(planet, area.center()).length() - radius) > reach:
                continue
            painter.setPen(
                faint_pen(painter, colour, 0.8 * width, (1, 6) if world.disc is None else ())
            )
            painter.drawEllipse(planet, radius, radius)


def _storm_box(chart: Chart) -> QRectF:
    label, unit = chart.storm_label, chart.unit
    cloud = QRectF(
        label.left() - 300 * unit, label.center().y() - 400 * unit, 500 * unit, 800 * unit
    )
    return cloud | label.adjusted(0, 0, label.width(), 0)


def _draw_storm(painter: QPainter, chart: Chart, palette: Palette) -> None:
    label = chart.storm_label
    ink = mixed(STORM, palette.text, 0.55)
    with placed(painter, QPointF(label.left(), label.center().y()), chart.unit):
        with placed(painter, QPointF(-50, 0)):
            cloud = QRadialGradient(QPointF(), 400)
            for stop, opacity in ((0, 0.62), (0.3, 0.36), (0.65, 0.1), (1, 0)):
                cloud.setColorAt(stop, faded(STORM, opacity * (1 if palette.dark else 0.6)))
            with placed(painter, QPointF()):
                painter.scale(_SQUEEZE, 1)
                painter.fillRect(square(0, 0, 800), cloud)
            # SVG has no gradient pens, so the arms fade by being drawn over, shorter each time.
            painter.setPen(faint_pen(painter, faded(ink, 0.06), 0.85))
            for arm in _storm_arms():
                for length in (64, 56, 48, 38):
                    painter.drawPolyline(arm.first(length))
        draw_icon(painter, "weather-hurricane", square(16, 0, 18), ink)
        font = serif(12)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1.2)
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(QPointF(31, 4), chart.map.storm.upper())


@cache
def _storm_arms() -> list[QPolygonF]:
    def point(arm: int, step: int) -> QPointF:
        radius = 8 + step**1.5 * (0.62 + 0.12 * math.sin(arm * 2.4))
        angle = arm * math.tau / 13 + step * 0.085
        return QPointF(_SQUEEZE * radius * math.cos(angle), radius * math.sin(angle))

    return [QPolygonF([point(arm, step) for step in range(64)]) for arm in range(13)]
