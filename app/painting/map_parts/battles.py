"""Battles on the map: a numbered marker, and an arrow from where the attack came."""

from collections import Counter

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.map_parts.chart import Chart, charted
from forlorn.app.painting.map_parts.lettering import enlargement
from forlorn.app.painting.map_parts.pieces import Pieces
from forlorn.app.painting.map_parts.strokes import draw_arrow, pen, placed
from forlorn.rules.mechanics.display.board import Clash


def draw_battlefields(
    painter: QPainter, chart: Chart, clashes: tuple[Clash, ...], pieces: Pieces, area: QRectF
) -> None:
    """Goes under the pieces: a broken line, which no player's border can be mistaken for."""
    for territory in dict.fromkeys(clash.territory for clash in clashes if not clash.played):
        path, width = chart.path(territory), 2.4 * chart.sizes[territory]
        if area.intersects(path.boundingRect()):
            painter.strokePath(path, pen(pieces.ink, width))
            painter.strokePath(path, pen(pieces.palette.battle, width, (1.6, 2.2)))


def attacks(clashes: tuple[Clash, ...]) -> set[tuple[str, str]]:
    """Where each came from, and where it fell."""
    return {(c.origin, c.territory) for c in clashes if c.origin not in ("", c.territory)}


def draw_attacks(
    painter: QPainter, chart: Chart, clashes: tuple[Clash, ...], pieces: Pieces, area: QRectF
) -> None:
    """These go under the pieces too, so that they hide no name and no counter."""
    for origin, territory in sorted(attacks(clashes)):
        if area.intersects(chart.span(origin, territory)):
            ends, size = _arrow(chart, origin, territory), 0.8 * chart.sizes[territory]
            draw_arrow(painter, ends, size, pieces.ink, pieces.casing)


def draw_battles(
    painter: QPainter, chart: Chart, clashes: tuple[Clash, ...], pieces: Pieces, scale: float
) -> None:
    earlier: Counter[str] = Counter()
    for clash in clashes:
        size = max(chart.sizes[clash.territory], chart.size)  # however small the territory
        if not chart.shows(scale, 0.8):
            size = 0.8 / scale  # a battle must be found from any height
        grow = enlargement(painter, 12 * 0.8 * size) if pieces.printed else 1
        corner = QPointF(14 + 14 * grow * earlier[clash.territory], -21.5)
        spot = chart.centre(clash.territory) + corner * max(
            chart.sizes[clash.territory], 0.8 * chart.size
        )
        earlier[clash.territory] += 1
        mine = pieces.viewer in clash.players
        with placed(painter, spot, 0.8 * size * grow):
            pieces.battle(
                painter, clash.number, solid=mine or not pieces.viewer, played=clash.played
            )


@charted
def _arrow(chart: Chart, origin: str, territory: str) -> list[QPointF]:
    """Its point is just over the border, where nothing that stands there can hide it."""
    size = chart.sizes[territory]
    line = QLineF(chart.centre(origin), chart.centre(territory))
    # Straight up or down it goes beside the ids, and otherwise beneath the names.
    line.translate(QPointF(-14, 0) * size if abs(line.dx()) < size else QPointF(0, 6 * size))
    way = shapely.LineString([(line.x1(), line.y1()), (line.x2(), line.y2())])
    to_border = way.difference(chart.map.territories[territory].shape).length
    tip = to_border + 4 * size
    tail = min(tip - 17 * size, 26 * size)
    return [line.pointAt(far / max(way.length, size)) for far in (tail, tip)]
