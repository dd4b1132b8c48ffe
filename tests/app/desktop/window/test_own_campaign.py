from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog

from forlorn.app.desktop.window.menus import window_with_menus
from forlorn.rules.custom.files import to_toml
from tests.app import hands
from tests.app.driver import Driver
from tests.rules.custom.club import definition, start
from tests.rules.custom.test_sentences import GOLD, rule


def test_the_house_rules_load_a_definition_after_a_preview(qtbot, tmp_path, monkeypatch):
    driver, path = Driver(qtbot, start("").campaign), tmp_path / "club.toml"
    path.write_text(to_toml(definition('currencies.gold = { name = "Gold", start = 1 }')))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))

    def confirm(preview):
        assert "added Gold" in hands.words(preview)
        hands.press(preview, "Change the rules")

    def load(dialog):
        with hands.in_dialog(confirm):
            hands.press(dialog, "Load a file…")

    with hands.in_dialog(load):
        driver.screen.open_house_rules()
    assert driver.session.view.rules.currencies == ("gold",)


def test_a_reminder_has_the_correction_form_one_click_away(qtbot):
    club = start(GOLD + rule('{ do = "remind", to = "organiser", text = "Pay the healer." }'))
    club.reach("Rule")
    driver, shown = Driver(qtbot, club.campaign), []
    assert "Pay the healer." in driver.words()

    def read(dialog):
        shown.append(hands.words(dialog))
        dialog.reject()

    with hands.in_dialog(read):
        driver.press("Correct a total…")
    assert "The difference goes in their ledger." in shown[0]


def test_the_menus_use_the_clubs_words_and_offer_no_supply_lines(qtbot):
    qtbot.addWidget(window := window_with_menus())
    window.show_campaign(start('words = { turn = "moon", armies = "hosts & fleets" }').campaign)
    shown = {each.text() for each in window.findChildren(QAction) if each.isVisible()}
    assert {"&Print moon pack…", "&Hosts && fleets"} <= shown
    assert "Supply lines" not in shown
    window.close_campaign()
    assert "&Print turn pack…" in {each.text() for each in window.findChildren(QAction)}
