"""What stands in each territory, and how it shares the room."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from forlorn.app.painting.fonts import sans
from forlorn.app.painting.map_parts.chart import Chart
from forlorn.app.painting.map_parts.colours import CHALK
from forlorn.app.painting.map_parts.lettering import (
    LEAST_ON_PAPER,
    LEAST_ON_SCREEN,
    Words,
    draw_words,
    label,
)
from forlorn.app.painting.map_parts.pieces import FLAG_WIDTH, Pieces
from forlorn.app.painting.map_parts.plaques import draw_plaque
from forlorn.app.painting.map_parts.strokes import pen, placed, write
from forlorn.app.painting.palette import faded
from forlorn.rules.mechanics.display.board import Board
from forlorn.rules.mechanics.display.stacks import Stack, stacks

# Down a hex, from its centre: small badges, then counters or features, then its label.
_BADGES = -20.6
_MIDDLE = -7
_BADGE, _BADGE_ROW = 12.4, 34  # wide
_MEDAL = "#262C38"
_CREST = 0.56  # of its usual size, beside an id


class Contents:
    def __init__(self, chart: Chart, board: Board, pieces: Pieces) -> None:
        self._chart, self._board, self._pieces = chart, board, pieces
        self._printed = pieces.printed
        self._fought_over = {clash.territory for clash in board.clashes}

    @cached_property
    def stacks(self) -> dict[str, list[Stack]]:
        return stacks(self._board)

    def unlike(self, other: "Contents") -> set[str]:
        """The territories in which it would not draw the same as another."""
        if self._style() != other._style():
            return set(self._chart.sizes)
        unlike = self._fought_over ^ other._fought_over
        for ours, theirs in zip(self._placed(), other._placed(), strict=True):
            if ours != theirs:
                unlike.update(
                    each for each in (*ours, *theirs) if ours.get(each) != theirs.get(each)
                )
        return unlike

    def draw(
        self,
        painter: QPainter,
        territory: str,
        scale: float,
        *,
        labels: bool,
        ids: bool,
        yields: bool,
    ) -> None:
        board, pieces, size = self._board, self._pieces, self._chart.sizes[territory]
        if not (labels or yields or territory in self._occupied):
            return
        features = board.features.get(territory, ())
        badges = [partial(pieces.badge, icon=mark.icon) for mark in board.marks.get(territory, ())]
        if yields and territory in board.yields:
            badges.append(partial(self._draw_yield, amount=board.yields[territory]))
        with placed(painter, self._chart.centre(territory), size):
            if territory in board.points:
                draw_plaque(painter, territory, self._chart.map.called(territory), board, pieces)
                return
            words = self._label(territory, scale * size, ids) if labels else ()
            self._draw_label(painter, territory, words)
            if counters := self.stacks.get(territory):
                # Counters take the middle, and the features step up among the badges.
                badges[:0] = [partial(self._draw_feature, icon=each.icon) for each in features]
            else:
                medals = [partial(self._draw_feature, icon=each.icon) for each in features]
                _draw_row(painter, medals, QPointF(0, _MIDDLE + 0.6), 1.35, 44)
            # A battle's number stands at the top right.
            x, room = (-6, 20) if territory in self._fought_over else (0, _BADGE_ROW)
            _draw_row(painter, badges, QPointF(x, _BADGES), 0.8, room)
            if counters:
                with placed(painter, QPointF(0, _MIDDLE)):
                    pieces.counters(painter, counters)

    def draw_from_afar(self, painter: QPainter, territories: Sequence[str], scale: float) -> None:
        """Too far out for icons: a speck for each feature and a dot for each stack."""
        dots: dict[str, list[QPointF]] = defaultdict(list)
        for territory in territories:
            if stack := self.stacks.get(territory):
                dots[stack[0].banner.colour].append(self._chart.centre(territory))
        specks = [self._chart.centre(each) for each in territories if each in self._board.features]
        painter.setPen(
            pen(
                self._pieces.ink if self._pieces.paper else faded(_MEDAL, 0.8),
                13 * self._chart.size,
            )
        )
        painter.drawPoints(specks)
        width = max(30 * self._chart.size, 4 / scale)
        for colour, points in dots.items():
            painter.setPen(pen(self._pieces.casing, 1.4 * width))
            painter.drawPoints(points)
            painter.setPen(pen(self._pieces.ink if self._pieces.paper else colour, width))
            painter.drawPoints(points)

    @cached_property
    def _occupied(self) -> set[str]:
        board = self._board
        return {*board.owners, *board.features, *board.marks, *board.points, *self.stacks}

    def _placed(self) -> tuple[Mapping[str, object], ...]:
        """All that is drawn by territory."""
        board = self._board
        return board.owners, board.features, board.marks, board.points, board.yields, self.stacks

    def _style(self) -> object:
        return self._board.banners, self._pieces.paper and self._pieces.viewer

    def _label(self, territory: str, zoom: float, ids: bool) -> tuple[Words, ...]:
        chart, least = self._chart, LEAST_ON_PAPER if self._printed else LEAST_ON_SCREEN
        name, id = chart.map.territories[territory].name, territory if ids else ""
        return label(name, id, chart.room(territory), least / zoom, strict=self._printed)

    def _draw_label(self, painter: QPainter, territory: str, words: Sequence[Words]) -> None:
        """The owner's crest stands before the id, or in its place."""
        banner = self._board.banners.get(self._board.owners.get(territory, ""))
        crest, scale = QPointF(0, words[-1].y + 0.5 * words[-1].size + 5 if words else 15), _CREST
        for each in words:
            x = 0.0
            if banner and each.is_id:
                scale = max(_CREST, each.size / FLAG_WIDTH)
                x = 0.5 * scale * FLAG_WIDTH
                crest = QPointF(-0.8 - each.width / 2, each.y + 0.3)
            draw_words(painter, each, ink=self._pieces.paper, x=x)
        if banner:
            with placed(painter, crest, scale if words else 1):
                self._pieces.flag(painter, banner)

    def _draw_feature(self, painter: QPainter, icon: str) -> None:
        pieces = self._pieces
        painter.setPen(pen(pieces.ink if pieces.paper else faded(CHALK, 0.85), 0.55))
        painter.setBrush(QColor(pieces.casing) if pieces.paper else faded(_MEDAL, 0.94))
        painter.drawRoundedRect(QRectF(-5.6, -5.6, 11.2, 11.2), 3, 3)
        pieces.icon(painter, icon, 0, 0, 9)

    def _draw_yield(self, painter: QPainter, amount: int) -> None:
        pieces = self._pieces
        painter.setPen(pen(pieces.casing, 0.8))
        painter.setBrush(QColor(pieces.ink))
        painter.drawRoundedRect(QRectF(-6, -6, 12, 12), 3, 3)
        write(painter, str(amount), 0, 0, sans(11, QFont.Weight.Bold), pieces.casing)


def _draw_row(
    painter: QPainter, badges: Sequence[partial[None]], at: QPointF, scale: float, room: float
) -> None:
    """Side by side, and smaller if they must be."""
    for index, draw in enumerate(badges):
        scale = min(scale, room / len(badges) / _BADGE)
        with placed(
            painter, at + QPointF((index - (len(badges) - 1) / 2) * _BADGE * scale, 0), scale
        ):
            draw(painter)
