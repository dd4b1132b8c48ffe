"""Each side's total, in figures as large as there is room for."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.fonts import sans, serif
from forlorn.map.direction import isolated
from forlorn.rules.mechanics.companion.scoreboard import Scoreboard, Side

_CENTRE = Qt.AlignmentFlag.AlignCenter
_WIDEST = "00"  # that figures are sized for, so that they stay still as the score grows


def _fitted(text: str, box: QRectF) -> QFont:
    """Figures have no descenders, so they can be as tall as the box."""
    width = QFontMetricsF(serif(100)).horizontalAdvance(text)
    return serif(min(box.height() * 1.2, 94 * box.width() / width))


class BigScore(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._sides: Sequence[Side] = ()

    def show_scoreboard(self, board: Scoreboard) -> None:
        self._sides = board.sides
        self.setAccessibleName(", ".join(f"{s.banner.name}: {s.total}" for s in board.sides))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter, QRectF(self.rect()))

    def _paint(self, painter: QPainter, room: QRectF) -> None:
        width = room.width() / (len(self._sides) or 1)
        widest = max([_WIDEST, *(str(side.total) for side in self._sides)], key=len)
        line = min(room.height() * 0.2, width * 0.22)
        figures = min(room.height() - 1.2 * line, width)
        top = room.top() + (room.height() - 1.2 * line - figures) / 2
        painter.setPen(QColor(current_palette().text))
        for place, side in enumerate(self._sides):
            name = QRectF(room.left() + (place + 0.04) * width, top, width * 0.92, line)
            painter.setFont(sans(line * 0.72, QFont.Weight.DemiBold))
            words = f"{isolated(side.banner.name)}{f' · {side.role}' if side.role else ''}"
            cut = painter.fontMetrics().elidedText(
                words, Qt.TextElideMode.ElideRight, int(name.width())
            )
            painter.drawText(name, _CENTRE, cut)
            stripe = QRectF(name.left(), name.bottom(), name.width(), line * 0.16)
            painter.fillRect(stripe, QColor(side.banner.colour))
            total = QRectF(name.left(), stripe.bottom(), name.width(), figures)
            painter.setFont(_fitted(widest, total))
            painter.drawText(total, _CENTRE | Qt.TextFlag.TextDontClip, str(side.total))


class ScoreScreen(BigScore):
    """A window of its own, to fill this screen or be dragged to another."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__()
        self.setParent(parent, Qt.WindowType.Window)
        self.resize(960, 540)
        self._heading = ""

    def show_scoreboard(self, board: Scoreboard) -> None:
        self._heading = f"{board.stage} · {isolated(board.title)}"
        self.setWindowTitle(board.title)
        super().show_scoreboard(board)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _paint(self, painter: QPainter, room: QRectF) -> None:
        painter.fillRect(room, self.palette().window())
        head = QRectF(room.left(), room.top(), room.width(), room.height() * 0.16)
        painter.setPen(QColor(current_palette().accent))
        painter.setFont(serif(min(head.height() * 0.55, 1.8 * room.width() / len(self._heading))))
        painter.drawText(head, _CENTRE, self._heading)
        super()._paint(painter, room.adjusted(16, head.height(), -16, -16))
