"""A battle's round and score, large enough to read from across the table."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout

from forlorn.app.desktop.widgets.drawing import Drawing, card_of
from forlorn.app.desktop.widgets.glyphs import emblem_glyph, hex_glyph
from forlorn.app.desktop.widgets.layout import Item, Scroll, column, frame, refill, row
from forlorn.app.desktop.widgets.marks import Dice, Table
from forlorn.app.desktop.widgets.notes import note_card
from forlorn.app.desktop.widgets.sketch import Words, across
from forlorn.app.desktop.widgets.text import Line, label, named, tag
from forlorn.app.painting.fonts import serif
from forlorn.campaign.notes import Note
from forlorn.rules.mechanics.companion.scoreboard import Round, Scoreboard, Side
from forlorn.rules.mechanics.companion.scorecard import Happening

_MOST_DICE = 6  # that fit beside a roll's title


class ScoreboardPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "backdrop")
        self.setAccessibleName("Scoreboard")
        self._top = column(gap=10, margins=(24, 16, 24, 0))
        self._rolled = Scroll(margins=(0, 0, 8, 14))
        self._rules = Scroll(margins=(0, 0, 8, 14))
        below = row(self._rolled, self._rules, gap=6, margins=(24, 0, 16, 0))
        for each in (self._rolled, self._rules):
            below.setStretchFactor(each, 1)
        self.setLayout(column(self._top, below, gap=12, grows=below))

    def show_scoreboard(self, board: Scoreboard) -> None:
        first, *rest = sides = [_side(side, len(board.sides)) for side in board.sides]
        stage = column(None, _large(board.stage, 36, "accent"), None)
        emblems = column(tag(""), *(emblem_glyph(side.banner) for side in board.sides), gap=1)
        grid = row(emblems, *(_round(round, len(sides)) for round in board.rounds), gap=3)
        # The stage goes between two sides, or else beside the rounds.
        above, below = (sides, [stage, grid]) if rest[1:] else ([first, stage, *rest], [grid])
        score = row(*above, gap=12, margins=(12, 12, 12, 0))
        for side in sides:
            score.setStretchFactor(side, 1)
        rounds = row(None, *below, None, gap=24, margins=(0, 0, 0, 10))
        refill(
            self._top,
            row(Line(board.title, "heading"), None, Line(board.length, "muted")),
            frame(column(score, rounds, gap=4), "card"),
        )
        self._rolled.fill(*_rolls(board))
        self._rules.fill(*_rules(board))
        self._rolled.setVisible(bool(board.rolled or board.standing))


def _centred(text: QLabel) -> QLabel:
    text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return text


def _large(text: str, size: int, tone: str = "") -> QLabel:
    result = _centred(tag(text, "", tone))
    result.setFont(serif(size))
    return result


def _side(side: Side, among: int) -> QLayout:
    size = 76 if among == 2 else 48
    total = named(f"{side.banner.name}: {side.total}", _large(str(side.total), size))
    total.setFixedHeight(size + 8)
    return column(
        *([_centred(tag(side.role, "caption"))] if side.role else []),
        _centred(Line(side.banner.name, "heading")),
        row(None, hex_glyph("", side.banner, size * 2 // 3 + 2), total, None, gap=14),
        gap=0,
    )


def _round(round: Round, sides: int) -> QFrame:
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
    yield from _notes(board, "In turn order", board.standing)
    if board.rolled:
        yield label("The dice", "caption")
    yield from (_roll(each, fresh=each.round == board.round) for each in board.rolled)


def _roll(happening: Happening, *, fresh: bool) -> QFrame:
    when = Words(f"Round {happening.round}" if happening.round else "", "small", fit="tag")
    title, faces = Words(happening.title, "strong", fit="cut"), happening.faces
    head = across(*([] if faces[_MOST_DICE:] else [Dice(faces, size=22)]), title, when)
    text = Words(happening.text, "name" if fresh else "muted")
    return Drawing(card_of(head, text), "notice" if fresh else "card")


def _rules(board: Scoreboard) -> Iterator[Item]:
    # The diagram matters most until round 1 begins.
    yield from () if board.round else _table(board)
    steps = [Note(f"{n}. {step.title}", step.text) for n, step in enumerate(board.deployment, 1)]
    yield from _notes(board, "Deployment", steps)
    yield from _notes(board, "Remember", board.reminders)
    yield from _notes(board, "What scores", board.scoring)
    yield from _table(board) if board.round else ()


def _table(board: Scoreboard) -> Iterator[Item]:
    if board.diagram:
        yield label("The table", "caption")
        yield Drawing(card_of(Table(board.diagram), Words(board.diagram.caption, "muted")), "card")


def _notes(board: Scoreboard, title: str, notes: Sequence[Note]) -> Iterator[Item]:
    if notes:
        yield label(title, "caption")
        yield note_card(notes, {side.banner.id: side.banner for side in board.sides})
