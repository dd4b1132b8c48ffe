"""The mission pack's league, played through the window."""

from tests.app.driver import Driver
from tests.rules.games.missions.league import UNITS, league


def test_a_game_goes_from_army_lists_to_a_trait(qtbot):
    table = league(progression="on", missions="free", turns=2)
    driver = Driver(qtbot, table.campaign)
    showings = {"rangers": {"heroes": 2}, "captain": {"lost": 1}}
    answers = [
        *[{"roster": UNITS}] * 2,
        {"mission": "13"},
        {"winner": "attacker", "attacker_score": 9, "attacker_units": showings},
        {},
        *([1], [3], "shooting"),
    ]
    for answer in answers:
        driver.reach_prompt()
        driver.answer(answer)
    driver.show_map()
    assert "Captain (0 XP, injured) and Rangers (5 XP, Shooting Specialist)" in driver.words()
    assert table.cvp("Ann") == 1


def test_two_clicks_swap_two_players_and_one_fixes_the_pairings(qtbot):
    table = league(5, pairing="swiss")
    table.reach("Who plays whom?")
    driver = Driver(qtbot, table.campaign)
    driver.press("Eve")
    driver.press("Bob")
    assert "Bob has a bye" in driver.words()
    driver.press("Fix the pairings")
    assert table.games() == [("Ann", "Eve"), ("Cat", "Dan")]


def test_by_hand_each_click_seats_a_player(qtbot):
    table = league(4, pairing="by_hand")
    table.reach("Who plays whom?")
    driver = Driver(qtbot, table.campaign)
    assert not driver.now.main_button.isEnabled()
    for name in ("Bob", "Dan", "Cat", "Ann", "Fix the pairings"):
        driver.press(name)
    assert table.games() == [("Bob", "Dan"), ("Ann", "Cat")]
