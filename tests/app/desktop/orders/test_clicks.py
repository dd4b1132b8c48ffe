"""What a club's week costs in the real window. Run with -s to see the counts."""

from collections import Counter
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from forlorn.app.desktop.orders.cards import is_on_the_map
from forlorn.app.desktop.panels.results import ResultsPanel
from forlorn.app.desktop.window.screen import CampaignScreen
from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.prompts import PickPath
from forlorn.rules.catalogue import RULE_SETS, map_for
from forlorn.rules.mechanics.armies.deployment import Deploy
from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.tools.bots.play import bot_answer, play
from tests.app import hands
from tests.app.driver import Driver

SIX = ("Iron Wardens", "Ashen Host", "Void Kin", "Red Tithe", "Pale Choir", "Gilded Maw")


class Tally:
    """It stands between the hands and Qt. Every key but Tab and the digits counts as a click."""

    def __init__(self):
        self.counts, self.doing = Counter(), ""

    def mouseClick(self, *how):
        self.counts[self.doing] += 1
        QTest.mouseClick(*how)

    def keyClick(self, widget, key, *how):
        self.counts[self.doing] += key != Qt.Key.Key_Tab
        QTest.keyClick(widget, key, *how)

    def keyClicks(self, widget, text):
        self.counts[self.doing] += sum(not letter.isdigit() for letter in text)
        QTest.keyClicks(widget, text)


def keenest(order, generator):
    """An attack where there is one, and otherwise anywhere that is lit."""
    prompt = order.prompt
    paths = isinstance(prompt, PickPath)
    answers = [list(route) for route in prompt.routes.values()] if paths else list(prompt.legal)
    attacks = [a for a in answers if any(note.tone == "battle" for note in prompt.preview(a))]
    return generator.choice(attacks or answers)


def sit(driver, generator):
    """Every order that comes to hand is given, so no click is saved by holding."""
    while order := driver.planner.order:
        answer = keenest(order, generator) if is_on_the_map(order) else order.prompt.example()
        driver.give(order.word, answer)
    driver.press("Seal my orders")


def enter_results(driver, generator):
    """Each side's losses are typed, and then the winner is clicked."""
    campaign = driver.session.campaign
    for asked in driver.session.prompts:
        if isinstance(asked.step, EnterResult):
            card = driver.now.panel.cards[asked.step.battle]
            editors = (each for panel in card.panels for each in panel.editors)
            boxes = [each.control for each in editors if each.field.key.endswith("_losses")]
            for box in boxes:
                hands.click(box) if box is boxes[0] else hands.key("Tab")
                hands.type_keys("90")
                assert box.value() == 90
            winner = asked.prompt.fields[0].key
            driver.enter_result(
                asked.step.battle, {winner: bot_answer(campaign, asked, generator)[winner]}
            )
    driver.press("Close the phase")


def a_week(driver, tally, generator):
    session, turn = driver.session, driver.session.view.turn
    while session.view.turn == turn and not session.view.clock.finished:
        if driver.screen.currentWidget() is driver.screen.theatre:
            tally.doing = "reveals"
            hands.click(driver.screen.theatre)
        elif driver.curtain_is_down:
            tally.doing = "curtains"
            driver.press("Lift the curtain")
        elif session.is_planning:
            tally.doing = "orders"
            sit(driver, generator)
        elif isinstance(driver.now.panel, ResultsPanel):
            tally.doing = "results"
            enter_results(driver, generator)
        else:
            tally.doing = "the rest"
            if session.lingering:
                driver.press("Continue")
            else:
                driver.answer(session.current.example())


def weeks(qtbot, monkeypatch, seed, turns):
    rules, generator = RULE_SETS["forlorn"], Random(seed)
    founding = Founding(
        name="Club", rules=rules, map=map_for(rules), entrants=[Entrant(name) for name in SIX]
    )
    campaign = Campaign.found(founding, generator=generator)
    while not campaign.view().turn:  # armies are kept in points, as is usual
        play(campaign, generator, lambda a: isinstance(a.step, Deploy) or campaign.view().turn > 0)
        if not campaign.view().turn:
            asked = campaign.open_prompts().first()
            campaign.answer(asked.id, asked.example())
    driver, tally = Driver(qtbot, campaign), Tally()
    monkeypatch.setattr(hands, "QTest", tally)
    for _ in range(turns):
        tally.counts = Counter()
        a_week(driver, tally, generator)
        yield tally.counts


@pytest.fixture(autouse=True)
def with_reveals(monkeypatch):
    monkeypatch.setattr(CampaignScreen, "plays_reveals", True)


def test_a_week_of_six_players_takes_at_most_sixty_clicks(qtbot, monkeypatch):
    for counts in weeks(qtbot, monkeypatch, seed=2, turns=1):
        print(counts.total(), dict(counts))
        assert counts["curtains"] >= len(SIX) and counts["orders"] > 3 * len(SIX)
        assert counts["results"] > 3 and counts["reveals"]
        assert counts.total() <= 60, counts
