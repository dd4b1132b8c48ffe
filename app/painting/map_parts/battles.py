"""Battles on the map: a numbered marker, and an arrow from where the attack came."""

import math
from collections import Counter

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.map_parts.chart import Chart
from forlorn.app.painting.map_parts.paths import grown, square
from forlorn.app.painting.map_parts.pieces import Pieces
from forlorn.app.painting.map_parts.strokes import draw_arrow, pen, placed
from forlorn.rules.mechanics.display.board import Clash

_FEW = 8  # territories: among no more than these, a battle is found without a callout
# Places round a battle, the nearest first, starting from its upper right.
_TURNS = [(turn - 3) * math.tau / 24 for turn in range(24)]
_SPIRAL = np.array([(r * math.cos(a), r * math.sin(a)) for r in range(30, 150, 10) for a in _TURNS])


def draw_battlefields(
    painter: QPainter, chart: Chart, clashes: tuple[Clash, ...], pieces: Pieces, area: QRectF
) -> None:
    """Goes under the pieces: a broken line, which no player's border can be mistaken for."""
    for territory in dict.fromkeys(clash.territory for clash in clashes if not clash.played):
        path, width = chart.path(territory), 2.4 * chart.sizes[territory]
        if area.intersects(path.boundingRect()):
            painter.strokePath(path, pen(pieces.ink, width))
            painter.strokePath(path, pen(pieces.palette.battle, width, (1.6, 2.2)))


def draw_battles(
    painter: QPainter, chart: Chart, clashes: tuple[Clash, ...], pieces: Pieces, scale: float
) -> None:
    for clash in clashes:
        if clash.origin and clash.origin != clash.territory:
            _draw_attack(painter, chart, clash, pieces)

    earlier: Counter[str] = Counter()
    callouts: list[QRectF] = []
    for clash in clashes:
        size = max(chart.sizes[clash.territory], chart.size)  # however small the territory
        if not chart.shows(scale, 0.8):
            size = 0.8 / scale  # a battle must be found from any height
        corner = QPointF(14 + 14 * earlier[clash.territory], -21.5)
        spot = chart.centre(clash.territory) + corner * max(
            chart.sizes[clash.territory], 0.8 * chart.size
        )
        earlier[clash.territory] += 1
        mine = pieces.viewer in clash.players
        cramped = mine and pieces.paper and len(chart.sizes) > _FEW
        callout = _clear_spot(chart, spot, size, callouts) if cramped else None
        if callout is not None:
            callouts.append(callout)
            for colour, width in ((pieces.casing, 2.2), (pieces.ink, 1)):
                painter.setPen(pen(colour, width * size))
                painter.drawLine(spot, callout.center())
            with placed(painter, callout.center(), 1.45 * size):
                pieces.battle(painter, clash.number, played=clash.played)
        with placed(painter, spot, 0.8 * size):
            pieces.battle(
                painter, clash.number, solid=mine or not pieces.viewer, played=clash.played
            )


def _draw_attack(painter: QPainter, chart: Chart, clash: Clash, pieces: Pieces) -> None:
    size = chart.sizes[clash.territory]
    line = QLineF(chart.centre(clash.origin), chart.centre(clash.territory))
    clear = min(0.37, 22 * size / max(line.length(), size))
    ends = [line.pointAt(clear), line.pointAt(1 - clear)]
    if abs(line.dx()) < size:
        # Straight up or down would cover an id and a flag.
        ends = [end - QPointF(18 * size, 0) for end in ends]
    else:  # its point goes between the counters and the name
        drop = line.y2() + 4 * size - ends[1].y()
        ends = [end + QPointF(0, max(-14 * size, min(drop, 14 * size))) for end in ends]
    draw_arrow(painter, ends, 0.9 * size, pieces.ink, pieces.casing)


def _clear_spot(chart: Chart, near: QPointF, size: float, taken: list[QRectF]) -> QRectF | None:
    """The nearest place for a callout that covers no land, title or other callout."""
    busy = [*taken, chart.storm_label, *(world.title for world in chart.worlds)]
    places = _SPIRAL * size + (near.x(), near.y())
    points = shapely.points(places)
    ashore = [shapely.dwithin(world.land, points, 16 * size) for world in chart.worlds]
    for x, y in places[~np.any(ashore, axis=0)].tolist():
        spot = square(x, y, 26 * size)
        if chart.scene.contains(spot) and not any(map(grown(spot, 2 * size).intersects, busy)):
            return spot
    return None
