"""What stands in each territory, and how it shares the room."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from forlorn.app.painting.fonts import sans
from forlorn.app.painting.map_parts.chart import Chart
from forlorn.app.painting.map_parts.pieces import FLAG_WIDTH, Pieces
from forlorn.app.painting.map_parts.plaques import draw_plaque
from forlorn.app.painting.map_parts.strokes import pen, placed, write
from forlorn.app.painting.palette import faded
from forlorn.rules.mechanics.display.board import Banner, Board, Symbol
from forlorn.rules.mechanics.display.stacks import stacks

# The corners of a hex that badges take. The top right is last, as a battle may be there.
_CORNERS = (QPointF(-18.5, -13), QPointF(21, 13.5), QPointF(-21, 13.5), QPointF(18, -14.5))
_SIDES = (QPointF(-21, 0), QPointF(21, 0))  # wholly inside the hex, so better if they are free
_REGION_CORNERS = (QPointF(-23, 14), QPointF(23, 14), QPointF(-27, 0), QPointF(27, 0))
_FOOT = 17.8
_FOOT_WIDTH = 33


class Contents:
    def __init__(self, chart: Chart, board: Board, pieces: Pieces) -> None:
        self._chart, self._board, self._pieces = chart, board, pieces
        self._font = _label_font(pieces.paper)
        self._bold = sans(11, QFont.Weight.Bold)
        self._fought_over = {clash.territory for clash in board.clashes}
        self._counters = stacks(board)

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

    def draw(self, painter: QPainter, territory: str, *, label: bool, yields: bool) -> None:
        board, pieces = self._board, self._pieces
        banner = board.banners.get(board.owners.get(territory, ""))
        features = board.features.get(territory, ())
        counters = self._counters.get(territory)
        if not (label or yields or territory in self._occupied):
            return
        with placed(painter, self._chart.centre(territory), self._chart.sizes[territory]):
            if territory in board.points:
                draw_plaque(painter, territory, board, pieces)
                return
            if label:
                self._draw_label(painter, territory, banner)
            if counters:
                # Counters take the middle, and the features step down beside the flag.
                self._draw_foot(painter, features, banner)
                pieces.counters(painter, counters)
            else:
                side = (18, 17, 15)[min(len(features), 3) - 1]
                for index, feature in enumerate(features):
                    x = (index - (len(features) - 1) / 2) * side
                    pieces.icon(painter, feature.icon, x, 0.5, side)
                self._draw_foot(painter, (), banner)
            # A region's label is wide, and takes the top corners.
            is_hex = self._chart.map.territories[territory].cell
            free = _SIDES if not counters and len(features) < 3 else ()
            corners = iter((*free, *_CORNERS) if is_hex else _REGION_CORNERS)
            if yields and territory in board.yields:
                self._draw_yield(painter, next(corners), board.yields[territory])
            for mark, corner in zip(board.marks.get(territory, ()), corners, strict=False):
                with placed(painter, corner):
                    pieces.badge(painter, mark.icon)

    def draw_from_afar(self, painter: QPainter, territories: Sequence[str], scale: float) -> None:
        """Too far out for icons: a speck for each feature and a dot for each stack."""
        dots: dict[str, list[QPointF]] = defaultdict(list)
        for territory in territories:
            if stack := self._counters.get(territory):
                dots[stack[0].banner.colour].append(self._chart.centre(territory))
        specks = [self._chart.centre(each) for each in territories if each in self._board.features]
        painter.setPen(pen(faded(self._pieces.ink, 0.75), 13 * self._chart.size))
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
        return {*board.owners, *board.features, *board.marks, *board.points, *self._counters}

    def _placed(self) -> tuple[Mapping[str, object], ...]:
        """All that is drawn by territory."""
        board = self._board
        return board.owners, board.features, board.marks, board.points, board.yields, self._counters

    def _style(self) -> object:
        return self._board.banners, self._pieces.paper and self._pieces.viewer

    def _draw_label(self, painter: QPainter, territory: str, banner: Banner | None) -> None:
        pieces = self._pieces
        bold = pieces.paper and banner and pieces.is_viewer(banner.id)
        ink = pieces.ink if banner or pieces.paper else faded(pieces.ink, 0.85)
        room = 30 if self._chart.map.territories[territory].cell else 56
        x = 0
        if territory in self._fought_over:  # the battle's number stands beside the id
            x, room = 4 - round(room / 3), 2 * room // 3
        shrink = min(1, room / max(1, _label_width(territory, pieces.paper)))
        with placed(painter, QPointF(x, -17.3), 0.95 * shrink):
            write(painter, territory, 0, 0, self._bold if bold else self._font, ink)

    def _draw_foot(
        self, painter: QPainter, features: Sequence[Symbol], banner: Banner | None
    ) -> None:
        if not features and not banner:
            return
        flag = (12 if self._pieces.paper else FLAG_WIDTH) if banner else 0
        width = 14.5 * len(features) + flag
        with placed(painter, QPointF(0, _FOOT), min(1, _FOOT_WIDTH / width)):
            for index, feature in enumerate(features):
                self._pieces.icon(painter, feature.icon, 14.5 * index + 6.7 - width / 2, 0, 13.5)
            if banner:
                with placed(painter, QPointF((width - flag) / 2, 0)):
                    self._pieces.flag(painter, banner)

    def _draw_yield(self, painter: QPainter, corner: QPointF, amount: int) -> None:
        pieces = self._pieces
        with placed(painter, corner, 0.85):
            painter.setPen(pen(pieces.casing, 0.8))
            painter.setBrush(QColor(pieces.ink))
            painter.drawRoundedRect(-7, -6, 14, 12, 3, 3)
            write(painter, str(amount), 0, 0, self._bold, pieces.casing)


def _label_font(paper: bool) -> QFont:
    return sans(11, QFont.Weight.Normal if paper else QFont.Weight.DemiBold)


@lru_cache(maxsize=4096)  # measuring an id takes half as long as drawing it
def _label_width(territory: str, paper: bool) -> float:
    return QFontMetricsF(_label_font(paper)).horizontalAdvance(territory)
