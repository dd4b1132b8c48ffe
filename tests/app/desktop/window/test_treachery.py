"""A table of Treachery and Honour, played through the window."""

from PySide6.QtWidgets import QLabel

from tests.app import hands
from tests.app.driver import Driver
from tests.rules.games.treachery.club import ANN, BOB, CAT, begun, club

ANSWERS = {
    "your secret choices": {"agendas": ["oath"]},
    "your bid": {"bid": 1},
    "your true role": "Destroyer",
    "declare roles": dict.fromkeys((ANN, BOB, CAT), "Protector"),
    ": round 2": {"p2_points": 95},
    "final score": {"p2_painted": True},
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
        if title == ": round 1":
            assert "claims to be Protector" in str(driver.words())
            assert "Role: Destroyer" not in str(driver.words(hidden_too=True))
        driver.answer(ANSWERS.get(title, {}))
    assert curtains == 12
    assert game.totals("vp") == [0, 100, 0]


def test_a_table_has_the_scoreboard_with_its_rounds_and_dice(qtbot):
    game = begun("snipers")
    game.answer(": round 1", {"p2_points": 15})
    game.deed(2, "sniper_fire", CAT)
    driver = Driver(qtbot, game.campaign)
    driver.answer([1] * len(driver.session.current.prompt.labels))
    board = driver.table.centre.scoreboard
    assert board.isVisible() and hands.find(board, "Bob: 15", QLabel) and driver.clipped() == []
    words = str(hands.words(board))
    assert "Round 2" in words and "5 CP" in words and "Cat used Sniper Fire" in words
    assert "House rule. 60″ × 60″" in words and "if your Sniper Fire destroys a model" in words
