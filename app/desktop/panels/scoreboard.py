"""A battle's round and score, large enough to read from across the table."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout

from forlorn.app.desktop.widgets.drawing import Drawing, card_of
from forlorn.app.desktop.widgets.glyphs import emblem_glyph, hex_glyph
from forlorn.app.desktop.widgets.layout import Item, Scroll, column, frame, refill, row
from forlorn.app.desktop.widgets.marks import Dice
from forlorn.app.desktop.widgets.notes import note_card
from forlorn.app.desktop.widgets.sketch import Words, across
from forlorn.app.desktop.widgets.text import Line, label, tag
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
        layout = column(self._top, below, gap=12)
        layout.setStretchFactor(below, 1)
        self.setLayout(layout)

    def show_scoreboard(self, board: Scoreboard) -> None:
        two = len(board.sides) == 2
        sides = [_side(side, 76 if two else 54) for side in board.sides]
        stage = column(None, _large(board.stage, 36, "accent"), None)
        score = row(*([sides[0], stage, sides[1]] if two else sides), gap=12)
        for side in sides:
            score.setStretchFactor(side, 1)
        head = column(*([] if two else [stage]), score, gap=4, margins=(12, 12, 12, 0))
        emblems = column(tag(""), *(emblem_glyph(side.banner) for side in board.sides), gap=1)
        cells = (_round(round, len(sides)) for round in board.rounds)
        rounds = row(None, emblems, *cells, None, gap=3, margins=(0, 0, 0, 10))
        refill(
            self._top,
            row(Line(board.title, "heading"), None, Line(board.length, "muted")),
            frame(column(head, rounds, gap=4), "card"),
        )
        self._rolled.fill(*_rolls(board))
        self._rules.fill(*_rules(board))
        self._rolled.setVisible(bool(board.rolled))


def _centred(text: QLabel) -> QLabel:
    text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return text


def _large(text: str, size: int, tone: str = "") -> QLabel:
    result = _centred(tag(text, "", tone))
    result.setFont(serif(size))
    return result


def _side(side: Side, size: int) -> QLayout:
    total = _large(str(side.total), size)
    total.setFixedHeight(size + 8)
    total.setAccessibleName(f"{side.banner.name}: {side.total}")
    return column(
        _centred(tag(side.role, "caption")),
        _centred(Line(side.banner.name, "heading")),
        row(None, hex_glyph("", side.banner, size * 2 // 3 + 2), total, None, gap=14),
        *([_centred(label(side.facts, "muted")), None] if side.facts else []),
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
    yield label("The dice", "caption")
    yield from (_roll(each, fresh=each.round == board.round) for each in board.rolled)


def _roll(happening: Happening, *, fresh: bool) -> QFrame:
    when = Words(f"Round {happening.round}" if happening.round else "", "small", fit="tag")
    title, faces = Words(happening.title, "strong", fit="cut"), happening.faces
    head = across(*([] if faces[_MOST_DICE:] else [Dice(faces, size=22)]), title, when)
    text = Words(happening.text, "name" if fresh else "muted")
    return Drawing(card_of(head, text), "notice" if fresh else "card")


def _rules(board: Scoreboard) -> Iterator[Item]:
    banners = {side.banner.id: side.banner for side in board.sides}
    steps = [Note(f"{n}. {step.title}", step.text) for n, step in enumerate(board.deployment, 1)]
    lists = {"Deployment": steps, "Remember": board.reminders, "What scores": board.scoring}
    for title, notes in lists.items():
        if notes:
            yield label(title, "caption")
            yield note_card(notes, banners)
