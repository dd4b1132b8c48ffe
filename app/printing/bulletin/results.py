"""A turn's games as cards, which stand in for the map in a campaign that has none."""

import math
from collections.abc import Sequence
from typing import Final

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from forlorn.app.painting.chart import draw_progress
from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.fonts import sans, serif
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.map_parts.paths import grown, square
from forlorn.app.painting.map_parts.strokes import pen, placed
from forlorn.app.painting.palette import DARK, mixed
from forlorn.app.printing.bulletin.lettering import MIDDLE, SEMIBOLD, caption, line
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.reports.story.events import Event, Story

_CARD: Final = QRectF(0, 0, 760, 270)  # as it is laid out, and then scaled
_GAP: Final = 22
_LARGEST: Final = 1.15
_RACE, _ZOOM, _MOST_LINES = 340, 1.3, 12  # the chart, where few games leave room for it
_HOW: Final = {"dice": "by dice", "forfeit": "forfeit"}


def draw_results(painter: QPainter, box: QRectF, story: Story) -> None:
    games = [event for event in story.events if event.how]
    box = grown(box, -40)
    if not games:
        _draw_muster(painter, box, [place.banner for place in story.table])
        return
    if len(games) <= 2 and story.race.is_a_race and len(story.race.lines) <= _MOST_LINES:
        with placed(painter, box.bottomLeft() + QPointF(0, -_RACE), _ZOOM):
            size = QSizeF(box.width(), _RACE) / _ZOOM
            draw_progress(painter, QRectF(QPointF(), size), story.race, DARK)
        box.setBottom(box.bottom() - _RACE - _GAP)
    for game, cell in zip(games, _grid(box, len(games), _CARD), strict=False):
        with placed(painter, cell.topLeft(), cell.width() / _CARD.width()):
            _draw_game(painter, game)


def _grid(box: QRectF, cells: int, cell: QRectF) -> list[QRectF]:
    """As large as they can be, in rows that are each centred."""
    across, down = cell.width() + _GAP, cell.height() + _GAP

    def scale_with(columns: int) -> float:
        rows = math.ceil(cells / columns)
        return min(_LARGEST, box.width() / (columns * across), box.height() / (rows * down))

    columns = max(range(cells, 0, -1), key=scale_with)
    scale, rows, spots = scale_with(columns), math.ceil(cells / columns), []
    for n in range(cells):
        row, column = divmod(n, columns)
        beside = min(columns, cells - row * columns)
        offset = QPointF((column - (beside - 1) / 2) * across, (row - (rows - 1) / 2) * down)
        spot = QRectF(QPointF(), cell.size() * scale)
        spot.moveCenter(box.center() + offset * scale)
        spots.append(spot)
    return spots


def _draw_game(painter: QPainter, game: Event) -> None:
    sides, drawn = (*game.players, *game.rivals), game.kind == "drawn"
    wash = QLinearGradient(_CARD.topLeft(), _CARD.topRight())
    for n, side in enumerate(sides):
        share = 0.3 if side in game.players else 0.08
        wash.setColorAt(n / (len(sides) - 1), mixed(DARK.panel, side.colour, share))
    painter.setPen(pen(DARK.line, 1.5))
    painter.setBrush(wash)
    painter.drawRoundedRect(_CARD, 16, 16)
    title = " · ".join(filter(None, (game.name, "a draw" * drawn, _HOW.get(game.how))))
    caption(painter, QRectF(24, 16, _CARD.width() - 48, 24), title, MIDDLE)
    duel = len(sides) == 2
    width = 280 if duel else (_CARD.width() - 24) / len(sides)
    for n, side in enumerate(sides):
        x = (12 + n * (_CARD.width() - 24 - width) / (len(sides) - 1)) + width / 2
        size = min(0.8 * width, 140 if duel or not game.scores else 104)
        painter.setOpacity(1 if side in game.players else 0.6)
        draw_crest(painter, side, square(x, 54 + size / 2, size))
        if side in game.players and not drawn:
            trophy = square(x + 0.42 * size, 54 + 0.84 * size, 44)
            painter.setPen(pen(DARK.background, 3))
            painter.setBrush(QColor(DARK.accent))
            painter.drawEllipse(trophy)
            draw_icon(painter, "trophy", grown(trophy, -9), DARK.on_accent)
        painter.setOpacity(1)
        colour = DARK.text if side in game.players else DARK.muted
        name = QRectF(x - width / 2 + 4, 212, width - 8, 36)
        line(painter, name, side.name, sans(27 if duel else 21, SEMIBOLD), colour, MIDDLE)
        if game.scores and not duel:
            line(painter, name.translated(0, -42), str(game.scores[n]), serif(38), colour, MIDDLE)
    if duel:
        score = "–".join(map(str, game.scores)) or ("drew" if drawn else "beat")
        font, colour = (serif(72), DARK.text) if game.scores else (serif(40), DARK.muted)
        line(painter, QRectF(230, 80, 300, 90), score, font, colour, MIDDLE)


def _draw_muster(painter: QPainter, box: QRectF, everyone: Sequence[Banner]) -> None:
    """With no game to show, those who are playing."""
    card = QRectF(0, 0, 240, 240)
    for banner, cell in zip(everyone, _grid(box, len(everyone), card), strict=True):
        with placed(painter, cell.topLeft(), cell.width() / card.width()):
            draw_crest(painter, banner, square(120, 96, 170))
            line(painter, QRectF(0, 194, 240, 36), banner.name, sans(26, SEMIBOLD), align=MIDDLE)
