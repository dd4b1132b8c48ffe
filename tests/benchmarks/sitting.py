"""A bot at the real window, which answers with clicks and keys."""

from random import Random
from types import SimpleNamespace

from PySide6.QtCore import QAbstractAnimation, QSize
from PySide6.QtTest import QTest

from forlorn.app.desktop.window import screen
from forlorn.campaign.prompts import Form, Grid
from forlorn.rules.tools.bots.play import bot_answer
from tests.app import hands
from tests.app.driver import Driver
from tests.benchmarks.figures import milliseconds

SCREEN = QSize(1920, 1080)


def show(widget):
    widget.resize(SCREEN)
    widget.show()
    assert QTest.qWaitForWindowExposed(widget)
    hands.settle()


class Sitting(Driver):
    def __init__(self, campaign, *, patient=False):
        """A `patient` one, like a person, lets the map come to rest before each click."""
        screen.BOUNCE_MS = 0  # a bot's next click is no accident, however soon it comes
        screen.CampaignScreen.plays_reveals = False
        super().__init__(SimpleNamespace(addWidget=lambda _: None), campaign)
        self.campaign, self._generator = campaign, Random(1)
        self._patient = patient
        show(self.window)

    def answer_next(self):
        """Milliseconds from the click that confirms until the window has nothing left to do."""
        asked, answer = self._decide()
        self._let_the_map_rest()
        click, times = QTest.mouseClick, []

        def timed(*how):
            if self._patient:  # otherwise the map could glide from under the pointer
                hands.settle()  # scrolling to the button is no part of the answer
            serial, time = self.campaign.head.serial, milliseconds(_settled, click, *how)
            if self.campaign.head.serial > serial:
                times.append(time)
            self._let_the_map_rest()

        QTest.mouseClick = timed  # unittest.mock would add 5 MB to the figures for memory
        try:
            if not self.session.is_planning:
                self.answer(answer)
            elif asked.slot:
                self.give(asked.slot.word, _in_full(asked.prompt, answer))
            else:
                hands.click(self.planner.list.main_button)
        finally:
            QTest.mouseClick = click
        assert times, f"“{asked.title}” was not answered"
        return max(times)

    def send_next(self):
        """As Confirm would, but without the slow business of filling in the panel.

        Returns the milliseconds that it took.
        """
        asked, answer = self._decide()
        return milliseconds(_settled, self.now.answered.emit, asked.id, answer)

    def _let_the_map_rest(self):
        map = self.table.map
        if self._patient and map.isVisible():
            QTest.qWait(80)  # in which a glide sets off
            while map._glide.state() == QAbstractAnimation.State.Running or not map.sharp:
                QTest.qWait(10)

    def _decide(self):
        if not self.window.isActiveWindow():  # after a progress bar, with no window manager
            self.activate()
        while self.session.lingering or self.curtain_is_down:
            self.reach_prompt()
        asked = self.session.current
        if self.session.is_planning:  # their next order, and at last their seal
            asked = next(a for a in self.campaign.open_prompts() if a.actor == asked.actor)
        return asked, bot_answer(self.campaign, asked, self._generator)


def _in_full(prompt, answer):
    """A form opens with suggestions in it, which must be cleared where the bot wants none."""
    if not isinstance(prompt, Form):
        return answer
    full = prompt.check(answer)
    for field in prompt.fields:
        if isinstance(field, Grid) and (rows := prompt.suggested.get(field.key)):
            own = full.get(field.key) or {}
            full[field.key] = {r: dict.fromkeys(cells, 0) for r, cells in rows.items()} | own
    return {k: v for k, v in full.items() if k in prompt.suggested or k in answer}


def _settled(click, *how):
    click(*how)
    for _ in range(3):  # a layout can call for another, and that for a repaint
        hands.settle()
