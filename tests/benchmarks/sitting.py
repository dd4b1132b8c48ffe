"""A bot at the real window, which answers with clicks and keys."""

from random import Random
from types import SimpleNamespace

from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from forlorn.app.desktop.panels.results import ResultsPanel
from forlorn.app.desktop.window import screen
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
    def __init__(self, campaign):
        screen.BOUNCE_MS = 0  # a bot's next click is no accident, however soon it comes
        screen.CampaignScreen.plays_reveals = False
        super().__init__(SimpleNamespace(addWidget=lambda _: None), campaign)
        self.campaign, self._generator = campaign, Random(1)
        show(self.window)

    def answer_next(self):
        """Milliseconds from the click that confirms until the window has nothing left to do."""
        asked, answer = self._decide()
        serial = self.campaign.head.serial
        if isinstance(self.now.panel, ResultsPanel) and asked.aside:
            winners = self.now.panel.cards[asked.step.battle].winners
            button = winners.findChildren(QAbstractButton)[answer["winner"] != "attacker"]
        elif named := [each for each in self.now.panel.alternatives() if each.answer == answer]:
            button = hands.find(self.now, named[0].label)
        else:
            self.draft(answer)
            button = self.now.main_button
        time = milliseconds(_click, button)
        assert self.campaign.head.serial > serial, f"“{asked.title}” was not answered"
        return time

    def send_next(self):
        """As Confirm would, but without the slow business of filling in the panel."""
        asked, answer = self._decide()
        self.now.answered.emit(asked.id, answer)
        hands.settle()

    def _decide(self):
        while self.session.lingering or self.curtain_is_down:
            self.reach_prompt()
        asked = self.session.current
        return asked, bot_answer(self.campaign, asked, self._generator)


def _click(button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    for _ in range(3):  # a layout can call for another, and that for a repaint
        hands.settle()
