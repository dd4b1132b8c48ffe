"""The map, with each territory as bright as it was often the winner's."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from forlorn.app.desktop.map_view.bare_board import bare_board, feature_symbols
from forlorn.app.desktop.map_view.view import MapView
from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.map_parts.colours import SOOT
from forlorn.app.painting.map_parts.strokes import NO_PEN, pen
from forlorn.app.painting.palette import Palette, faded, mixed
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import Map
from forlorn.rules.mechanics.display.board import Board

# Ever lighter, so that it reads without colour, but never too light for white icons.
_RAMP = ("#171636", "#4A1D6B", "#8F2A68", "#CE4450", "#EE8A22")


def heat_colour(share: float) -> QColor:
    stop = min(int(share * (len(_RAMP) - 1)), len(_RAMP) - 2)
    return mixed(_RAMP[stop], _RAMP[stop + 1], share * (len(_RAMP) - 1) - stop)


def draw_ramp(painter: QPainter, rect: QRectF) -> None:
    ramp = QLinearGradient(rect.topLeft(), rect.topRight())
    for stop, colour in enumerate(_RAMP):
        ramp.setColorAt(stop / (len(_RAMP) - 1), QColor(colour))
    painter.setPen(NO_PEN)
    painter.setBrush(ramp)
    painter.drawRoundedRect(rect, 3, 3)


class HeatMap(MapView):
    def __init__(self) -> None:
        super().__init__()
        self._heat: Mapping[str, float] = {}
        self.setAccessibleName("Heat map")
        self.set_explainer(self._explain)

    def show_heat(
        self, map: Map, heat: Mapping[str, float], palette: Palette, rules: RuleSet | None = None
    ) -> None:
        self._heat, self._shown = heat, map
        self.set_map(map)
        self.set_board(bare_board(map, rules))
        self.set_palette(palette)  # which draws it afresh

    def new_painter(self, map: Map, board: Board, palette: Palette) -> MapPainter:
        return _HeatPainter(map, board, palette, self._heat)

    def _explain(self, territory: str) -> tuple[str, str] | None:
        if territory not in self._heat:
            return None
        symbols, there = feature_symbols(), self._shown.territories[territory].features
        heading = " · ".join([territory, *(symbols[id].label for id in there if id in symbols)])
        return heading, f"The winner held it at the end of {self._heat[territory]:.0%} of games."


class _HeatPainter(MapPainter):
    def __init__(self, map: Map, board: Board, palette: Palette, heat: Mapping[str, float]) -> None:
        super().__init__(map, board, palette)
        self._heat = heat
        self._low, self._high = min(heat.values(), default=0), max(heat.values(), default=0)

    def paint_holdings(self, painter: QPainter, area: QRectF, scale: float) -> None:
        chart, spread = self.chart, self._high - self._low or 1
        painter.setPen(pen(faded(SOOT, 0.6), chart.size) if chart.shows(scale, 0.3) else NO_PEN)
        for territory in chart.visible(area) if self._heat else ():
            painter.setBrush(heat_colour((self._heat[territory] - self._low) / spread))
            painter.drawPath(chart.path(territory))
        super().paint_holdings(painter, area, scale)
