"""Every battle's result on one screen, with the closing of the phase."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from forlorn.app.desktop.panels.battle_card import BattleCard
from forlorn.app.desktop.panels.prompts.base import PromptPanel, Unfinished
from forlorn.app.desktop.widgets.layout import column, refill
from forlorn.campaign.asking import Asked
from forlorn.campaign.errors import Refusal
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import CloseBattles, ResultQuestion
from forlorn.rules.mechanics.companion.course import CompanionQuestion


def gathered(prompts: Sequence[Asked], view: View) -> list[Asked]:
    """The prompts that the screen of results stands for, the closing first. Or none."""
    closing = next((each for each in prompts if isinstance(each.step, CloseBattles)), None)
    if not (closing and closing.step and isinstance(closing.prompt, Form)):
        return []
    results = {
        each.step.battle: each
        for each in prompts
        if isinstance(each.step, ResultQuestion) and isinstance(each.prompt, Form)
    }
    battles = closing.step.meanings(view)
    carded = all(battles.get(field.key) in results for field in closing.prompt.fields)
    return [closing, *results.values()] if results and carded else []


class ResultsPanel(PromptPanel[Form]):
    """Its own prompt is the closing of the phase. Each card answers its battle's."""

    prompt_chosen = Signal(str)
    photos_wanted = Signal(str)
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
            if isinstance(asked.step, ResultQuestion)
        ]
        self._companions = {
            a.step.battle: a.id for a in prompts if isinstance(a.step, CompanionQuestion)
        }
        cards = {}
        for battle, asked in sorted(results, key=lambda pair: pair[0].number):
            card = self.cards.get(battle.id)
            cards[battle.id] = (
                card if card and card.fits(asked, battle) else self._card(asked, battle)
            )
            cards[battle.id].show_battle(asked, battle, outcomes.get(battle.id))
            cards[battle.id].show_reports(view, battle.id)
            cards[battle.id].keep_score.setVisible(battle.id in self._companions)
        if list(cards.values()) != list(self.cards.values()):
            refill(self._rows, *cards.values())
        self.cards = cards

    def draft(self) -> dict[str, Answer]:
        for card in self.cards.values():
            try:
                if card.is_told:
                    card.answer()
            except Refusal as refusal:
                raise Refusal(f"{card.accessibleName()}: {refusal}") from None
        waiting = [c for c in self.cards.values() if c.is_due]
        if waiting:
            name = waiting[0].accessibleName()
            told = "click the winner" if waiting[0].winners.first_stop() else "type the scores"
            raise Unfinished(f"{name}: {told}, or say that it was not played.")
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
        return next(
            (card.winners.first_stop() or card.panels[0].first_stop() for card in waiting), None
        )

    def _card(self, asked: Asked, battle: Battle) -> BattleCard:
        card = BattleCard(asked, battle, self.stage, self)
        card.changed.connect(partial(self._attend, battle.id))
        card.score_wanted.connect(lambda: self.prompt_chosen.emit(self._companions[battle.id]))
        card.photos_wanted.connect(partial(self.photos_wanted.emit, battle.id))
        card.unfolded.connect(lambda: self.attended.emit(card.panels[-1]))
        card.answered.connect(self.answered)
        return card

    def _attend(self, battle: str) -> None:
        self._in_hand = battle
        self.changed.emit()
