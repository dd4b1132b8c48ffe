"""The proposal in the window."""

from random import Random

from PySide6.QtCore import QPoint

from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.mechanics.fixtures.fixing import ChooseFixtures
from forlorn.rules.tools.bots.play import play
from tests.app import hands

SIX = ("Iron Wardens", "Ashen Host", "Void Kin", "Red Tithe", "Pale Choir", "Gilded Maw")


def test_one_click_accepts_the_proposal(open_at):
    driver = open_at(ChooseFixtures, SIX)
    assert "By dice:" in str(driver.words())
    driver.press("Fix the fixtures")
    assert driver.session.campaign.prompts()[0].title.startswith("Battle ")


def test_a_battles_scores_and_both_sides_losses_share_one_row(open_at):
    driver = open_at(ChooseFixtures, SIX)
    campaign = driver.session.campaign

    def both_have_losses(asked):
        is_a_result = isinstance(asked.step, EnterResult)
        return is_a_result and sum("Points lost" in f.group for f in asked.prompt.fields) == 2

    play(campaign, Random(1), both_have_losses)
    driver.session.move_on()
    driver.screen.show_session()
    driver.reach_prompt()
    hands.settle()
    rows = (card.panels[0].editors for card in driver.now.panel.cards.values())
    boxes = next(editors for editors in rows if len(editors) == 4)
    places = [each.mapTo(driver.window, QPoint()) for each in boxes]
    assert len({each.y() for each in places}) == 1 and len({each.x() for each in places}) == 4
