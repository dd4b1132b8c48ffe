"""One battle on the screen of results."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QMenu, QStackedWidget, QWidget

from forlorn.app.desktop.panels.prompts.base import Stage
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
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select
from forlorn.campaign.prompts.base import open_choices
from forlorn.campaign.view import View
from forlorn.rules.mechanics.album import photos
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.result_reports import Reports
from forlorn.rules.mechanics.words import listed

KEEP_SCORE = "Keep score of this game"
_TAKEN_BACK = "unplayed"  # the outcome, or the box, that withdraws a result


class BattleCard(QFrame):
    """It outlives each of its prompts, so that an answer moves nothing and loses nothing.

    A result is a winner, to click, or else scores, to type.
    """

    changed = Signal()
    answered = Signal(str, object)
    score_wanted = Signal()
    photos_wanted = Signal()
    unfolded = Signal()

    def __init__(self, asked: Asked, battle: Battle, stage: Stage, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("role", "sheet")
        self.setAccessibleName(f"Battle {battle.number}")
        self._stage, self._fates = stage, list[Choice]()
        self.fate: str | None = None  # what becomes of it, if it is not played
        self._take(asked, battle)
        choices = self._outcome.choices if self._outcome else ()
        outcomes = [each for each in choices if each.id != _TAKEN_BACK]
        self.winners = ChoiceTiles(outcomes, stage.banners, min(len(outcomes), 3) or 1)
        self.winners.choose(self._outcome.default if self._outcome else None)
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
        camera = button("", "link", "camera-outline", does=self.photos_wanted)
        camera.setAccessibleName(f"Photos of battle {battle.number}")
        camera.setToolTip("Add or remove photos")
        self._update = button("Update", "primary", does=self.send)
        policy = self.keep_score.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.keep_score.setSizePolicy(policy)
        self._slot = QStackedWidget()  # one place for both, so that nothing moves
        self._slot.setFixedSize(134, 36)
        self._slot.addWidget(self.unplayed)
        self._slot.addWidget(self._update)

        runs = [list(run) for _, run in groupby(self._boxes(self.form), lambda field: field.group)]
        self._rare = [f.but(folded=False) for run in runs if run[0].folded for f in run]
        self.panels: list[FormPanel] = []
        self._below = column(margins=(50, 4, 0, 4))
        more = Fold("More", below := frame(self._below))
        more.toggled.connect(self._unfold)
        self._verdict = Drawing()
        middle = self.winners if self._outcome else self._verdict
        top = row(self._head, middle, self._slot, more, camera, self.keep_score, grows=middle)
        layout = column(top, gap=4, margins=(12, 7, 12, 8))
        if usual := [field for run in runs if not run[0].folded for field in run]:
            layout.addLayout(column(self._panel(usual, self), margins=(50, 0, 0, 0)))
        layout.addWidget(below)
        self._reported = column(gap=4, margins=(50, 0, 0, 0))
        self._reports: object = None  # as they are shown
        layout.addLayout(self._reported)
        self.setLayout(layout)
        for each in (*self.panels, below):
            each.raise_()  # after the head, for the Tab key
        self._stands = self._as_entered()  # the answer that the campaign has, or will have next

    @property
    def is_entered(self) -> bool:
        return self._battle.result is not None

    @property
    def is_told(self) -> bool:
        """Whether it shows a result at all."""
        if self._outcome:
            return bool(self.winners.chosen)
        typed = (editor for panel in self.panels for editor in panel.editors)
        return self.is_entered or (
            not self.fate and any(each.answer() != each.field.default for each in typed)
        )

    @property
    def is_changed(self) -> bool:
        """Whether it shows a result that the campaign does not have."""
        return self.is_told and self._plain(self._checked()) != (self._as_entered() or {})

    @property
    def is_due(self) -> bool:
        """Whether the phase cannot close until something is said of it."""
        return bool(self._fates) and not (self.is_told or self.fate)

    def fits(self, asked: Asked, battle: Battle) -> bool:
        """It does not once an undo, or another program, has changed the result."""
        assert isinstance(asked.prompt, Form)
        keys = [[field.key for field in self._boxes(form)] for form in (asked.prompt, self.form)]
        return keys[0] == keys[1] and self._entered(asked.prompt, battle) == self._stands

    def show_battle(self, asked: Asked, battle: Battle, fate: Field | None) -> None:
        self._take(asked, battle)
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
        if (reports := (view.find(Reports, battle), photos(view, battle))) != self._reports:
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
            self._stands = self._plain(answer)
            self.answered.emit(self._id, answer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:  # it must not go on to close the phase
            self.send()
        else:
            super().keyPressEvent(event)

    def _take(self, asked: Asked, battle: Battle) -> None:
        assert isinstance(asked.prompt, Form)
        first = asked.prompt.fields[0]
        self._id, self.form, self._battle = asked.id, asked.prompt, battle
        self._outcome = first if isinstance(first, Select) else None

    def _boxes(self, form: Form) -> list[Field]:
        """All but the one that the head of the card stands for."""
        return [each for each in form.fields[bool(self._outcome) :] if each.key != _TAKEN_BACK]

    def _lead(self) -> dict[str, Answer]:
        if not self._outcome:
            return {_TAKEN_BACK: False} if self.is_entered else {}
        return {self._outcome.key: self.winners.chosen.id if self.winners.chosen else None}

    def _checked(self) -> dict[str, Answer] | None:
        with suppress(Refusal):
            return self.answer()
        return None

    @staticmethod
    def _plain(answer: dict[str, Answer] | None) -> dict[str, Answer] | None:
        """The same before and after it is entered."""
        return answer and {key: value for key, value in answer.items() if key != _TAKEN_BACK}

    def _entered(self, form: Form, battle: Battle) -> dict[str, Answer] | None:
        with suppress(Refusal):
            return self._plain(form.check({})) if battle.result else None
        return None

    def _as_entered(self) -> dict[str, Answer] | None:
        return self._entered(self.form, self._battle)

    def _panel(self, fields: Sequence[Field], parent: QWidget | None) -> FormPanel:
        panel = FormPanel(self.form.but(fields=fields), self._stage, parent, inset=True)
        panel.follow(self._lead())
        panel.changed.connect(self._type)
        self.panels.append(panel)
        return panel

    def _unfold(self) -> None:
        if not self._below.count():
            refill(self._below, self._panel(self._rare, self._below.parentWidget()))
        QTimer.singleShot(LAID_OUT_MS, self, self.unfolded.emit)

    def _choose(self) -> None:
        for panel in self.panels:
            with QSignalBlocker(panel):  # one review will do for them all
                panel.follow(self._lead())
        self.changed.emit()
        self.send()
        self._show_state()  # last, or Update would come and go for a result that is sent

    def _type(self) -> None:
        if not self._outcome:
            self.fate = None
        self._edit()

    def _edit(self) -> None:
        self._show_state()
        self.changed.emit()

    def _show_state(self) -> None:
        ready = self.is_changed and self._checked() is not None
        self._slot.setCurrentWidget(self._update if ready else self.unplayed)
        self._update.setText("Update" if self.is_entered or self._outcome else "Enter result")
        if not self._outcome:
            answer = self._checked() if self.is_told else None
            told = (f"{n.title}. {n.text}" for n in self.form.preview(answer)) if answer else ()
            sides = listed(self._stage.banners[side].name for side in self._battle.sides)
            self._verdict.show_sketch(Words(next(iter(told), sides), "muted"))
        fate = next((each.label for each in self._fates if each.id == self.fate), "")
        self.unplayed.setText(literal(shortened(fate, 12) or "If not played"))
        self.unplayed.setToolTip(tooltip(fate))

    def _fill_menu(self) -> None:
        menu = self.unplayed.menu()
        menu.clear()
        if self.is_entered:
            answer = {self._outcome.key: _TAKEN_BACK} if self._outcome else {_TAKEN_BACK: True}
            menu.addAction("Not played after all", partial(self.answered.emit, self._id, answer))
        elif not self._outcome:
            menu.addAction("Nobody scored: a draw", partial(self.answered.emit, self._id, {}))
        for choice in self._fates:
            text = ": ".join(filter(None, (choice.label, choice.blocked or choice.detail)))
            action = menu.addAction(literal(text), partial(self._settle, choice.id))
            action.setEnabled(not choice.blocked)

    def _settle(self, fate: str) -> None:
        self.fate = fate
        self.winners.clear()
        self._edit()
