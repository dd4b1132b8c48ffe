"""The layers that a board is drawn in, and what a new board or choice changes in them."""

from functools import partial

from PySide6.QtCore import QRectF

from forlorn.app.desktop.map_view.canvas import Canvas, Glaze
from forlorn.app.desktop.map_view.easel import Layers
from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.map_parts.highlight import Highlight


class BoardLayers:
    def __init__(self) -> None:
        self._backdrop, self._holdings, self._pieces = Canvas(), Canvas(), Canvas()
        self._dusk, self._tracks = Glaze(), Glaze()
        self._drawn: tuple[MapPainter, Highlight] | None = None

    def of(self, art: MapPainter, highlight: Highlight) -> Layers:
        return (
            (self._backdrop, art.paint_backdrop),
            (self._dusk, partial(art.paint_dusk, highlight=highlight)),
            (self._holdings, art.paint_holdings),
            (self._tracks, partial(art.paint_tracks, highlight=highlight)),
            (self._pieces, art.paint_pieces),
        )

    def clear_changes(self, now: MapPainter, ours: Highlight, scale: float) -> list[QRectF] | None:
        """Gives the areas that look different, markers and all. None is everywhere.

        Call it only before a frame, as most of what changes under a curtain changes back.
        """
        drawn, self._drawn = self._drawn, (now, ours)
        if drawn is None:
            now.land.prepare()  # and no sooner, as a campaign often opens on a form
            return None
        if drawn == (now, ours):
            return []
        before, theirs = drawn
        unlike: dict[Canvas, list[QRectF] | None]
        unlike = {self._tracks: now.tracks_unlike(before, ours, theirs)}
        if before is not now:
            unlike[self._backdrop] = now.backdrop_unlike(before)
            unlike[self._holdings] = now.holdings_unlike(before)
            unlike[self._pieces] = now.pieces_unlike(before)
        for canvas, areas in unlike.items():
            canvas.clear_areas(areas)
        markers = now.markers_unlike(before, ours, theirs, scale)
        if markers is None or any(canvas.blank for canvas in unlike):
            return None
        return markers + [area for canvas in unlike for area in canvas.patches]
