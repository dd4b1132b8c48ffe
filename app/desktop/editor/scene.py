"""Draws the map in hand: as it will look in play, with the edits that are newer on top."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QPainter
from shapely import GeometryCollection

from forlorn.app.desktop.editor.bench import Bench
from forlorn.app.desktop.editor.tools.base import draw_outline
from forlorn.app.desktop.map_view.bare_board import START, bare_board, feature_symbols
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.map_painter import Layer, MapPainter
from forlorn.app.painting.map_parts.chart import HEX_ROOM
from forlorn.app.painting.map_parts.colours import CHALK, SOOT
from forlorn.app.painting.map_parts.paths import grown, path_of, square
from forlorn.app.painting.map_parts.picture import draw_picture, picture_bounds
from forlorn.app.painting.map_parts.pieces import Pieces
from forlorn.app.painting.map_parts.strokes import pen, placed, write
from forlorn.app.painting.palette import DARK, faded
from forlorn.app.painting.scenery.covers import cover_of
from forlorn.map.building import body_of
from forlorn.map.editing.territories import shape
from forlorn.map.hexes import Grid
from forlorn.map.terrain import drawn_as, usual_terrain

_LAYERS = frozenset({Layer.IDS, Layer.YIELDS})
_GRID_FROM = 7  # pixels from a hex's centre to its corner
_IDS_FROM = 0.5  # pixels to the unit
_ROOM = 9  # hexes across, to begin a body in


class Scene:
    """Made afresh whenever the bench has rebuilt its map."""

    def __init__(self, bench: Bench) -> None:
        self._bench, self._symbols = bench, feature_symbols()
        self.palette = current_palette()
        self._pieces = Pieces(self.palette, "")
        map = bench.map
        self._drawn = map and MapPainter(map, bare_board(map), self.palette, layers=_LAYERS)

    @property
    def territory_size(self) -> float:
        return self._drawn.chart.size if self._drawn else self._bench.body.hex_size / 30

    def bounds(self) -> QRectF:
        """All that there is, with room to paint round it."""
        head, map = self._bench.draft.head, self._bench.map
        whole = QRectF(self._drawn.scene) if self._drawn else QRectF()
        if head.picture:
            whole |= picture_bounds(head.picture.picture)
        for body in head.bodies:
            if not (map and body.id in map.bodies):
                whole |= square(*body.origin, _ROOM * body.hex_grid.spacing)
        least = square(
            whole.center().x(), whole.center().y(), _ROOM * 2 * HEX_ROOM * self.territory_size
        )
        return grown(whole | least, 30 * self.territory_size)

    def draw_map(self, painter: QPainter, area: QRectF, scale: float) -> None:
        picture = self._bench.draft.head.picture
        if self._drawn:
            self._drawn.paint_sky(painter, area, scale)
        if picture:
            draw_picture(painter, picture.picture)
        if self._drawn:
            self._drawn.paint_land(painter, area, scale)
            self._drawn.paint_titles(painter, area)
            self._drawn.paint_play(painter, area, scale)

    def draw_grid(self, painter: QPainter, area: QRectF, scale: float) -> None:
        grid = self._bench.body.hex_grid
        if grid.size * scale < _GRID_FROM:
            return
        left, top = grid.cell_at(area.left(), area.top())
        right, bottom = grid.cell_at(area.right(), area.bottom())
        # The pattern repeats every two rows, so one strip serves for all.
        strip = [(x, y) for x in range(left - 1, right + 2) for y in (top - 1, top)]
        path = path_of(GeometryCollection(grid.shapes(strip)))
        pitch = grid.centre((0, 2))[1] - grid.origin[1]
        strokes = [pen(faded(self.palette.text, 0.07), 0)]
        if self._bench.draft.head.picture:  # which may be of any colour
            strokes = [pen(faded(SOOT, 0.25), 2.5 / scale), pen(faded(CHALK, 0.45), 0)]
        for stroke in strokes:
            for row in range((bottom - top) // 2 + 2):
                painter.strokePath(path.translated(0, row * pitch), stroke)

    def draw_fresh(self, painter: QPainter, area: QRectF, scale: float) -> None:
        """A quick likeness of each territory that has changed since the map was built."""
        draft, map = self._bench.draft, self._bench.map
        for id in draft.touched:
            if self._drawn and map and id in map.territories:
                painter.fillPath(self._drawn.chart.path(id), faded(self.palette.background, 0.85))
        for id in draft.touched & draft.plots.keys():
            body, table = draft.plots[id]
            grid = draft.body(body).hex_grid
            if table.hex and not grown(area, grid.size).contains(QPointF(*grid.centre(table.hex))):
                continue
            path = path_of(shape(draft, id))
            world = body_of(draft.body(body))
            terrain = drawn_as(table.terrain) or usual_terrain(world.look)
            colour = cover_of(world, map.theme if map else "fantasy", terrain).ground
            painter.setBrush(faded(colour, 0.6 if draft.head.picture else 1))
            painter.setPen(pen(faded(SOOT, 0.6), 1 / scale))
            painter.drawPath(path)
            icons = [self._symbols[kind].icon for kind in table.features if kind in self._symbols]
            icons += [START.icon] * table.start
            with placed(painter, path.boundingRect().center(), self.territory_size):
                if table.hex and scale * self.territory_size >= _IDS_FROM:
                    write(painter, id[:8], 0, 13.5, sans(9, QFont.Weight.DemiBold), SOOT)
                for index, icon in enumerate(icons):
                    x = (index - (len(icons) - 1) / 2) * 15
                    self._pieces.icon(painter, icon, x, -7, 15, SOOT)

    def draw_marks(self, painter: QPainter, area: QRectF, scale: float) -> None:
        bench, map = self._bench, self._bench.map
        if map and self._drawn and bench.marked:
            for id in set(bench.marked).intersection(self._drawn.chart.visible(area)):
                draw_outline(painter, map.territories[id].shape, 1 / scale, DARK.bad)
        if bench.selected:
            draw_outline(painter, shape(bench.draft, bench.selected), 1.4 / scale, DARK.accent)
        for body in bench.draft.head.bodies:
            if not ((map and body.id in map.bodies) or bench.draft.head.picture):
                _draw_site(painter, body.hex_grid, scale, self.palette.accent)


def _draw_site(painter: QPainter, grid: Grid, scale: float, colour: str) -> None:
    """Where a body with no hexes yet is waiting to be painted."""
    painter.strokePath(path_of(grid.shapes([(0, 0)])[0]), pen(colour, 1.5 / scale, (2, 3)))
