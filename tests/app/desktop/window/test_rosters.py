"""A roster's dialog in the whole window."""

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from forlorn.app import api
from forlorn.campaign.engine import Campaign
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.units.lists import read_text
from forlorn.rules.mechanics.units.roster import Roster
from tests.app import hands
from tests.app.driver import Driver
from tests.rules.mechanics.units.lists.texts import APP, SIGMAR


@pytest.fixture
def driver(qtbot, tmp_path):
    api.new(tmp_path / "m.forlorn", ["Ann", "Bob"], rules="missions").close()
    driver = Driver(qtbot, Campaign.open(tmp_path / "m.forlorn", RULE_SETS))
    driver.reach_prompt()
    return driver


def test_a_pasted_list_becomes_the_players_roster(driver):
    hands.import_list(driver.now.panel.editors[0], APP)
    assert driver.clipped() == []
    hands.click(driver.now.main_button)
    [roster] = driver.session.view.all(Roster)
    assert [unit.id for unit in roster.units] == ["marshal", "rangers", "carrier"]


def test_the_preview_shows_every_warning_whole(driver):
    text = SIGMAR + "About 40 pts of mines, and of wire and stakes to go with them\n" * 8
    QApplication.clipboard().setText(text)
    hands.click(driver.now.panel.editors[0].control)
    dialog = QApplication.activeModalWidget()
    hands.press(dialog, "Paste a list")
    shown = {each.text() for each in dialog.findChildren(QLabel)}
    warnings = set(read_text(text).warnings)
    assert len(warnings) == 13 and warnings <= shown
    dialog.reject()


def test_the_curtain_closes_the_dialog_and_its_file_chooser(driver):
    hands.click(driver.now.panel.editors[0].control)
    dialog = QApplication.activeModalWidget()
    hands.press(dialog, "Import a file…")
    driver.session.call(driver.session.view.players[1].id)
    driver.screen.show_session()
    hands.settle()
    assert driver.curtain_is_down
    assert not driver.window.findChildren(QDialog)
