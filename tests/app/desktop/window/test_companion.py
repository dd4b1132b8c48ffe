from tests.app import hands
from tests.app.driver import Driver
from tests.rules.games.locations.war import War


def at_vosch():
    war = War()
    war.arrange("Palo", first="p3", second="p4")
    war.arrange("Vosch")
    return war


def test_the_window_stays_with_a_game_through_its_dice_until_it_is_handed_in(qtbot):
    war = at_vosch()
    driver = Driver(qtbot, war.campaign)
    board = driver.table.centre.scoreboard
    assert not board.isVisible()
    hands.press(driver.card(2), "Keep score of this game")
    driver.press("Begin the game")
    assert board.isVisible()
    driver.answer([6, 3])
    assert "Ann places a large blast" in hands.words(board)

    markers = [each.key for each in driver.session.current.prompt.fields if "marker" in each.group]
    driver.answer(dict.fromkeys(markers[:3], "p1"))
    driver.answer([1, 1])
    assert driver.session.current.title == "Round 2 of battle 2"
    assert "Ann: 3," in board.score.accessibleName() and driver.clipped() == []

    driver.answer({"then": "stop"})
    driver.press("Hand it in")
    assert war.battle(2).winner == "p1" and driver.card(2).is_entered


def test_a_game_in_progress_is_taken_up_on_opening_and_can_be_left(qtbot):
    war = at_vosch()
    war.answer("Keep score of battle 2", [1, 1])
    driver = Driver(qtbot, war.campaign)
    assert driver.session.current.title == "Round 1 of battle 2"
    driver.press("Battle results")
    driver.enter_result(war.battle(1).id, {"winner": "draw"})
    assert driver.card(1).is_entered and not driver.table.centre.scoreboard.isVisible()


def test_a_battle_is_arranged_by_clicking_its_location(qtbot):
    war = War()
    driver = Driver(qtbot, war.campaign)
    driver.press("Arrange a battle")
    driver.answer({"where": "Cotann", "first": "p3"})
    assert (war.battle(1).territory, war.battle(1).sides) == ("Cotann", ("p3", "p2"))
