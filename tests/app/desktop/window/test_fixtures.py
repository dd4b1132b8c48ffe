"""The proposal in the window."""

from forlorn.rules.mechanics.fixtures.fixing import ChooseFixtures

SIX = ("Iron Wardens", "Ashen Host", "Void Kin", "Red Tithe", "Pale Choir", "Gilded Maw")


def test_one_click_accepts_the_proposal(open_at):
    driver = open_at(ChooseFixtures, SIX)
    assert "By dice:" in str(driver.words())
    driver.press("Fix the fixtures")
    assert driver.session.campaign.prompts()[0].title.startswith("Battle ")
