"""The folded parts of a form, on a short screen."""

from PySide6.QtWidgets import QPlainTextEdit

from tests.app import hands
from tests.app.driver import Driver
from tests.rules.games.missions.league import league


def test_opening_a_fold_at_the_foot_of_a_form_scrolls_to_its_box(qtbot):
    driver = Driver(qtbot, league().campaign)
    driver.window.resize(1280, 560)
    hands.settle()
    driver.press("More")
    [box] = driver.now.stage.findChildren(QPlainTextEdit)
    qtbot.waitUntil(lambda: box.visibleRegion().boundingRect().height() == box.height())
