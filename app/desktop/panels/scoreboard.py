"""A battle's round and score, large enough to read from across the table."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from forlorn.app.desktop.panels.big_score import BigScore
from forlorn.app.desktop.widgets.drawing import Drawing, card_of
from forlorn.app.desktop.widgets.glyphs import emblem_glyph
from forlorn.app.desktop.widgets.layout import Item, Scroll, column, frame, refill, row
from forlorn.app.desktop.widgets.marks import Dice, Table
from forlorn.app.desktop.widgets.notes import note_card
from forlorn.app.desktop.widgets.sketch import Words, across
from forlorn.app.desktop.widgets.text import Line, button, label, tag
from forlorn.app.desktop.widgets.theme import ground
from forlorn.app.painting.fonts import serif
from forlorn.campaign.notes import Note
from forlorn.rules.mechanics.companion.scoreboard import Round, Scoreboard
from forlorn.rules.mechanics.companion.scorecard import Happening

ENLARGE = "Show the score in a window of its own"
_MOST_DICE = 6  # that fit beside a roll's title


class ScoreboardPanel(QFrame):
    enlarged = Signal()

    def __init__(self) -> None:
        super().__init__()
        ground(self, "backdrop")
        self.setAccessibleName("Scoreboard")
        self.score = BigScore()
        self.score.setFixedHeight(140)
        enlarge = button("", "link", "fullscreen", does=self.enlarged)
        enlarge.setAccessibleName(ENLARGE)
        enlarge.setToolTip(ENLARGE)
        self._title, self._rounds = row(), row(gap=24)
        card = frame(column(self.score, self._rounds, gap=2, margins=(12, 6, 12, 8)), "card")
        top = column(
            row(self._title, enlarge, grows=self._title), card, gap=6, margins=(24, 10, 24, 0)
        )
        self._below = Scroll(margins=(24, 0, 24, 14))
        self.setLayout(column(top, self._below, gap=8, grows=self._below))

    def show_scoreboard(self, board: Scoreboard) -> None:
        self.score.show_scoreboard(board)
        emblems = column(tag(""), *(emblem_glyph(side.banner) for side in board.sides), gap=1)
        grid = row(emblems, *(_round(round, len(board.sides)) for round in board.rounds), gap=3)
        stage = column(None, _large(board.stage, 28, "accent"), None)
        refill(self._title, Line(board.title, "heading"), None, Line(board.length, "muted"))
        refill(self._rounds, None, stage, grid, None)
        halves = column(*_rolls(board), None), column(*_rules(board), None)
        both = row(*halves, gap=10)
        for each in halves:
            both.setStretchFactor(each, 1)
        self._below.fill(both)


def _centred(text: QLabel) -> QLabel:
    text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return text


def _large(text: str, size: int, tone: str = "") -> QLabel:
    result = _centred(tag(text, "", tone))
    result.setFont(serif(size))
    return result


def _round(round: Round, sides: int) -> QWidget:
    points = [str(each) for each in round.points] or ["·"] * sides
    cells = [
        tag(round.name, "caption", "accent" if round.now else ""),
        *(tag(each, "name", "" if round.points else "muted") for each in points),
    ]
    cell = frame(column(*map(_centred, cells), gap=0), "notice" if round.now else "")
    cell.setMinimumWidth(28)
    cell.setMaximumWidth(52)
    cell.setContentsMargins(10, 2, 10, 2)
    return cell


def _rolls(board: Scoreboard) -> Iterator[Item]:
    """This round's dice are news, and come before what scores."""
    fresh = [each for each in board.rolled if each.round == board.round]
    yield from [label("The dice", "caption")] if fresh else ()
    yield from (_roll(each, fresh=True) for each in fresh)
    yield from _notes(board, "What scores", board.scoring)
    yield from _notes(board, "In turn order", board.standing)
    if earlier := [each for each in board.rolled if each.round != board.round]:
        yield label("Earlier dice", "caption")
        yield from (_roll(each, fresh=False) for each in earlier)


def _roll(happening: Happening, *, fresh: bool) -> QFrame:
    when = Words(f"Round {happening.round}" if happening.round else "", "small", fit="tag")
    title, faces = Words(happening.title, "strong", fit="cut"), happening.faces
    head = across(*([] if faces[_MOST_DICE:] else [Dice(faces, size=22)]), title, when)
    text = Words(happening.text, "name" if fresh else "muted")
    return Drawing(card_of(head, text), "notice" if fresh else "card")


def _rules(board: Scoreboard) -> Iterator[Item]:
    yield from _table(board)
    steps = [Note(f"{n}. {step.title}", step.text) for n, step in enumerate(board.deployment, 1)]
    yield from _notes(board, "Deployment", steps)
    yield from _notes(board, "Remember", board.reminders)


def _table(board: Scoreboard) -> Iterator[Item]:
    if board.diagram:
        yield Drawing(card_of(Table(board.diagram), Words(board.diagram.caption, "muted")), "card")


def _notes(board: Scoreboard, title: str, notes: Sequence[Note]) -> Iterator[Item]:
    if notes:
        yield label(title, "caption")
        yield note_card(notes, {side.banner.id: side.banner for side in board.sides})
