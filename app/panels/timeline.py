"""The turns of the campaign, as beads on a string."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import QWidget

from forlorn.app.look.fonts import sans
from forlorn.app.look.icons import draw_icon
from forlorn.app.look.palette import faded, mixed
from forlorn.app.widgets.glyphs import Glyph
from forlorn.app.widgets.layout import column
from forlorn.app.widgets.text import tag
from forlorn.app.widgets.theme import current_palette
from forlorn.campaign.view import View
from forlorn.rules.core.turns import last_turn

_NARROWEST = 26  # a longer campaign shows only the turns around this one


class Timeline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._turn = self._last = 0
        self._finished = False
        beads = Glyph(200, 50, self._draw)
        beads.setMaximumWidth(2000)
        self.setLayout(column(tag("Timeline", "caption"), beads, gap=2))
        self.setAccessibleName("Timeline")

    def show_view(self, view: View) -> None:
        self._turn, self._finished = view.turn, view.clock.finished
        # With no agreed length, the string ends at the turn in play.
        self._last = max(last_turn(view) or 0, view.turn, 1)
        self.setAccessibleDescription(f"Turn {self._turn} of {self._last}")
        self.update()

    def _draw(self, painter: QPainter, box: QRectF) -> None:
        palette = current_palette()
        count = min(self._last, int(box.width() // _NARROWEST))
        first = max(1, min(self._turn - count // 2, self._last - count + 1))
        pitch = box.width() / count
        centres = {first + n: QPointF(pitch * (n + 0.5), 14) for n in range(count)}
        for turn, centre in list(centres.items())[1:]:
            painter.setPen(QPen(QColor(palette.accent if turn <= self._turn else palette.line), 2))
            painter.drawLine(centres[turn - 1], centre)
        for turn, centre in centres.items():
            current = turn == self._turn and not self._finished
            self._draw_bead(painter, centre, current=current, reached=turn <= self._turn)
            painter.setFont(sans(13, QFont.Weight.Bold if current else QFont.Weight.Normal))
            painter.setPen(QColor(palette.text if current else palette.muted))
            under = QRectF(centre.x() - pitch / 2, 30, pitch, 20)
            words = f"Turn {turn}" if pitch > 52 else str(turn)
            painter.drawText(under, Qt.AlignmentFlag.AlignCenter, words)

    def _draw_bead(self, painter: QPainter, at: QPointF, *, current: bool, reached: bool) -> None:
        palette = current_palette()
        painter.setPen(Qt.PenStyle.NoPen)
        if current:
            rings = ((faded(palette.accent, 0.2), 13), (palette.accent, 9), (palette.panel, 3))
            for colour, radius in rings:
                painter.setBrush(QColor(colour))
                painter.drawEllipse(at, radius, radius)
        elif reached:
            painter.setBrush(mixed(palette.panel, palette.accent, 0.28))
            painter.drawEllipse(at, 9, 9)
            draw_icon(painter, "check-bold", QRectF(at.x() - 6, at.y() - 6, 12, 12), palette.accent)
        else:
            painter.setPen(QPen(mixed(palette.line, palette.muted, 0.35), 1.6))
            painter.setBrush(QColor(palette.panel))
            painter.drawEllipse(at, 7, 7)
