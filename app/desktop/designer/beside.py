"""What stands beside the form: the map, the rule book and the mistakes."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from forlorn.app.desktop.designer.live_book import LiveBook
from forlorn.app.desktop.drafting.pages import MAP_KEYS, Page, page_of
from forlorn.app.desktop.map_view.bare_board import bare_board
from forlorn.app.desktop.map_view.view import MapView
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import Scroll, column, frame, row, rule
from forlorn.app.desktop.widgets.text import Line, button, label, tag
from forlorn.app.desktop.widgets.theme import current_palette, ground
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.app.painting.map_painter import Layer
from forlorn.campaign.errors import Refusal
from forlorn.map.words import size_of
from forlorn.rules.custom.book.rule_book import rule_book
from forlorn.rules.custom.checks.problem import Problem
from forlorn.rules.custom.checks.review import problems
from forlorn.rules.custom.compiling import compile_definition
from forlorn.rules.custom.drafting.offers import usual_players
from forlorn.rules.custom.drafting.wording import in_plain_words, trail
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.mechanics.words import count

_MOST_SHOWN = 20


class Beside(QFrame):
    wanted = Signal(object)  # the path of a mistake
    print_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        ground(self, "panel")
        self.book, self.problems = LiveBook(), list[Problem]()
        self._picture, self._size = MapView(), Line(role="small")
        self._picture.set_layers(frozenset({Layer.IDS}))
        self._checked: Definition | None = None
        self._drawn: object = None
        self._map = frame(column(_bar("Map", self._size), self._picture, rule(), gap=0))
        self._picture.setFixedHeight(290)
        self._verdict, self._list = (
            Line(role="small"),
            Scroll(gap=0, margins=(8, 0, 8, 6), keep=170),
        )
        self._list.setMaximumHeight(170)
        printing = button("Print…", "link", "printer", does=self.print_wanted)
        book = _bar("Rule book", printing), self.book
        checks = rule(), _bar("Checks", self._verdict), self._list
        self.setLayout(column(self._map, *book, *checks, gap=0, grows=self.book))

    def show_definition(self, definition: Definition, page: Page, *, mark: bool = True) -> None:
        self._map.setVisible(any(key in MAP_KEYS for key in page.keys))
        if not self._map.isHidden():
            self._draw(definition)
        if definition is not self._checked:
            self._checked = definition
            self._check(definition)
            self.book.rewrite(rule_book(definition), mark=mark)

    def _check(self, definition: Definition) -> None:
        self.problems = found = sorted(problems(definition), key=lambda each: not each.blocks)
        mistakes = sum(each.blocks for each in found)
        counts = (mistakes, "mistake"), (len(found) - mistakes, "warning")
        verdict = ", ".join(count(*each) for each in counts if each[0])
        self._verdict.setText(verdict or "No mistakes. It is ready to play.")
        self._list.fill(*(self._line(definition, each) for each in found[:_MOST_SHOWN]))
        self._list.setVisible(bool(found))

    def _draw(self, definition: Definition) -> None:
        players = usual_players(definition)
        wanted = players, current_palette(), *(getattr(definition, key) for key in MAP_KEYS)
        if wanted == self._drawn:
            return
        self._drawn, rules = wanted, compile_definition(definition)
        try:
            map = rules.usual_map(players)
        except Refusal as refusal:
            self._size.setText(str(refusal))
        else:
            self._picture.set_map(map)
            self._picture.set_board(bare_board(map, rules))
            self._picture.set_palette(current_palette())
            self._size.setText(f"For {players} players: {size_of(map)}")

    def _line(self, definition: Definition, problem: Problem) -> QWidget:
        steps = dict.fromkeys([page_of(problem.path).title, *trail(definition, problem.path)])
        place, text = " › ".join(steps), in_plain_words(definition, problem)
        glyph = icon_glyph(
            *(("alert-octagon", "bad") if problem.blocks else ("alert", "accent")), 16
        )
        words = column(Line(place, "field"), label(text, "small"), gap=0)
        content = row(glyph, words, margins=(6, 4, 6, 4), grows=words)
        content.setAlignment(glyph, Qt.AlignmentFlag.AlignTop)
        tile = Tile(f"{place}: {text}", content, flat=True)
        tile.clicked.connect(partial(self.wanted.emit, problem.path))
        return tile


def _bar(title: str, other: QWidget) -> QWidget:
    result = frame(row(tag(title, "caption"), None, other, margins=(16, 0, 14, 0)))
    result.setFixedHeight(34)
    return result
