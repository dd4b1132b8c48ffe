import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QSpinBox

from forlorn.app.desktop.editor.window import MapEditor
from forlorn.app.desktop.start.wizard import NewCampaignWizard
from forlorn.map.files import read_map
from forlorn.map.text import to_text
from forlorn.rules import reports
from forlorn.rules.tools.map_checks.generator import generate
from tests.app.desktop.editor.desk import Desk
from tests.app.driver import Driver
from tests.app.hands import find, in_dialog, message_box, press, words
from tests.map.importing.foreign import layer, tmx
from tests.map.texts import map_text
from tests.rules.shipped import FORLORN

pytestmark = pytest.mark.usefixtures("steady")


def create(wizard):
    for _ in range(6):
        if "Create" not in words(wizard).split():
            press(wizard, "Next")
    press(wizard, "Create")


def test_a_map_is_drawn_saved_and_played_on(qtbot, tmp_path, monkeypatch):
    driver = Driver(qtbot)
    driver.press("Map editor")
    desk = Desk(driver.window.drawing_board.editor, monkeypatch)
    with qtbot.waitActive(desk.editor):
        desk.editor.activateWindow()
    desk.drag((0, 0))
    with message_box() as said:
        desk.press("Start a campaign…")
    assert "need 8 territories" in said[0]
    with message_box("Cancel"):
        assert not driver.window.close()

    desk.pick("Brush", "19 hexes")
    desk.drag((-1, 0), (1, 0))
    desk.use("Feature", "L1")
    desk.type("Title", "R&D <b>Isle</b>")
    desk.answer_with(tmp_path / "isle.toml")
    desk.press("Save")
    with in_dialog(create):
        desk.press("Start a campaign…")
    assert not desk.editor.isVisible()

    driver.activate()
    saved, campaign = read_map(tmp_path / "isle.toml"), driver.session.campaign
    assert campaign.map.source == saved.source and saved.name == "R&D <b>Isle</b>"
    assert saved.territories["L1"].features == ("spaceport",)
    driver.reach_prompt()
    driver.answer("L1")
    assert any(each["owner"] for each in reports.status(campaign.view())["territories"])


@pytest.fixture
def wizard(qtbot):
    dialog = NewCampaignWizard()
    qtbot.addWidget(dialog)
    dialog.show()
    press(dialog, "Next")
    yield dialog
    if dialog.result():
        dialog.campaign.close()


def bring(wizard, monkeypatch, path, text):
    path.write_text(text, "utf-8")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    press(wizard, "Use a map file…")


def test_the_wizard_says_all_that_a_map_lacks(wizard, monkeypatch, tmp_path):
    assert "needs 4 territories for each player" in words(wizard)
    assert "for up to 20 players" in words(wizard)
    poor = map_text('id = "A", hex = [0, 0], features = ["pub"]', body='rules = "fog"')
    bring(wizard, monkeypatch, tmp_path / "poor.toml", poor)
    press(wizard, "Next")
    for lack in ("need 8 territories", "“pub”", "“fog”", "cannot be played on this map"):
        assert lack in words(wizard)


def test_the_wizard_imports(wizard, monkeypatch, tmp_path):
    with in_dialog(lambda dialog: press(dialog, "Use this map")):
        bring(wizard, monkeypatch, tmp_path / "our_club.tmx", tmx(layer("1," * 36, 6, 6)))
    create(wizard)
    map = wizard.campaign.map
    assert (map.name, len(map.territories)) == ("Our club", 36)
    assert any("spaceport" in each.features for each in map.territories.values())


def test_the_wizard_generates_what_the_command_line_would(wizard):
    def ask(dialog):
        for name, number in (("Players", 4), ("Seed", 7)):
            find(dialog, name, QSpinBox).setValue(number)
        press(dialog, "Use this map")

    with in_dialog(ask):
        press(wizard, "Generate a map…")
    create(wizard)
    assert wizard.campaign.map.source == to_text(generate(FORLORN, 68, 4, 7))


def test_the_wizard_takes_an_edited_map(wizard, monkeypatch):
    press(wizard, "Open the editor…")
    desk = Desk(wizard.findChild(MapEditor), monkeypatch)
    desk.use("Erase", "F1")
    # The editor is modal here, so `message_box` would take it for the box.
    monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Discard)
    desk.press("Use this map")
    create(wizard)
    assert len(wizard.campaign.map.territories) == 82
