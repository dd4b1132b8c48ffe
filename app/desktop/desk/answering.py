"""A prompt answered in a dialog, with the panel that the table would use."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from forlorn.app.desktop.map_view.view import MapView
from forlorn.app.desktop.panels.prompts import PANELS
from forlorn.app.desktop.panels.prompts.base import Alternative, PromptPanel, Stage, Unfinished
from forlorn.app.desktop.panels.prompts.form import FormPanel
from forlorn.app.desktop.widgets.layout import Item, Scroll, column, frame, row, tab_in_order
from forlorn.app.desktop.widgets.notes import note_card
from forlorn.app.desktop.widgets.text import button, label
from forlorn.app.desktop.widgets.theme import current_palette, restyle
from forlorn.campaign.errors import Refusal
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form, PickPath, PickTerritory, Place, Prompt, Text
from forlorn.campaign.view import View
from forlorn.rules import reports

_BESIDE_A_MAP = 360


def needs_map(prompt: Prompt) -> bool:
    if isinstance(prompt, Form):
        return any(isinstance(field, Place) for field in prompt.fields)
    return isinstance(prompt, PickTerritory | PickPath)


def map_of(view: View) -> MapView:
    map = MapView()
    map.set_map(view.map)
    map.set_palette(current_palette())
    map.set_board(reports.board(view))
    return map


class Answering(QWidget):
    """The question, what the draft would do or why it is refused, and a map if it needs one."""

    reviewed = Signal(bool)  # whether the draft is a legal answer
    shortcut_taken = Signal(object)  # with an answer that takes one click, such as passing

    def __init__(self, prompt: Prompt, view: View) -> None:
        super().__init__()
        self._stage = stage = Stage(view.map, reports.board(view).banners)
        self.panel: PromptPanel[Any] = PANELS[type(prompt)](prompt, stage)
        self.status = label("", "small")
        self.map = map_of(view) if needs_map(prompt) else None
        self._preview = Scroll(keep=90)
        items: list[Item] = [label(prompt.title, "heading")]
        if prompt.text:
            items.append(label(prompt.text, "muted"))
        if prompt.about:
            items.append(note_card(prompt.about, stage.banners))
        body = Scroll(gap=9, margins=(0, 0, 8, 0), keep=140)
        body.fill(*items, self.panel, *map(self._shortcut, self.panel.alternatives()))
        parts = column(body, self._preview, self.status, grows=body)
        question = frame(parts)
        self.setLayout(row(question, *([self.map] if self.map else []), gap=14))
        if self.map:
            question.setFixedWidth(_BESIDE_A_MAP)
            self.map.picked.connect(self.panel.pick)
            self.map.set_explainer(self._explain)
        self.panel.attended.connect(body.ensureWidgetVisible)
        self.panel.changed.connect(self.review)
        self.panel.grew.connect(lambda: tab_in_order(self.window()))

    def answer(self) -> Answer:
        return self.panel.prompt.check(self.panel.draft())

    def review(self) -> None:
        try:
            self.answer()
        except Refusal as refusal:
            # A box that is still empty is no mistake.
            self.refuse(str(refusal), "" if self._is_unfinished(refusal) else "bad")
        else:
            self.status.hide()
        notes = self._consequences()
        self._preview.fill(note_card(notes, self._stage.banners, "notice"))
        self._preview.setVisible(bool(notes))
        if self.map:
            self.map.set_highlight(self.panel.highlight())
        self.reviewed.emit(self.status.isHidden())

    def refuse(self, reason: str, tone: str = "bad") -> None:
        self.status.setText(reason)
        self.status.show()
        restyle(self.status, "tone", tone)

    def _consequences(self) -> list[Note]:
        """What the draft would do. That is worth seeing before one gives a reason for it."""
        prompt = self.panel.prompt
        try:
            draft = self.panel.draft()
            if isinstance(draft, dict) and draft.get("reason") == "":
                draft["reason"] = "…"
            return list(prompt.preview(prompt.check(draft)))
        except Refusal:
            return []

    def _is_unfinished(self, refusal: Refusal) -> bool:
        editors = self.panel.editors if isinstance(self.panel, FormPanel) else []
        empty = (each for each in editors if each.answer() == "")
        required = any(isinstance(each.field, Text) and each.field.sample for each in empty)
        return required or isinstance(refusal, Unfinished)

    def _shortcut(self, alternative: Alternative) -> QPushButton:
        result = button(alternative.label)
        result.setEnabled(not alternative.blocked)
        result.setAutoDefault(False)
        result.clicked.connect(lambda: self.shortcut_taken.emit(alternative.answer))
        return result

    def _explain(self, territory: str) -> tuple[str, str] | None:
        reason = self.panel.why_not(territory)
        return (self._stage.place(territory), reason) if reason else None
