"""The turns of the campaign, as beads on a string that can be scrubbed."""

import math
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QWidget

from forlorn.app.desktop.widgets.layout import column, row
from forlorn.app.desktop.widgets.text import button, tag, tooltip
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.palette import faded, mixed
from forlorn.rules.mechanics.turns.calendar import last_turn
from forlorn.rules.reports import turn_name
from forlorn.rules.tools.week.deadlines import due

if TYPE_CHECKING:
    from forlorn.app.desktop.session import Session

_NARROWEST = 24  # closer than this, only every few turns has a bead
_STRING = 14  # its height in the widget
_MARGIN = 16
_SET_UP = 0.5  # its length on the string, in turns


class Timeline(QWidget):
    """A position counts turns: 2.0 is the end of turn 2, and 2.5 is half-way through turn 3."""

    sought = Signal(float)
    stepped = Signal(int)  # by this many entries
    leapt = Signal(int)  # to the end of the next turn, or of the last
    play_wanted = Signal()
    week_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.beads = _Beads(self)
        self._has_map = True  # a time-lapse is of the map
        self._back = _control("Previous entry", "chevron-left")
        self._play = _control("Play as a time-lapse", "play")
        self._pause = _control("Pause", "pause")
        self._on = _control("Next entry", "chevron-right")
        self._back.clicked.connect(partial(self._step, -1))
        self._on.clicked.connect(partial(self._step, 1))
        for each in (self._back, self._on):
            each.setAutoRepeat(True)
        for each in (self._play, self._pause):
            each.clicked.connect(self.play_wanted)
        self.week = button("", "link", "calendar-clock", does=self.week_wanted)
        self.week.setAccessibleName("The week")
        self.week.setToolTip(tooltip("The deadline, and what is outstanding from whom"))
        controls = (self._back, self._play, self._pause, self._on)
        head = row(tag("Timeline", "caption"), *controls, None, self.week, gap=4)
        self.setLayout(column(head, self.beads, gap=0))
        self.setFocusProxy(self.beads)
        self.show_playing(False)

    def show_session(self, session: "Session") -> None:
        self.beads.show_session(session)
        self._has_map = bool(session.view.rules.map)
        self.show_playing(not self._pause.isHidden())
        self.week.setText(_deadline(due(session.present.view())))
        self.week.setEnabled(not session.looking_back)
        self._on.setEnabled(session.looking_back)
        self._back.setEnabled(session.stop != 0)

    def show_playing(self, playing: bool) -> None:
        self._play.setVisible(self._has_map and not playing)
        self._pause.setVisible(playing)

    def _step(self, entries: int) -> None:
        self.stepped.emit(entries)


def _deadline(day: date | None) -> str:
    if day is None:
        return "The week"
    return f"{'Overdue:' if day < date.today() else 'Due'} {day:%a} {day.day} {day:%b}"


def _control(name: str, icon: str) -> QPushButton:
    control = button("", "link", icon)
    control.setAccessibleName(name)
    control.setToolTip(tooltip(name))
    control.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the beads take the same commands as keys
    return control


class _Beads(QWidget):
    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self._timeline = timeline
        self._turn = self._limit = 0
        self._position = 0.0
        self._finished = self._looking_back = False
        self.setFixedHeight(50)
        self.setMinimumWidth(200)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._word = "turn"
        self.setAccessibleName("Timeline")
        self.setToolTip(tooltip("Click, or drag, to look back"))

    def show_session(self, session: "Session") -> None:
        now, before = session.present.view(), self._shown()
        self._turn, self._finished = now.turn, now.clock.finished
        self._word = now.rules.turn_word
        self._limit = 0 if self._finished else last_turn(now) or 0
        self._position, self._looking_back = session.position, session.looking_back
        shown = (
            f"Looking back at {turn_name(session.view.turn, self._word)}. "
            if self._looking_back
            else ""
        )
        self.setAccessibleDescription(f"{shown}Now: {turn_name(self._turn, self._word)}")
        if self._shown() != before:
            self.update()

    def point_of(self, position: float) -> QPointF:
        along = position + _SET_UP if position >= 0 else (position + 1) * _SET_UP
        return QPointF(_MARGIN + along * self._pitch(), _STRING)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = self._position_at(event)
        on_bead = abs(position - round(position)) * self._pitch() < 10
        self._timeline.sought.emit(max(0, round(position)) if on_bead else position)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._timeline.sought.emit(self._position_at(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        timeline, keys = self._timeline, Qt.Key
        match event.key():
            case keys.Key_Left | keys.Key_Right as key:
                timeline.stepped.emit(1 if key == keys.Key_Right else -1)
            case keys.Key_PageUp | keys.Key_PageDown as key:
                timeline.leapt.emit(1 if key == keys.Key_PageDown else -1)
            case keys.Key_Home:
                timeline.sought.emit(-1)
            case keys.Key_End:
                timeline.sought.emit(self._turn)
            case keys.Key_Space:
                timeline.play_wanted.emit()
            case _:
                event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, last = current_palette(), self._last()
        every = math.ceil(_NARROWEST / self._pitch())
        stretches = (
            (last, QColor(palette.line)),
            (self._turn, mixed(palette.panel, palette.accent, 0.4)),
            (self._position, QColor(palette.accent)),
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for end, colour in stretches:
                painter.setPen(QPen(colour, 2))
                painter.drawLine(self.point_of(-1), self.point_of(end))
            for turn in range(self._turn % every, last + 1, every):
                self._draw_bead(painter, turn)
                self._draw_name(painter, turn, every * self._pitch())
            if self._looking_back or not self._finished or self.hasFocus():
                self._draw_thumb(painter)

    def _shown(self) -> object:
        return self._turn, self._limit, self._position, self._finished, self._looking_back

    def _last(self) -> int:
        """The turns to come are shown only as far as there is room."""
        return max(self._turn, min(self._limit, self.width() // _NARROWEST - 2), 1)

    def _pitch(self) -> float:
        return (self.width() - 2 * _MARGIN - 8) / (self._last() + _SET_UP)

    def _position_at(self, event: QMouseEvent) -> float:
        along = (event.position().x() - _MARGIN) / self._pitch()
        return along - _SET_UP if along >= _SET_UP else along / _SET_UP - 1

    def _draw_bead(self, painter: QPainter, turn: int) -> None:
        palette, at = current_palette(), self.point_of(turn)
        if turn < self._turn or self._finished:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(mixed(palette.panel, palette.accent, 0.28))
            painter.drawEllipse(at, 9, 9)
            draw_icon(painter, "check-bold", QRectF(at.x() - 6, at.y() - 6, 12, 12), palette.accent)
        else:
            ring = (
                palette.accent if turn == self._turn else mixed(palette.line, palette.muted, 0.35)
            )
            painter.setPen(QPen(QColor(ring), 1.6))
            painter.setBrush(QColor(palette.panel))
            painter.drawEllipse(at, 7, 7)

    def _draw_name(self, painter: QPainter, turn: int, room: float) -> None:
        palette, shown = current_palette(), turn == max(0, math.ceil(self._position))
        painter.setFont(sans(13, QFont.Weight.Bold if shown else QFont.Weight.Normal))
        painter.setPen(QColor(palette.text if shown else palette.muted))
        under = QRectF(self.point_of(turn).x() - room / 2, 30, room, 20)
        words = turn_name(turn, self._word) if room > 50 else str(turn)
        painter.drawText(under, Qt.AlignmentFlag.AlignCenter, words)

    def _draw_thumb(self, painter: QPainter) -> None:
        palette = current_palette()
        halo = faded(palette.accent, 0.45 if self.hasFocus() else 0.2)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, radius in ((halo, 13), (palette.accent, 9), (palette.panel, 3)):
            painter.setBrush(QColor(colour))
            painter.drawEllipse(self.point_of(self._position), radius, radius)
