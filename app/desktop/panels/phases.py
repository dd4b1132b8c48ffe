"""The phases of a turn, as a row of chevrons."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.widgets.text import tooltip
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.icons import draw_icon
from forlorn.campaign.records import Clock
from forlorn.campaign.ruleset import Phase

_HEIGHT = 32
_POINT = 8  # how far a chevron's tip reaches into the next
_TICK = 17
_FEW_LETTERS = 6  # with its ellipsis, a shorter stump says less than the phase's number
_TIGHT, _LOOSE = 16, 48  # the padding around a title


class PhaseBar(QWidget):
    """Short of room, it gives up padding, then its ticks, then the ends of the other titles."""

    def __init__(self) -> None:
        super().__init__()
        self._titles: list[str] = []
        self._current = -1
        self._shown: tuple[Sequence[Phase], Clock] | None = None
        self.setFixedHeight(_HEIGHT)
        self.setAccessibleName("Phases")

    def show_phases(self, phases: Sequence[Phase], clock: Clock) -> None:
        if self._shown == (phases, clock):
            return
        self._shown = (phases, clock)
        self._titles = [phase.title for phase in phases]
        ids = [phase.id for phase in phases]
        self._current = ids.index(clock.phase) if clock.phase in ids else -1
        if clock.finished:
            self._current = len(ids)
        self.setToolTip(tooltip(" › ".join(self._titles)))
        self.setAccessibleDescription(dict(enumerate(self._titles)).get(self._current, ""))
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(44 * len(self._titles), _HEIGHT)

    def sizeHint(self) -> QSize:
        return QSize(round(sum(self._text_widths())) + _TIGHT * len(self._titles), _HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._titles:
            return
        widths, ticks = self._fit()
        left = (self.width() - _POINT - sum(widths)) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, width in enumerate(widths):
                box = QRectF(left, 0, width, _HEIGHT)
                self._draw_phase(painter, index, box, tick=ticks and index < self._current)
                left += width

    def _font(self, index: int) -> QFont:
        size = 14 if len(self._titles) * 90 < self.width() else 13
        return sans(size, QFont.Weight.Bold if index == self._current else QFont.Weight.Normal)

    def _text_widths(self) -> list[float]:
        return [
            QFontMetricsF(self._font(index)).horizontalAdvance(title) + 1
            for index, title in enumerate(self._titles)
        ]

    def _fit(self) -> tuple[list[float], bool]:
        """Each chevron's width, and whether there is room to tick those that are done."""
        texts, room = self._text_widths(), self.width() - _POINT
        ticked = [text + _TICK * (index < self._current) for index, text in enumerate(texts)]
        for widths, least in ((ticked, _TIGHT + 8), (texts, _TIGHT)):
            if (padding := min(_LOOSE, (room - sum(widths)) / len(widths))) >= least:
                return [width + padding for width in widths], widths is ticked
        whole = [text + _TIGHT for text in texts]
        kept = dict(enumerate(whole)).get(self._current, 0)
        share = (room - kept) / ((sum(whole) - kept) or 1)
        return [w if index == self._current else w * share for index, w in enumerate(whole)], False

    def _draw_phase(self, painter: QPainter, index: int, box: QRectF, *, tick: bool) -> None:
        palette, current = current_palette(), index == self._current
        left, right, middle = box.left(), box.right() - 3, _HEIGHT / 2
        corners = [(left, 0), (right, 0), (right + _POINT, middle), (right, _HEIGHT)]
        corners += [(left, _HEIGHT), (left + (_POINT if index else 0), middle)]
        painter.setPen(Qt.PenStyle.NoPen)
        resting = palette.card if palette.dark else palette.background
        painter.setBrush(QColor(palette.accent if current else resting))
        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))

        font, space = self._font(index), box.adjusted(_POINT + 2, 0, -3, 0)
        metrics = QFontMetricsF(font)
        title = metrics.elidedText(self._titles[index], Qt.TextElideMode.ElideRight, space.width())
        if title != self._titles[index] and len(title) < _FEW_LETTERS:
            title = str(index + 1)
        ink = (
            palette.on_accent
            if current
            else palette.muted
            if index < self._current
            else palette.text
        )
        if tick:
            start = space.center().x() - (metrics.horizontalAdvance(title) + _TICK) / 2
            draw_icon(painter, "check", QRectF(start, middle - 7, 14, 14), ink)
            space.setLeft(space.left() + _TICK)
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(space, Qt.AlignmentFlag.AlignCenter, title)
