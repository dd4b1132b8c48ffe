"""The order in hand: its rule, its boxes, and all that it will lead to."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from forlorn.app.desktop.panels.inspector import Inspector
from forlorn.app.desktop.panels.prompts.base import PromptPanel
from forlorn.app.desktop.panels.stage import COLUMN
from forlorn.app.desktop.widgets.drawing import Drawing, card_of
from forlorn.app.desktop.widgets.layout import (
    Leftover,
    Scroller,
    column,
    laid_out_once,
    refill,
    row,
    rule,
)
from forlorn.app.desktop.widgets.marks import Banners
from forlorn.app.desktop.widgets.notes import note_sketch
from forlorn.app.desktop.widgets.sketch import Sketch, Words, across, down
from forlorn.app.desktop.widgets.text import button, label, literal
from forlorn.app.desktop.widgets.theme import restyle
from forlorn.app.desktop.widgets.tiles import ENTER
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Prompt

Action = tuple[str, Callable[[], object]]

_SIDE = 16
_UNDER_A_FORM = 92  # pixels, for what it will lead to


class OrderPane(QWidget):
    """Its buttons are at the foot and its boxes at the top, with what changes size between them."""

    topic_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The order in hand")
        self.room, self._topic = COLUMN, ""
        self._head, self._leads, self._totals = Drawing(), Drawing(role="notice"), Drawing()
        self.inspector = Inspector()
        self._boxes = column(gap=9)
        self._scroll = Scroller(gap=9, margins=(_SIDE, 0, _SIDE, 8), steady=True, on="panel")
        self._scroll.fill(self._head, self._boxes, self._leads, self.inspector)
        self._below = Leftover(column(rule(), self._totals), (_SIDE, 0, _SIDE, 0))
        self._below.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._below.setFixedHeight(_UNDER_A_FORM)
        self._status = label("", "small")
        self._others = column(gap=6)
        self._offered: dict[str, Callable[[], object]] = {}  # by its button's words
        self.main_button = button("", "primary", "check-bold")
        self.shut = button("Close", "link", "close")
        self.shut.setToolTip("Show the standings and your forces")
        self._rules = button("Read the rules", "link", "book-open-variant")
        self._rules.clicked.connect(lambda: self.topic_wanted.emit(self._topic))
        foot = column(self._status, self.main_button, self._others, gap=6)
        foot.addLayout(row(self._rules, None, self.shut))
        foot.setContentsMargins(_SIDE, 0, _SIDE, 0)
        layout = column(self._scroll, self._below, foot, gap=4, margins=(0, 12, 0, 6))
        layout.setStretchFactor(self._scroll, 1)
        self.setLayout(layout)

    def changing(self) -> AbstractContextManager[None]:
        """For several changes at once."""
        return laid_out_once(self, self._scroll.inner)

    def present(
        self, prompt: Prompt, room: int, banners: Banners, panels: Sequence[PromptPanel[Any]]
    ) -> None:
        self.room, self._topic, self._banners = room, prompt.topic, banners
        text = [Words(prompt.text, "muted")] if prompt.text else []
        about = (note_sketch(note, banners) for note in prompt.about)
        self._head.show_sketch(down(Words(prompt.title, "heading"), *text, *about, gap=6))
        refill(self._boxes, *panels)
        for panel in panels:
            panel.attended.connect(self._scroll.ensureWidgetVisible)
        self._rules.setVisible(bool(prompt.topic))
        self.inspector.setVisible(room == COLUMN)
        self._scroll.verticalScrollBar().setValue(0)

    def offer(self, main: str, others: Sequence[Action]) -> None:
        self.main_button.setText(literal(main))
        self.main_button.setVisible(bool(main))
        before, self._offered = self._offered, dict(others)
        if list(before) != list(self._offered):
            buttons = [self._button(text) for text in self._offered]
            pairs = [row(*buttons[n : n + 2], gap=6) for n in range(0, len(buttons), 2)]
            refill(self._others, *reversed(pairs))  # so that the first is always in one place

    def foresee(self, heading: str, notes: Iterable[Note]) -> None:
        notes, narrow = list(notes), self.room == COLUMN
        lines = [note_sketch(note, self._banners) for note in notes]
        self._leads.show_sketch(card_of(Words(heading, "caption"), *lines) if narrow else Sketch())
        self._leads.setVisible(narrow and bool(heading and notes))
        self._totals.show_sketch(Sketch() if narrow else down(*map(_brief, notes), gap=2))
        self._below.setVisible(not narrow and bool(heading))

    def say(self, words: str, tone: str = "") -> None:
        self._status.setText(words)
        self._status.setVisible(bool(words))
        restyle(self._status, "tone", tone)

    def clear(self) -> None:
        self.room = COLUMN
        for drawing in (self._head, self._leads, self._totals):
            drawing.show_sketch(Sketch())
        self.inspector.show_card(None, {})
        refill(self._boxes)
        self.offer("", ())
        self.say("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat() and self.main_button.isVisible():
            self.main_button.click()
        else:
            super().keyPressEvent(event)

    def _button(self, text: str) -> QPushButton:
        return button(text, "tight", does=lambda: self._offered[text]())


def _brief(note: Note) -> Sketch:
    words = Words(". ".join(filter(None, (note.title, note.text))), "", note.tone, "cut")
    return across(words, Words(note.aside, "muted", fit="tag"))
