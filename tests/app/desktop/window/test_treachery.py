"""A table of Treachery and Honour, played through the window."""

from tests.app import hands
from tests.app.driver import Driver
from tests.rules.games.treachery.club import ANN, BOB, CAT, begun, club

ANSWERS = {
    "your secret choices": {"agendas": ["oath"], "bid": 1, "role": "Destroyer"},
    "round 1": {f"{player}_claims": "Protector" for player in (ANN, BOB, CAT)},
    "round 2": {"marker_1": BOB, "marker_2": BOB},
    "final score": {"p2_painted": True, "defender_4": 2},
}


def test_the_companion_keeps_each_secret_behind_the_curtain_and_hands_in_the_score(qtbot):
    game = club(3, turns=1, dice="app")
    game.answer("Select battle size", {"size": "combat_patrol"})
    game.choose("shrines")
    driver, curtains = Driver(qtbot, game.campaign), 0
    driver.press("Keep score of this game")
    while not game.umpire.clock.finished:
        curtains += driver.curtain_is_down
        title = driver.reach_prompt().title.removeprefix("Table 1: ")
        if title == "round 2":
            assert "claims to be Protector" in str(driver.words())
            assert "Role: Destroyer" not in str(driver.words(hidden_too=True))
        driver.answer(ANSWERS.get(title, {}))
    assert curtains == 3
    assert game.totals("vp") == [0, 4 * 2 * 3 + 2 * 6 + 10, 0]


def test_a_table_has_the_scoreboard_with_its_rounds_and_dice(qtbot):
    game = begun("snipers")
    game.answer(": round 1", {"p2_points": 15})
    game.deed(2, "sniper_fire", CAT)
    driver = Driver(qtbot, game.campaign)
    driver.answer([1] * len(driver.session.current.prompt.labels))
    board = driver.table.centre.scoreboard
    assert (
        board.isVisible() and "Bob: 15" in board.score.accessibleName() and driver.clipped() == []
    )
    words = str(hands.words(board))
    assert "Round 2" in words and "5 CP" in words and "Cat used Sniper Fire" in words
    assert "House rule. 60″ × 60″" in words and "if your Sniper Fire destroys a model" in words
    hands.press(board, "Show the score in a window of its own")
    afar = driver.table.centre.score_screen
    assert afar.isVisible() and afar.accessibleName() == "Ann: 0, Bob: 15, Cat: 0, Dee: 0"
    driver.activate()
    driver.answer({"marker_1": ANN})
    assert afar.accessibleName().startswith("Ann: 5, Bob: 15")


def test_tables_are_entered_changed_and_voided_on_the_screen_of_results(qtbot):
    game = club(7, turns=1, dice="app")
    game.reach("Table 1: result")
    driver, (first, _) = Driver(qtbot, game.campaign), game.tables
    one, other = first.sides[:2]
    driver.enter_result(first.id, {f"{one}_points": 95, f"{other}_points": 90})
    assert game.tables[0].result.leaders == [one, other]
    card = driver.card(1)
    driver.enter_result(first.id, {f"{other}_painted": True})
    assert driver.card(1) is card and game.tables[0].winner == other
    assert not driver.now.main_button.isEnabled()
    hands.choose_from(driver.card(2).unplayed.menu(), "Void: Nobody scores")
    driver.activate()
    driver.press("Close the phase")
    assert sorted(game.totals("vp")) == [0, 0, 0, 0, 0, 90, 100]
