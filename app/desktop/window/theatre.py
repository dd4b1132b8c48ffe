"""The reveal: the club watches what has happened, a beat at a time, on the public map."""

import math

from msgspec.structs import replace
from PySide6.QtCore import QEasingCurve, QLineF, QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from forlorn.app.desktop.map_view.controls import Plate
from forlorn.app.desktop.map_view.view import MapView
from forlorn.app.desktop.panels.summary import table_sketch
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import column, frame, row, rule
from forlorn.app.desktop.widgets.marks import Hex
from forlorn.app.desktop.widgets.sketch import Sketch, Words, across, down
from forlorn.app.desktop.widgets.text import button
from forlorn.app.desktop.widgets.theme import current_palette, ground
from forlorn.app.painting.map_painter import SMOOTH
from forlorn.app.painting.map_parts.colours import GLOW, SOOT
from forlorn.app.painting.map_parts.strokes import draw_arrow, pen, placed
from forlorn.app.painting.palette import faded, ink_on
from forlorn.map.model import Map
from forlorn.rules.reports.reveal import Beat, Reveal, table_since

BEAT_MS = 1700
_UNHURRIED = 14  # beats: with more than these, each is shorter, down to half
_STARTS, _LANDS = 0.2, 0.6  # shares of a beat. Before it starts, the camera is on its way
_HEADINGS = {
    "result": "The result",
    "move": "On the march",
    "clash": "Battle is joined",
    "flag": "The map changes",
    "score": "The scores",
}


class _Arena(MapView):
    """The map, with the beat in hand drawn over it."""

    beat: Beat | None = None
    progress = 0.0

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        beat, art = self.beat, self._painter
        if not (beat and beat.places and art and self.progress > _STARTS):
            return
        chart, banner = art.chart, beat.board.banners.get(next(iter(beat.players), ""))
        colour = art.palette.battle if beat.kind == "clash" else banner.colour if banner else GLOW
        line = QLineF(chart.centre(beat.places[0]), chart.centre(beat.places[-1]))
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setWorldTransform(self._camera.transform)
            if beat.kind == "move":
                ease = QEasingCurve(QEasingCurve.Type.InOutQuad)
                gone = ease.valueForProgress(min(1, (self.progress - _STARTS) / (_LANDS - _STARTS)))
                clear = min(0.3, 15 * chart.size / line.length())
                ends = [line.pointAt(clear), line.pointAt(clear + gone * (1 - 2 * clear))]
                if gone > 0.1:
                    draw_arrow(painter, ends, 1.4 * chart.size, GLOW, SOOT)
                return
            wave = (self.progress - _STARTS) / (1 - _STARTS) * 2 % 1
            flash = faded(colour, 0.7 * math.sin(wave * math.pi))
            painter.fillPath(chart.path(beat.places[0]), flash)
            with placed(painter, line.p1(), chart.size):
                painter.setPen(pen(faded(colour, 1 - wave), 4))
                painter.drawEllipse(QPointF(), 24 + 50 * wave, 24 + 50 * wave)
                if beat.kind != "flag":
                    painter.setPen(pen(SOOT, 2))
                    painter.setBrush(QColor(colour))
                    painter.drawEllipse(QPointF(), 19, 19)
                    icon = "sword-cross" if beat.kind == "clash" else "trophy"
                    art.pieces.icon(painter, icon, 0, 0, 24, ink_on(colour))


class Theatre(QFrame):
    """Any click or key ends it, and so does its last beat."""

    ended = Signal()

    def __init__(self, map: Map) -> None:
        super().__init__()
        ground(self, "backdrop")
        self.setAccessibleName("The reveal")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.clock = QVariantAnimation(self)  # in beats
        self.clock.valueChanged.connect(self._show)
        self.clock.finished.connect(self.ended)
        self._reveal: Reveal | None = None
        self.map, self.caption, self._race = _Arena(), Drawing(), Drawing()
        self._race.setAlignment(Qt.AlignmentFlag.AlignTop)  # a large club loses its last places
        self.map.set_map(map)
        self.map.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.map.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for plate in self.map.findChildren(Plate):  # the legend and the zoom buttons
            plate.setMaximumHeight(0)
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self._bar.setFixedHeight(4)
        skip = button("Skip", icon="skip-next")
        skip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        skip.clicked.connect(self.skip)
        words = row(self.caption, skip, gap=16, margins=(24, 0, 24, 0))
        words.setStretchFactor(self.caption, 1)
        foot = frame(words, "panel")
        foot.setFixedHeight(104)
        side = frame(column(self._race, None, margins=(20, 22, 22, 0)), "panel")
        side.setFixedWidth(310)
        top = row(self.map, rule(upright=True), side, gap=0)
        self.setLayout(column(top, self._bar, foot, gap=0))

    def play(self, reveal: Reveal) -> None:
        self._reveal, beats = None, len(reveal.beats)
        self.map.set_palette(current_palette())
        self.clock.stop()
        self.clock.setStartValue(0.0)
        self.clock.setEndValue(float(beats))
        self.clock.setDuration(round(BEAT_MS * max(beats / 2, min(beats, _UNHURRIED))))
        self._reveal, self.map.beat = reveal, None
        self._show(0)
        self.clock.start()
        self.setFocus()

    def skip(self) -> None:
        self.clock.stop()
        self.ended.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.clock.stop()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.skip()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of the click that began it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.skip()

    def _show(self, time: float) -> None:
        if (reveal := self._reveal) is None:
            return
        place = min(int(time), len(reveal.beats) - 1)
        beat, progress = reveal.beats[place], time - place
        if beat is not self.map.beat:
            self.map.zoom_to(beat.places)
            banner = beat.board.banners.get(next(iter(beat.players), ""))
            words = down(
                Words(_HEADINGS[beat.kind], "caption", "accent"),
                Words(beat.caption, "title" if len(beat.caption) < 80 else "strong"),
                gap=0,
            )
            icon = {"clash": "sword-cross", "score": "podium"}.get(beat.kind, "")
            crest = Hex(icon, None if icon else banner, size=64)
            self.caption.show_sketch(across(crest, words, gap=16))
        earlier = reveal.beats[place - 1].board if place else reveal.before.board
        board = beat.board if progress >= _LANDS else earlier
        self.map.set_board(replace(board, banners=beat.board.banners))
        self.map.beat, self.map.progress = beat, progress
        self.map.update()
        counted = min(1, progress / _LANDS) if beat.kind == "score" else 0
        self._race.show_sketch(_counting(reveal, counted))
        self._bar.setValue(round(1000 * time / len(reveal.beats)))


def _counting(reveal: Reveal, counted: float) -> Sketch:
    """The table with a share of each gain added. It changes order once they are all in."""
    before, after = reveal.before.standings, reveal.after.standings
    table = list(table_since(before, after))
    if counted < 1:
        gains = {place.banner.id: round(place.gained * counted) for place in table}
        table = [
            replace(place, score=place.score + gain, gained=gain)
            for place in table_since(before, before)
            for gain in [gains.get(place.banner.id, 0)]
        ]
    return table_sketch(table, after.columns[0].title if after.columns else "")
