"""Who holds what, and the lines that run across the land."""

from collections import defaultdict
from functools import cached_property

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from forlorn.app.painting.map_parts.chart import Chart
from forlorn.app.painting.map_parts.paths import Patchwork
from forlorn.app.painting.map_parts.pieces import NEUTRAL, Pieces
from forlorn.app.painting.map_parts.strokes import draw_patchwork, pen
from forlorn.app.painting.palette import PAPER, faded
from forlorn.rules.mechanics.display.board import Board

_OUTLINES_FROM = 0.3  # pixels to the unit


class Holdings:
    def __init__(self, chart: Chart, board: Board, pieces: Pieces) -> None:
        self._chart, self._board, self._pieces = chart, board, pieces
        held = defaultdict(list)
        for territory, player in board.owners.items():
            held[player].append(territory)
        self._mine = board.teams.get(pieces.viewer, pieces.viewer)
        self._held = {player: frozenset(territories) for player, territories in held.items()}

    def draw_shading(self, painter: QPainter, area: QRectF) -> None:
        """In ink only the viewer's holdings are shaded, and that goes under the borders."""
        if territories := self._held.get(self._mine):
            draw_patchwork(painter, self._chart.merged(territories, 0), area, PAPER.card)

    def draw(self, painter: QPainter, area: QRectF, scale: float) -> None:
        chart, pieces = self._chart, self._pieces
        near = chart.shows(scale, _OUTLINES_FROM)
        for player, outline in self._outlines:
            if not outline.may_meet(area):
                continue
            colour = self._board.banners.get(player, NEUTRAL).colour
            if pieces.paper:
                edge = pen(pieces.ink, (3.4 if player == self._mine else 1.3) * chart.size)
                draw_patchwork(painter, outline, area, None, edge)
            elif near:
                fill = faded(colour, 0.45 if self._board.teams else 0.3)
                draw_patchwork(painter, outline, area, fill, pen(colour, 2 * chart.size))
            else:
                draw_patchwork(painter, outline, area, faded(colour, 0.7))

    @cached_property
    def _outlines(self) -> list[tuple[str, Patchwork]]:
        """The viewer's come last, to lie on top."""
        chart, paper, outlines = self._chart, self._pieces.paper, []
        for player in sorted(self._held, key=lambda player: player == self._mine):
            parts = [self._held[player]]
            if self._board.teams:
                # Where sides contest regions, each is won by itself and keeps its own outline.
                parts = [frozenset({each}) for each in sorted(self._held[player])]
            outlines += [(player, chart.merged(p, 0 if paper else 1.1 * chart.size)) for p in parts]
        return outlines

    def draw_graph(self, painter: QPainter, area: QRectF, scale: float) -> None:
        chart = self._chart
        visible = chart.visible(area)
        borders = [
            QLineF(chart.centre(a), chart.centre(b)) for a, b in chart.map.graph.edges(visible)
        ]
        painter.setPen(pen(faded(self._pieces.ink, 0.42), max(1.2 * chart.size, 0.8 / scale)))
        painter.drawLines(borders)
        painter.setPen(pen(faded(self._pieces.ink, 0.6), 5 * chart.size))
        painter.drawPoints([chart.centre(territory) for territory in visible])

    def draw_supply_lines(self, painter: QPainter) -> None:
        chart, pieces = self._chart, self._pieces
        for player, way in self._board.supply_lines:
            # Off centre, to pass beside the ids and flags.
            aside = QPointF(-13, 0) * chart.size
            line = QPolygonF([chart.centre(territory) + aside for territory in way])
            colour = pieces.ink if pieces.paper else self._board.banners.get(player, NEUTRAL).colour
            painter.setPen(pen(faded(pieces.casing, 0.8), 4.6 * chart.size))
            painter.drawPolyline(line)
            painter.setPen(pen(colour, 2.2 * chart.size, (1.4, 2)))
            painter.drawPolyline(line)
