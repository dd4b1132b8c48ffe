"""A map to look at, not to play on."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.map_painter import SMOOTH, MapPainter
from forlorn.map.model import Map
from forlorn.rules.mechanics.display.board import Board


class MapPicture(QWidget):
    def __init__(self, corner: int = 0) -> None:
        super().__init__()
        self._corner = corner
        self._shown: tuple[Map, Board] | None = None
        self._pixmap = QPixmap()
        self._drawn_for: object = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_map(self, map: Map, board: Board) -> None:
        self._shown, self._drawn_for = (map, board), None
        self.setAccessibleName(f"Map: {map.name}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        wanted = self.size(), self.devicePixelRatio(), current_palette()
        if wanted != self._drawn_for:
            self._pixmap, self._drawn_for = self._draw(), wanted
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QBrush(self._pixmap))
            painter.drawRoundedRect(self.rect(), self._corner, self._corner)

    def _draw(self) -> QPixmap:
        palette = current_palette()
        pixmap = QPixmap(self.size() * self.devicePixelRatio())
        pixmap.setDevicePixelRatio(self.devicePixelRatio())
        pixmap.fill(QColor(palette.background))
        if self._shown:
            with QPainter(pixmap) as painter:
                drawing = MapPainter(*self._shown, palette, layers=frozenset())
                margin = drawing.scene.width() / 40
                drawing.scene.adjust(-margin, -margin, margin, margin)
                drawing.paint(painter, QRectF(self.rect()))
        return pixmap
