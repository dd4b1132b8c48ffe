"""Where the borders are not what the shapes suggest: a crossing of a gap, or a wall."""

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from forlorn.app.painting.map_parts.chart import Chart
from forlorn.app.painting.map_parts.pieces import Pieces
from forlorn.app.painting.map_parts.strokes import pen


def draw_crossings_and_walls(painter: QPainter, chart: Chart, area: QRectF, pieces: Pieces) -> None:
    map, size = chart.map, chart.size
    for a, b in map.crossings:
        if area.intersects(chart.path(a).boundingRect() | chart.path(b).boundingRect()):
            line = _crossing(chart, a, b)
            for stroke in (pen(pieces.casing, 3.4 * size), pen(pieces.ink, 1.6 * size, (1.5, 2.5))):
                painter.setPen(stroke)
                painter.drawLine(line)
            painter.setPen(pen(pieces.ink, 4.6 * size))
            painter.drawPoints([line.p1(), line.p2()])
    for a, b in map.walls:
        if area.intersects(chart.path(a).boundingRect()):
            beside = map.territories[b].shape.buffer(0.1 * size)
            edge = shapely.get_parts(map.territories[a].shape.boundary.intersection(beside))
            lines = [[QPointF(*xy) for xy in shapely.get_coordinates(part)] for part in edge]
            for colour, width in ((pieces.casing, 6), (pieces.ink, 3.4), (pieces.casing, 1)):
                painter.setPen(pen(colour, width * size))
                for points in lines:
                    painter.drawPolyline(QPolygonF(points))


def _crossing(chart: Chart, a: str, b: str) -> QLineF:
    """From just inside one shore to just inside the other."""
    shapes = [chart.map.territories[each].shape for each in (a, b)]
    shores = shapely.get_coordinates(shapely.shortest_line(*shapes))
    ends = []
    for shore, territory in zip(shores, (a, b), strict=True):
        inland = QLineF(QPointF(*shore), chart.centre(territory))
        ends.append(inland.pointAt(7 * chart.size / max(inland.length(), 14 * chart.size)))
    return QLineF(*ends)
