"""Who holds what, and the lines that run across the land."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF

from forlorn.app.painting.map_parts.chart import INK_FROM, Chart
from forlorn.app.painting.map_parts.colours import SOOT
from forlorn.app.painting.map_parts.paths import Patchwork
from forlorn.app.painting.map_parts.pieces import NEUTRAL, Pieces
from forlorn.app.painting.map_parts.strokes import draw_patchwork, fill_roughly, pen
from forlorn.app.painting.palette import PAPER, faded
from forlorn.app.painting.patterns import border_dashes, draw_hatching
from forlorn.rules.mechanics.display.board import Banner, Board

_OUTLINES_FROM, _BANDS_FROM = 0.3, 0.6  # pixels to the unit
_TINT, _TINT_FROM_AFAR = 0.1, 0.22
_BOLD_UNDER = 1.0  # pixels to the unit: from here out, who holds what matters more than the ground
_SPECK = 40  # territories: on a vast map, so few are lost without an outline
# How far in from the edge of a holding.
_INSET, _BAND, _HATCHED = 1.55, 3.8, 7.5


def draw_border(
    painter: QPainter, paths: Sequence[QPainterPath], banner: Banner, pieces: Pieces, size: float
) -> None:
    """Cased, as an owner's colour may be as pale or as dark as the ground."""
    strokes = [pen(faded(SOOT, 0.8), 3.7 * size), pen(banner.colour, 2.4 * size)]
    if pieces.paper:
        strokes = [
            pen(pieces.casing, 2.4 * size),
            pen(pieces.ink, 1.3 * size, border_dashes(banner)),
        ]
    for stroke in strokes:
        for path in paths:
            painter.strokePath(path, stroke)


@lru_cache(maxsize=64)  # every page of a pack shows the same ones
def _between(outer: Patchwork, inner: Patchwork) -> Patchwork:
    return Patchwork(shapely.difference(outer.shape, inner.shape))


class Holdings:
    def __init__(self, chart: Chart, board: Board, pieces: Pieces) -> None:
        self._chart, self._board, self._pieces = chart, board, pieces
        self._mine = {pieces.viewer, board.teams.get(pieces.viewer)}

    def draw(self, painter: QPainter, area: QRectF, scale: float) -> None:
        """A border and a light tint, through which the ground shows."""
        chart = self._chart
        near = chart.shows(scale, _OUTLINES_FROM)
        far = not self._pieces.printed and scale * chart.size < _BOLD_UNDER
        # A club's picture may be of any colour, and must keep it, so there the border does it all.
        bold = far or bool(chart.pictured)
        tint = _TINT_FROM_AFAR if far and not chart.pictured else _TINT
        size = chart.size * (1.4 if bold else 1)
        for player, territories in self._parts:
            outline = chart.merged(territories, _INSET * size)
            if not outline.may_meet(area):
                continue
            banner = self._board.banners.get(player, NEUTRAL)
            if self._pieces.paper:
                self._draw_in_ink(painter, area, banner, territories, scale)
            elif near:
                paths = list(outline.within(area))
                fill_roughly(painter, paths, faded(banner.colour, tint))
                if chart.shows(scale, _BANDS_FROM) and not bold:
                    within = chart.merged(territories, _BAND * chart.size)
                    band = pen(faded(banner.colour, 0.3), 2 * (_BAND - _INSET) * chart.size)
                    draw_patchwork(painter, within, area, None, band)
                draw_border(painter, paths, banner, self._pieces, size)
            else:
                edge = pen(SOOT, 1 / scale) if len(territories) <= _SPECK else None
                draw_patchwork(painter, outline, area, banner.colour, edge)

    def _draw_in_ink(
        self,
        painter: QPainter,
        area: QRectF,
        banner: Banner,
        territories: frozenset[str],
        scale: float,
    ) -> None:
        """Each owner has a hatching and a border of their own. The viewer's ground is shaded."""
        size, outline = self._chart.size, self._chart.merged(territories, _INSET * self._chart.size)
        if banner.id in self._mine or not self._chart.shows(scale, _OUTLINES_FROM):
            draw_patchwork(painter, outline, area, faded(PAPER.text, 0.12))
        if scale * size >= INK_FROM:
            within = self._chart.merged(territories, _HATCHED * size)
            for band in _between(outline, within).within(area):
                draw_hatching(painter, banner, band, 0.7 * size, PAPER.text)
        weight = 1.5 if banner.id in self._mine else 1
        draw_border(painter, list(outline.within(area)), banner, self._pieces, weight * size)

    @cached_property
    def _parts(self) -> list[tuple[str, frozenset[str]]]:
        """What has one outline. The viewer's come last, to lie on top."""
        held = defaultdict(list)
        for territory, player in self._board.owners.items():
            held[player].append(territory)
        players = sorted(held, key=lambda player: player in self._mine)
        if self._board.teams:  # where sides contest regions, each is won by itself
            return [(p, frozenset({each})) for p in players for each in sorted(held[p])]
        return [(player, frozenset(held[player])) for player in players]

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
