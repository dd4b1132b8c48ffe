"""The bulletin's picture: the map or the games, beside the headline and the table."""

import math
from collections.abc import Collection, Sequence
from typing import Final

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from forlorn.app.painting.chart import draw_progress
from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.fonts import sans, serif
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.map_painter import SMOOTH
from forlorn.app.painting.map_parts.paths import square
from forlorn.app.painting.map_parts.strokes import pen, placed
from forlorn.app.painting.palette import DARK, mixed
from forlorn.app.printing.bulletin.changes import draw_changes
from forlorn.app.printing.bulletin.lettering import (
    BOLD,
    RIGHT,
    SEMIBOLD,
    Block,
    caption,
    line,
    width_of,
)
from forlorn.app.printing.bulletin.results import draw_results
from forlorn.app.printing.bulletin.text import OPENING, fixture_line
from forlorn.app.printing.png import png_bytes
from forlorn.campaign.view import View
from forlorn.map.progress import report
from forlorn.rules.mechanics.words import signed
from forlorn.rules.reports.reveal import Place
from forlorn.rules.reports.story.events import Story
from forlorn.rules.reports.story.wording import headline, paragraph, sentence
from forlorn.rules.tools.week.bulletin import Bulletin

_WIDTH, _HEIGHT = 1600, 900
STAGE: Final = QRectF(0, 0, 1010, _HEIGHT)
PAGE: Final = QRectF(STAGE.right() + 40, 30, _WIDTH - STAGE.right() - 80, _HEIGHT - 58)

_ROW, _LEAST_ROW, _CAPTION, _GAME = 44, 25, 34, 28  # heights
_ONE_COLUMN: Final = 14  # rows of the table
_PROSE: Final = mixed(DARK.text, DARK.muted, 0.35).name()


def bulletin_png(view: View, news: Bulletin) -> bytes:
    return png_bytes(bulletin_image(view, news))


def bulletin_image(view: View, news: Bulletin) -> QImage:
    story = news.story
    image = blank()
    with QPainter(image) as painter:
        draw_stage(painter, view, story, {*story.board.owners, *(x[0] for x in story.handovers)})
        top = draw_head(painter, f"{news.campaign} · {news.turn}", headline(view, story))
        # The table has its least room first, then the news and the games, and then its rest.
        spare = PAGE.bottom() - top - table_height(story, _LEAST_ROW)
        opening = _opening(view, news, spare - _next_height(news, 3))
        prose = opening.height + 14 * bool(opening.text)
        games = max(n for n in range(7) if not n or _next_height(news, n) <= spare - prose)
        foot = PAGE.bottom() - _next_height(news, games)
        opening.draw(painter, PAGE.x(), top, _PROSE)
        top = draw_table(painter, _band(top + prose, foot - top - prose), story)
        top = _draw_unit(painter, _band(top + 14, foot - top - 14), view, news, opening.text)
        draw_race(painter, _band(top, foot - top), view, story)
        _draw_next(painter, _band(foot, PAGE.bottom() - foot), view, news, games)
    return image


def blank() -> QImage:
    image = QImage(_WIDTH, _HEIGHT, QImage.Format.Format_RGB32)
    image.fill(QColor(DARK.panel))
    return image


def draw_stage(painter: QPainter, view: View, story: Story, shown: Collection[str]) -> None:
    report()
    painter.setRenderHints(SMOOTH)
    painter.fillRect(STAGE, QColor(DARK.background))
    painter.setClipRect(STAGE)
    if view.rules.map:
        draw_changes(painter, STAGE, view.map, story, shown)
    else:
        draw_results(painter, STAGE, story)
    painter.setClipping(False)


def draw_head(painter: QPainter, title: str, words: str) -> float:
    """Gives where it ends. A long headline is set smaller."""
    caption(painter, _band(PAGE.top(), 24), title)
    fonts = [serif(px) for px in (58, 52, 46, 38, 30, 22)]
    font = next((f for f in fonts if Block(words, f, PAGE.width(), 1.1).height <= 130), fonts[-1])
    # The narrowest of the shortest, so that no word is left alone on the last line.
    blocks = (Block(words, font, PAGE.width() * share / 10, 1.1) for share in range(7, 11))
    block = min(blocks, key=lambda each: each.height)
    block.draw(painter, PAGE.x(), PAGE.top() + 36, DARK.text)
    return PAGE.top() + 36 + block.height + 16


def table_height(story: Story, row: float) -> float:
    return _CAPTION + row * _rows(story)


def draw_table(painter: QPainter, box: QRectF, story: Story) -> float:
    """Gives where it ends."""
    rows = _rows(story)
    height = min(_ROW, (box.height() - _CAPTION) / rows)
    head = QRectF(box.x(), box.y(), box.width(), _CAPTION)
    caption(painter, head, "The table")
    caption(painter, head, story.measure, RIGHT)
    halves = rows < len(story.table)
    width = (box.width() - 20) / 2 if halves else box.width()
    scale = min(1, height / 36, 0.66 if halves else 1)
    for n, place in enumerate(story.table):
        column, row = divmod(n, rows)
        corner = QRectF(box.x() + column * (width + 20), head.bottom() + row * height, 0, 0)
        with placed(painter, corner.topLeft(), scale):
            _draw_place(painter, width / scale, height / scale, place, story)
    return head.bottom() + rows * height


def draw_race(painter: QPainter, box: QRectF, view: View, story: Story) -> None:
    """If there is room. With no map, it is beside the games."""
    if view.rules.map and story.turn and box.height() >= 100 + 17 * len(story.race.lines):
        draw_progress(painter, box.adjusted(0, 16, 0, 0), story.race, DARK)


def _rows(story: Story) -> int:
    lines = len(story.table)
    return lines if lines <= _ONE_COLUMN else math.ceil(lines / 2)


def _draw_place(painter: QPainter, width: float, height: float, place: Place, story: Story) -> None:
    def cell(left: float, right: float) -> QRectF:
        return QRectF(left, 0, right - left, height)

    member, middle = place.banner.id in story.board.teams, height / 2
    colour = DARK.muted if member or place.banner.id in story.gone else DARK.text
    if not member:
        line(painter, cell(0, 28), str(place.rank), sans(22), DARK.muted)
        if place.climbed:
            icon, tone = ("menu-up", DARK.good) if place.climbed > 0 else ("menu-down", DARK.bad)
            draw_icon(painter, icon, square(36, middle, 30), tone)
    x = 88 if member else 66
    draw_crest(painter, place.banner, square(x, middle, 24 if member else 29))
    font = sans(23, SEMIBOLD) if place.rank == 1 and not member else sans(21 if member else 23)
    score, gain = f"{place.score:,}", signed(place.gained) if place.gained else ""
    if member and story.of_team:
        score = gain = ""
    edge = width - max(52, width_of(score, sans(24, BOLD)) + 12)
    name = cell(x + 24, edge - width_of(gain, sans(18)) - 10)
    line(painter, name, place.banner.name, font, colour)
    line(painter, cell(0, edge), gain, sans(18), DARK.muted, RIGHT)
    line(painter, cell(0, width), score, sans(24, BOLD), colour, RIGHT)
    painter.setPen(pen(DARK.line, 1))
    painter.drawLine(QLineF(0, height, width, height))


def _opening(view: View, news: Bulletin, room: float) -> Block:
    """As many of the first sentences as there is room for."""
    texts = (paragraph(view, news.events[:n]) for n in range(OPENING, -1, -1))
    blocks = [Block(text, sans(21), PAGE.width()) for text in texts]
    return next((each for each in blocks if each.height <= min(room - 14, 150)), blocks[-1])


def _draw_unit(painter: QPainter, box: QRectF, view: View, news: Bulletin, opening: str) -> float:
    """If there is one, and the table has left room. Gives where it ends."""
    for event in news.events:
        if event.kind == "unit" and event.name not in opening:
            block = Block(sentence(view, event), sans(20), box.width())
            if _CAPTION + block.height <= box.height():
                caption(painter, _band(box.top(), _CAPTION), f"Unit of the {view.rules.turn_word}")
                block.draw(painter, box.x(), box.top() + _CAPTION, _PROSE)
                return box.top() + _CAPTION + block.height
    return box.top()


def _next_height(news: Bulletin, games: int) -> float:
    shown = min(games, len(news.fixtures))
    return (66 + _GAME * shown + 6 * bool(shown)) * bool(news.next_turn)


def _draw_next(painter: QPainter, box: QRectF, view: View, news: Bulletin, games: int) -> None:
    if not news.next_turn:
        return
    card = box.adjusted(0, 16, 0, 0)
    painter.setPen(pen(DARK.line, 1))
    painter.setBrush(QColor(DARK.card))
    painter.drawRoundedRect(card, 9, 9)
    row = QRectF(card.x() + 16, card.y() + 10, card.width() - 32, 30)
    line(painter, row, f"Next: {news.next_turn}", sans(20, BOLD))
    aside = f"by {news.deadline}" if news.deadline else "" if news.fixtures else news.no_games[:-1]
    line(painter, row, aside, sans(19), _PROSE, RIGHT)
    for text in _games(view, news, games):
        row.translate(0, _GAME)
        line(painter, row, text, sans(19), _PROSE)


def _games(view: View, news: Bulletin, most: int) -> Sequence[str]:
    lines = []
    for game in news.fixtures:
        text = fixture_line(view, game, [side.name for side in game.sides])
        fits = width_of(text, sans(19)) <= PAGE.width() - 32
        lines.append(text if fits else fixture_line(view, game, [x.called for x in game.sides]))
    if len(lines) <= most:
        return lines
    return [
        *lines[: most - 1],
        f"and {len(lines) - most + 1} more" if most > 1 else f"{len(lines)} games",
    ][:most]


def _band(top: float, height: float) -> QRectF:
    return QRectF(PAGE.x(), top, PAGE.width(), height)
