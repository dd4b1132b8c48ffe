"""Reaching any open prompt on a laptop, where their list has room for only a few."""

from tests.app import hands
from tests.app.driver import Driver
from tests.rules.games.missions.league import league


def test_an_optional_prompt_is_in_the_menu_of_them_all(qtbot):
    driver = Driver(qtbot, league().campaign)
    menu = hands.find(driver.now, "All open questions").menu()
    hands.choose_from(menu, "Change a mission")
    assert driver.session.current.title == "Change a mission"
    entries = [action.text() for action in menu.actions() if not action.isSeparator()]
    assert len(entries) == len(driver.session.prompts) - 1  # the result is with the closing
    assert "Ann" in entries[-1]
