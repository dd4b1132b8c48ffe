"""Every battle's result on one screen, with the closing of the phase."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QMenu, QStackedWidget, QWidget

from forlorn.app.desktop.panels.prompts.base import PromptPanel, Stage, Unfinished
from forlorn.app.desktop.panels.prompts.choices import ChoiceTiles
from forlorn.app.desktop.panels.prompts.form import LAID_OUT_MS, FormPanel
from forlorn.app.desktop.panels.reported import reported
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import column, frame, refill, row
from forlorn.app.desktop.widgets.marks import Hex
from forlorn.app.desktop.widgets.sketch import Words, across, down
from forlorn.app.desktop.widgets.text import Fold, button, literal, shortened, tooltip
from forlorn.app.desktop.widgets.tiles import ENTER
from forlorn.campaign.asking import Asked
from forlorn.campaign.errors import Refusal
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select
from forlorn.campaign.prompts.base import open_choices
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import CloseBattles, EnterResult
from forlorn.rules.mechanics.companion.course import CompanionQuestion
from forlorn.rules.mechanics.result_reports import Reports

KEEP_SCORE = "Keep score of this game"
_TAKEN_BACK = "unplayed"  # the outcome that withdraws a result


def gathered(prompts: Sequence[Asked], view: View) -> list[Asked]:
    """The prompts that the screen of results stands for, the closing first. Or none."""
    closing = next((each for each in prompts if isinstance(each.step, CloseBattles)), None)
    if not (closing and closing.step and isinstance(closing.prompt, Form)):
        return []
    results = {
        each.step.battle: each
        for each in prompts
        if isinstance(each.step, EnterResult)
        and isinstance(each.prompt, Form)
        and isinstance(each.prompt.fields[0], Select)
    }
    battles = closing.step.meanings(view)
    carded = all(battles.get(field.key) in results for field in closing.prompt.fields)
    return [closing, *results.values()] if results and carded else []


class BattleCard(QFrame):
    """It outlives each of its prompts, so that an answer moves nothing and loses nothing."""

    changed = Signal()
    grew = Signal()
    answered = Signal(str, object)
    score_wanted = Signal()
    unfolded = Signal()

    def __init__(self, asked: Asked, battle: Battle, stage: Stage) -> None:
        super().__init__()
        self.setProperty("role", "sheet")
        self.setAccessibleName(f"Battle {battle.number}")
        self._stage, self._fates = stage, list[Choice]()
        self.fate: str | None = None  # what becomes of it, if it is not played
        self._take(asked)
        outcomes = [each for each in self._outcome.choices if each.id != _TAKEN_BACK]
        self.winners = ChoiceTiles(outcomes, stage.banners, min(len(outcomes), 3))
        self.winners.choose(self._outcome.default)
        self.winners.changed.connect(self._choose)
        self._head = Drawing()
        self._head.setFixedWidth(190)
        self.unplayed = button("", "seat")
        self.unplayed.setAccessibleName(f"Battle {battle.number} was not played")
        self.unplayed.setMenu(menu := QMenu(self.unplayed))
        menu.aboutToShow.connect(self._fill_menu)
        self.keep_score = button("", "link", "scoreboard-outline", does=self.score_wanted)
        self.keep_score.setAccessibleName(KEEP_SCORE)
        self.keep_score.setToolTip(KEEP_SCORE)
        self._update = button("Update", "primary", does=self.send)
        policy = self.keep_score.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.keep_score.setSizePolicy(policy)
        self._slot = QStackedWidget()  # one place for both, so that nothing moves
        self._slot.setFixedSize(134, 36)
        self._slot.addWidget(self.unplayed)
        self._slot.addWidget(self._update)

        runs = [list(run) for _, run in groupby(self.form.fields[1:], lambda field: field.group)]
        self._rare = [replace(f, folded=False) for run in runs if run[0].folded for f in run]
        self.panels: list[FormPanel] = []
        self._below = column(margins=(50, 4, 0, 4))
        more = Fold("More", below := frame(self._below))
        more.toggled.connect(self._unfold)
        top = row(self._head, self.winners, self._slot, more, self.keep_score, grows=self.winners)
        layout = column(top, gap=4, margins=(12, 7, 12, 8))
        if usual := [field for run in runs if not run[0].folded for field in run]:
            layout.addLayout(column(self._panel(usual), margins=(50, 0, 0, 0)))
        layout.addWidget(below)
        self._reported = column(gap=4, margins=(50, 0, 0, 0))
        self._reports: Reports | None = None
        layout.addLayout(self._reported)
        self.setLayout(layout)
        self._stands = self._checked()  # the answer that the campaign has, or will have next

    @property
    def is_entered(self) -> bool:
        return self._outcome.default is not None

    @property
    def is_changed(self) -> bool:
        """Whether it shows a result that the campaign does not have."""
        return bool(self.winners.chosen) and self._checked() != (self._entered(self.form) or {})

    @property
    def is_due(self) -> bool:
        """Whether the phase cannot close until something is said of it."""
        return bool(self._fates) and not (self.winners.chosen or self.fate)

    def fits(self, asked: Asked) -> bool:
        """It does not once an undo, or another program, has changed the result."""
        assert isinstance(asked.prompt, Form)
        keys = [[field.key for field in form.fields] for form in (asked.prompt, self.form)]
        return keys[0] == keys[1] and self._entered(asked.prompt) == self._stands

    def show_battle(self, asked: Asked, battle: Battle, fate: Field | None) -> None:
        self._take(asked)
        self._fates = list(fate.choices) if isinstance(fate, Select) else []
        if self.fate not in open_choices(self._fates):
            self.fate = fate.default if fate else None
        self.unplayed.setEnabled(bool(fate) or self.is_entered)
        icon, tone = ("check-bold", "good") if self.is_entered else ("sword-cross", "bad")
        name = down(
            Words(f"Battle {battle.number}", "caption", fit="cut"),
            Words(battle.title, "strong", fit="cut"),
            gap=0,
        )
        self._head.show_sketch(across(Hex(icon, None, tone, size=40), name, gap=10))
        self._show_state()

    def show_reports(self, view: View, battle: str) -> None:
        if (reports := view.find(Reports, battle)) != self._reports:
            self._reports = reports
            refill(self._reported, *reported(view, battle, self._stage.banners, self._accept))

    def _accept(self, answer: Answer) -> None:
        self.answered.emit(self._id, answer)

    def answer(self) -> dict[str, Answer]:
        """Raises a `Refusal` until it is a legal one."""
        answer = self._lead()
        for panel in self.panels:
            answer |= panel.draft()
        return self.form.check(answer)

    def send(self) -> None:
        if self.is_changed and (answer := self._checked()):
            self._stands = answer
            self.answered.emit(self._id, answer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:  # it must not go on to close the phase
            self.send()
        else:
            super().keyPressEvent(event)

    def _take(self, asked: Asked) -> None:
        assert isinstance(asked.prompt, Form)
        outcome = asked.prompt.fields[0]
        assert isinstance(outcome, Select)
        self._id, self.form, self._outcome = asked.id, asked.prompt, outcome

    def _lead(self) -> dict[str, Answer]:
        return {self._outcome.key: self.winners.chosen.id if self.winners.chosen else None}

    def _checked(self) -> dict[str, Answer] | None:
        with suppress(Refusal):
            return self.answer()
        return None

    @staticmethod
    def _entered(form: Form) -> dict[str, Answer] | None:
        with suppress(Refusal):
            return form.check({})
        return None

    def _panel(self, fields: Sequence[Field]) -> FormPanel:
        panel = FormPanel(self.form.but(fields=fields), self._stage, inset=True)
        panel.follow(self._lead())
        panel.changed.connect(self._edit)
        self.panels.append(panel)
        return panel

    def _unfold(self) -> None:
        if not self._below.count():
            refill(self._below, self._panel(self._rare))
            self.grew.emit()
        QTimer.singleShot(LAID_OUT_MS, self, self.unfolded.emit)

    def _choose(self) -> None:
        for panel in self.panels:
            panel.follow(self._lead())
        self._edit()
        self.send()

    def _edit(self) -> None:
        self._show_state()
        self.changed.emit()

    def _show_state(self) -> None:
        ready = self.is_changed and self._checked() is not None
        self._slot.setCurrentWidget(self._update if ready else self.unplayed)
        fate = next((each.label for each in self._fates if each.id == self.fate), "")
        self.unplayed.setText(literal(shortened(fate, 12) or "If not played"))
        self.unplayed.setToolTip(tooltip(fate))

    def _fill_menu(self) -> None:
        menu = self.unplayed.menu()
        menu.clear()
        for choice in self._outcome.choices:
            if choice.id == _TAKEN_BACK:
                answer = {self._outcome.key: choice.id}
                menu.addAction(choice.label, partial(self.answered.emit, self._id, answer))
        for choice in self._fates:
            text = ": ".join(filter(None, (choice.label, choice.blocked or choice.detail)))
            action = menu.addAction(literal(text), partial(self._settle, choice.id))
            action.setEnabled(not choice.blocked)

    def _settle(self, fate: str) -> None:
        self.fate = fate
        self.winners.clear()
        self._edit()


class ResultsPanel(PromptPanel[Form]):
    """Its own prompt is the closing of the phase. Each card answers its battle's."""

    prompt_chosen = Signal(str)
    answered = Signal(str, object)

    def build(self) -> QLayout:
        self.cards: dict[str, BattleCard] = {}  # by battle
        self._keys: Mapping[str, str] = {}  # of the closing's fields: each one's battle
        self._companions: dict[str, str] = {}  # by battle: the prompt that keeps its score
        self._in_hand = ""
        self._rows = column(gap=8)
        return self._rows

    def show_prompts(self, closing: Asked, prompts: Sequence[Asked], view: View) -> None:
        assert closing.step and isinstance(closing.prompt, Form)
        self.prompt, self._keys = closing.prompt, closing.step.meanings(view)
        outcomes = {self._keys.get(field.key): field for field in self.prompt.fields}
        results = [
            (view.get(Battle, asked.step.battle), asked)
            for asked in prompts
            if isinstance(asked.step, EnterResult)
        ]
        self._companions = {
            a.step.battle: a.id for a in prompts if isinstance(a.step, CompanionQuestion)
        }
        cards = {}
        for battle, asked in sorted(results, key=lambda pair: pair[0].number):
            card = self.cards.get(battle.id)
            cards[battle.id] = card if card and card.fits(asked) else self._card(asked, battle)
            cards[battle.id].show_battle(asked, battle, outcomes.get(battle.id))
            cards[battle.id].show_reports(view, battle.id)
            cards[battle.id].keep_score.setVisible(battle.id in self._companions)
        if list(cards.values()) != list(self.cards.values()):
            refill(self._rows, *cards.values())
        self.cards = cards

    def draft(self) -> dict[str, Answer]:
        for card in self.cards.values():
            try:
                if card.winners.chosen:
                    card.answer()
            except Refusal as refusal:
                raise Refusal(f"{card.accessibleName()}: {refusal}") from None
        waiting = [c for c in self.cards.values() if c.is_due]
        if waiting:
            name = waiting[0].accessibleName()
            raise Unfinished(f"{name}: click the winner, or say that it was not played.")
        asked = (field.key for field in self.prompt.fields if field.key in self._keys)
        return {key: self.cards[self._keys[key]].fate for key in asked}

    @property
    def has_changes(self) -> bool:
        return any(card.is_changed for card in self.cards.values())

    def send_changes(self) -> None:
        for card in list(self.cards.values()):
            card.send()

    def consequences(self) -> Iterator[Note]:
        """What the result in hand will lead to."""
        if card := self.cards.get(self._in_hand):
            with suppress(Refusal):
                yield from card.form.preview(card.answer())

    def first_stop(self) -> QWidget | None:
        waiting = (card for card in self.cards.values() if not card.is_entered)
        return next((card.winners.first_stop() for card in waiting), None)

    def _card(self, asked: Asked, battle: Battle) -> BattleCard:
        card = BattleCard(asked, battle, self.stage)
        card.changed.connect(partial(self._attend, battle.id))
        card.score_wanted.connect(lambda: self.prompt_chosen.emit(self._companions[battle.id]))
        card.unfolded.connect(lambda: self.attended.emit(card.panels[-1]))
        card.grew.connect(self.grew)
        card.answered.connect(self.answered)
        return card

    def _attend(self, battle: str) -> None:
        self._in_hand = battle
        self.changed.emit()
