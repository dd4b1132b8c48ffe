from datetime import date

import pytest
from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QLineEdit, QSpinBox

from forlorn.app.desktop.start.help import HelpWindow
from forlorn.app.desktop.start.wizard import NewCampaignWizard
from forlorn.rules.catalogue import rule_set
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES
from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.tools.house_rules.choices import in_force
from forlorn.rules.tools.house_rules.files import read_rules
from forlorn.rules.tools.week.deadlines import due
from tests.app import hands
from tests.app.desktop.designer.hands import Hands

CLUB = """format = "forlorn-rules"
version = 1
rules = "forlorn"
[options]
turns = 9
[house.detachments.hazards]
dice = "D6"
rows = [{ up_to = 6, text = "Mines: everywhere.", effect = "mines" }]
"""


@pytest.fixture
def driver(open_at):
    return open_at(EnterResult, games_each="any", mismatch="as_is")


@pytest.fixture
def offer_file(tmp_path, monkeypatch):
    def offer(text):
        (tmp_path / "club.toml").write_text(text)
        monkeypatch.setattr(
            QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "club.toml"), "")
        )

    return offer


def in_house_rules(driver, work):
    with hands.in_dialog(work):
        driver.screen.open_house_rules()


def turn_to(dialog, topic):
    [item] = dialog.topics.findItems(topic, Qt.MatchFlag.MatchStartsWith)
    dialog.topics.scrollToItem(item)
    hands.click(dialog.topics.viewport(), dialog.topics.visualItemRect(item).center())


def test_an_option_and_a_table_are_edited_checked_and_applied(driver):
    def edit(dialog):
        assert not dialog.go.isEnabled()
        hands.type_into(hands.find(dialog, "Turns in the campaign", QSpinBox), "9")
        turn_to(dialog, "Exploration")
        hands.type_into(hands.find(dialog, "Dice", QLineEdit), "d8")
        assert "Exploration, row 4: the last row has to reach 8" in dialog.status.text()
        assert not dialog.go.isEnabled()
        hands.press(dialog, "Remove row 1")
        hands.press(dialog, "Add a row")
        hands.type_into(hands.find(dialog, "Row 4, Up to", QSpinBox), "8")
        hands.type_into(hands.find(dialog, "Row 4, Text", QLineEdit), "<b>gold</b>")
        hands.pick_item(hands.find(dialog, "Row 4, Effect", QComboBox), 2)
        hands.type_into(hands.find(dialog, "Row 4, Amount", QSpinBox), "5")
        hands.click(dialog.go)

    in_house_rules(driver, edit)
    table = DETACHMENT_RULES(driver.session.view).exploration
    assert (table.dice, table.row(1).effect, table.row(8).amount) == ("D8", "nothing", 5)
    assert "Turn 1 of 9" in driver.words()
    assert "7–8 <b>gold</b>." in driver.table.log.text.toPlainText()


def test_help_follows_a_change_of_the_rules(driver):
    def shown():
        driver.window.show_rules("What a challenge wins")
        return driver.window.findChildren(HelpWindow)[-1].page.toPlainText()

    assert "You gain one flag a turn" in shown()
    driver.session.campaign.act("house.change", {"options": {"battle_gains": "every"}})
    assert "You gain a flag from every challenge" in shown()


def test_help_that_is_open_follows_a_change_and_keeps_its_place(driver):
    driver.window.show_rules("What a challenge wins")
    driver.session.campaign.act("house.change", {"options": {"battle_gains": "every"}})
    driver.screen.show_session()
    hands.settle()
    [shown] = driver.window.findChildren(HelpWindow)
    assert shown.isVisible() and shown.topic == "What a challenge wins"
    assert "You gain a flag from every challenge" in shown.page.toPlainText()


def test_a_loaded_file_is_only_a_draft_and_can_be_saved_again(driver, offer_file, tmp_path):
    before = driver.session.campaign.head

    def load(dialog):
        hands.press(dialog, "Load a file…")
        with hands.in_dialog(lambda chooser: chooser.accept()):
            hands.press(dialog, "Save to a file…")
        with hands.message_box("Discard"):
            hands.press(dialog, "Cancel")

    offer_file(CLUB)
    in_house_rules(driver, load)
    saved = read_rules(tmp_path / "house-rules.toml", rule_set)
    assert saved == read_rules(tmp_path / "club.toml", rule_set)
    assert driver.session.campaign.head == before


def test_a_bad_file_leaves_the_draft_alone(driver, offer_file):
    def load(dialog):
        with hands.message_box() as said:
            hands.press(dialog, "Load a file…")
        assert "Hazards, row 1: Effect: “lava”" in said[0]
        assert dialog.chosen == in_force(driver.session.view)
        dialog.reject()

    offer_file(CLUB.replace('"mines"', '"lava"'))
    in_house_rules(driver, load)


def test_the_rules_can_be_previewed_and_saved(driver, tmp_path):
    def save(pack):
        pack.save_to(tmp_path / "out")
        pack.reject()

    def print_them(dialog):
        with hands.in_dialog(save):
            hands.press(dialog, "Print the rules…")
        dialog.reject()

    in_house_rules(driver, print_them)
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"rules.pdf", "house-rules.pdf"}


def test_the_wizard_starts_the_next_campaign_from_a_file(qtbot, offer_file, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "forlorn.app.desktop.start.wizard.naming.NamingPage.path", lambda _: tmp_path / "c"
    )
    offer_file(CLUB)
    wizard = NewCampaignWizard()
    qtbot.addWidget(wizard)
    wizard.show()
    for name in ("Next", "Next", "Next", "Load a rules file…", "Next", "Create"):
        hands.press(wizard, name)
    with wizard.campaign as campaign:
        assert in_force(campaign.view()) == read_rules(tmp_path / "club.toml", rule_set)[1]


def test_the_week_sets_a_deadline_and_is_copied_for_the_chat(driver):
    def plan(dialog):
        dialog.day.setDate(QDate(2021, 1, 8))
        hands.press(dialog, "Set the deadline")
        assert "days overdue" in hands.words(dialog)
        assert "Play battle 1" in hands.words(dialog)
        hands.press(dialog, "Copy for the chat")
        dialog.accept()

    with hands.in_dialog(plan):
        driver.press("The week")
    assert due(driver.session.view) == date(2021, 1, 8)
    assert driver.table.timeline.week.text() == "Overdue: Fri 8 Jan"
    assert "\n- Play battle 1" in QGuiApplication.clipboard().text()


def test_a_shipped_game_is_bent_between_turns(open_at):
    driver = open_at(TakeAttendance)

    def edit(dialog):
        you = Hands(dialog)
        turn_to(dialog, "Features")
        hands.find(dialog, "Hive city, In play", QCheckBox).click()
        turn_to(dialog, "Our own features")
        you.press("Add a feature")
        you.type("Old shrine")
        you.pick_icon("church")
        you.type("F3, Z99", into="Territories, with commas")
        assert "no territory “Z99”" in dialog.status.text() and not dialog.go.isEnabled()
        you.type("F3", into="Territories, with commas")
        turn_to(dialog, "Our own rules")
        you.press("Add a modifier")
        assert you.offered("To") == ["your income", "the speed of your army"]
        you.press("Add a rule")
        you.type("Alms")
        assert [x for x in you.offered("When") if "army" in x or "season" in x] == []
        you.pick("Add an effect", "give you 1 VP")
        hands.click(dialog.go)

    in_house_rules(driver, edit)
    ours = in_force(driver.session.view).house
    assert ours["features.features.hive_city.in_play"] is False
    shrine = {"name": "Old shrine", "icon": "church", "territories": ["F3"]}
    assert ours["features.own"] == {"old_shrine": shrine}
    assert ours["own"]["rules"][0]["then"] == [{"do": "gain", "currency": "vp"}]
    assert "Rule change. Alms: " in driver.table.log.text.toPlainText()
