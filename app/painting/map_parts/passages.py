"""Where the borders are not what the shapes suggest: a crossing of a gap, or a wall."""

from collections.abc import Sequence

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from forlorn.app.painting.map_parts.chart import Chart, charted
from forlorn.app.painting.map_parts.pieces import Pieces
from forlorn.app.painting.map_parts.strokes import pen
from forlorn.app.painting.palette import faded
from forlorn.rules.mechanics.display.board import Line

_STYLES = {
    "road": ("#F3DFAE", "#5A4126", (1.6, 1.4)),
    "river": ("#5FB4F0", "#1F4F78", ()),
    "ridge": ("#D9D2C6", "#4A4540", (0.1, 1.3)),
}


def draw_crossings_and_walls(painter: QPainter, chart: Chart, area: QRectF, pieces: Pieces) -> None:
    map, size = chart.map, chart.size
    for a, b in map.crossings:
        if area.intersects(chart.span(a, b)):
            line = _crossing(chart, a, b)
            for stroke in (
                pen(faded(pieces.casing, 0.45), 2.8 * size),
                pen(pieces.ink, 1.4 * size, (2, 2.6)),
            ):
                painter.setPen(stroke)
                painter.drawLine(line)
            for colour, width in ((pieces.casing, 5.4), (pieces.ink, 3.8)):
                painter.setPen(pen(colour, width * size))
                painter.drawPoints([line.p1(), line.p2()])
    for a, b in map.walls:
        if area.intersects(chart.path(a).boundingRect()):
            lines = _border(chart, a, b)
            for colour, width in ((pieces.casing, 6), (pieces.ink, 3.4), (pieces.casing, 1)):
                painter.setPen(pen(colour, width * size))
                for points in lines:
                    painter.drawPolyline(points)


def draw_lines(
    painter: QPainter, chart: Chart, lines: Sequence[Line], pieces: Pieces, area: QRectF
) -> None:
    """Roads go over the rest."""
    near = (each for each in lines if area.intersects(chart.span(*each.between)))
    for line in sorted(near, key=lambda each: each.style == "road"):
        if line.style == "road":
            along = [QPolygonF([chart.centre(each) for each in line.between])]
        else:
            along = _border(chart, *line.between)
        if not along:
            crossing = _crossing(chart, *line.between)
            along = [QPolygonF([crossing.p1(), crossing.p2()])]
        draw_line(painter, along, line.style, pieces, chart.size)


def draw_line(
    painter: QPainter, parts: Sequence[QPolygonF], style: str, pieces: Pieces, size: float = 1
) -> None:
    colour, edge, dashes = _STYLES[style]
    ink = pieces.ink if pieces.paper else colour
    for stroke in (
        pen(pieces.casing if pieces.paper else edge, 5 * size),
        pen(ink, 3.4 * size, dashes),
    ):
        painter.setPen(stroke)
        for part in parts:
            painter.drawPolyline(part)


@charted
def _border(chart: Chart, a: str, b: str) -> list[QPolygonF]:
    places = chart.map.territories
    shared = places[a].shape.boundary.intersection(places[b].shape.buffer(0.1 * chart.size))
    parts = (shapely.get_coordinates(part) for part in shapely.get_parts(shared))
    return [QPolygonF([QPointF(*xy) for xy in part]) for part in parts if len(part)]


@charted
def _crossing(chart: Chart, a: str, b: str) -> QLineF:
    """From just inside one shore to just inside the other."""
    shapes = [chart.map.territories[each].shape for each in (a, b)]
    shores = shapely.get_coordinates(shapely.shortest_line(*shapes))
    ends = []
    for shore, territory in zip(shores, (a, b), strict=True):
        inland = QLineF(QPointF(*shore), chart.centre(territory))
        ends.append(inland.pointAt(7 * chart.size / max(inland.length(), 14 * chart.size)))
    return QLineF(*ends)
