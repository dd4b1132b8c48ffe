"""The race for first place, as a line for each player. For the screen and for paper."""

from collections.abc import Iterator, Sequence
from itertools import count

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.palette import PAPER, Palette, legible
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.display.sheets import Progress

_LINE = 17  # of text
_MARK = 14
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# On paper every line is black.
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)


def draw_progress(painter: QPainter, rect: QRectF, progress: Progress, palette: Palette) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _Chart(painter, rect, progress, palette).draw()
    painter.restore()


def round_step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20… that covers the span in so many steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * max(most, 1) >= span)


def spread(wanted: Sequence[float], gap: float, last: float) -> list[float]:
    """Rising places, pushed apart to `gap` and none beyond `last`."""
    places: list[float] = []
    for place in wanted:
        places.append(max(place, places[-1] + gap) if places else place)
    return [min(place, last - gap * (len(places) - 1 - n)) for n, place in enumerate(places)]


class _Chart:
    def __init__(self, painter: QPainter, rect: QRectF, progress: Progress, palette: Palette):
        self.painter, self.rect, self.palette, self.lines = painter, rect, palette, progress.lines
        self.word = progress.turn_word
        self.metrics = QFontMetricsF(sans(13, QFont.Weight.DemiBold))
        names = max(self.metrics.horizontalAdvance(banner.name) for banner, _ in self.lines)
        self.plot = rect.adjusted(36, _LINE / 2, -min(names + 62, rect.width() / 3), -_LINE - 7)
        self.turns = max(len(self.lines[0][1]) - 1, 1)
        scores = [0, *(score for _, line in self.lines for score in line)]
        self.step = round_step(max(scores) - min(scores), int(self.plot.height() // 36))
        self.low = min(scores) // self.step * self.step
        self.high = max(-(-max(scores) // self.step) * self.step, self.low + self.step)

    def draw(self) -> None:
        self._axes()
        for rank, (banner, scores) in reversed(list(enumerate(self.lines))):
            self._line(rank, banner, scores)
        self._names()

    def _at(self, turn: int, score: int) -> QPointF:
        plot, share = self.plot, (score - self.low) / (self.high - self.low)
        return QPointF(
            plot.left() + plot.width() * turn / self.turns, plot.bottom() - plot.height() * share
        )

    def _colour(self, banner: Banner) -> QColor:
        return QColor(PAPER.text) if self.palette is PAPER else legible(banner.colour, self.palette)

    def _marked_turns(self, room: float) -> range:
        return range(0, self.turns + 1, round_step(self.turns, int(self.plot.width() // room)))

    def _axes(self) -> None:
        painter, plot = self.painter, self.plot
        painter.setFont(sans(12))
        for score in range(self.low, self.high + 1, self.step):
            y = self._at(0, score).y()
            painter.setPen(QPen(QColor(self.palette.line), 0.8))
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            painter.setPen(QColor(self.palette.muted))
            painter.drawText(QRectF(self.rect.left(), y - 9, 27, 18), _RIGHT, str(score))
        for turn in self._marked_turns(56):
            under = QRectF(self._at(turn, 0).x() - 30, plot.bottom() + 7, 60, _LINE)
            words = turn_name(turn, self.word)
            painter.drawText(under, Qt.AlignmentFlag.AlignCenter, words)

    def _line(self, rank: int, banner: Banner, scores: Sequence[int]) -> None:
        points, colour = [self._at(*each) for each in enumerate(scores)], self._colour(banner)
        dashes = _DASHES[rank % len(_DASHES)] if self.palette is PAPER else _DASHES[0]
        weight = (1.1 if self.palette is PAPER else 1.7) * (1.7 if rank == 0 else 1)
        self.painter.setPen(QPen(colour, weight, dashes))
        self.painter.drawPolyline(points)
        for turn in {*self._marked_turns(24)[1:], len(points) - 1} & set(range(len(points))):
            self._emblem(banner, points[turn])

    def _names(self) -> None:
        room = int(self.plot.height() // _LINE)
        named = sorted(self.lines, key=lambda line: -line[1][-1])[:room]
        wanted = [self._at(0, scores[-1]).y() for _, scores in named]
        left, painter = self.plot.right() + 30, self.painter
        painter.setFont(sans(13, QFont.Weight.DemiBold))
        places = spread(wanted, _LINE, self.plot.bottom())
        for (banner, scores), y in zip(named, places, strict=True):
            box = QRectF(left, y - _LINE / 2, self.rect.right() - left, _LINE)
            name = self.metrics.elidedText(
                banner.name, Qt.TextElideMode.ElideRight, box.width() - 28
            )
            self._emblem(banner, QPointF(left - 11, y))
            painter.setPen(QColor(self.palette.text))
            painter.drawText(box, _LEFT, name)
            painter.drawText(box, _RIGHT, str(scores[-1]))

    def _emblem(self, banner: Banner, centre: QPointF) -> None:
        box = QRectF(0, 0, _MARK, _MARK)
        box.moveCenter(centre)
        draw_crest(self.painter, banner, box, ink=self.palette is PAPER)
