"""An army's page, by mouse and keyboard."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.app import hands
from tests.app.driver import Driver
from tests.rules.mechanics.fighting.test_casualties import fight, invasion


@pytest.fixture
def driver(qtbot):
    table = fight(invasion(), alpha={"lost": 4, "kills": 1})
    table.end_turn()
    return Driver(qtbot, table.campaign)


def sit(driver, player):
    driver.session.take_seat(player)
    driver.screen.show_session()
    driver.show_map()


def open_army(driver):
    driver.press("Forces of Ann")


def key(driver, *keys):
    for each in keys:
        QTest.keyClick(driver.window.focusWidget(), each)
        hands.settle()


def typing(text):
    """Into the first box of the dialog that is about to open."""

    def fill():
        dialog = QApplication.activeModalWidget()
        box = dialog.findChild(QLineEdit)
        box.selectAll()
        QTest.keyClicks(box, text)
        dialog.go.click()

    QTimer.singleShot(0, fill)


def test_a_player_reads_a_units_story_and_renames_it_from_the_keyboard(driver):
    sit(driver, "p1")
    open_army(driver)
    key(driver, Qt.Key.Key_Down, Qt.Key.Key_Right)
    assert "1 kill, lost 4 models" in driver.table.army.story.text()
    typing("<b>Omega")
    key(driver, Qt.Key.Key_F2)
    driver.activate()
    assert driver.table.army.story.text().startswith("<b>Omega\n")
    assert "Ann renamed their Alpha" in driver.words()
    key(driver, Qt.Key.Key_Escape)
    assert driver.table.map.isVisible() and not driver.table.army.isVisible()


def test_a_forces_row_opens_it_and_it_can_be_named_there(driver):
    sit(driver, "p1")
    driver.press("Combat")
    typing("Ravens")
    driver.press("Name the forces…")
    assert driver.table.army.story.text().startswith("Ravens\n")


def test_a_secret_roster_goes_with_its_seat(driver):
    sit(driver, "p1")
    open_army(driver)
    assert "Alpha" in driver.words()
    driver.use_seat_menu("Public view")
    driver.show_map()
    assert "Alpha" not in driver.words(hidden_too=True)
    open_army(driver)
    assert "Only Ann can see what it holds" in driver.words()
    assert "Alpha" not in driver.words(hidden_too=True)
    assert "Correct its strength" not in driver.words()
