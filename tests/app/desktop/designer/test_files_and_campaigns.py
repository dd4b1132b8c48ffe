import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from forlorn.app.desktop.designer import document, window
from forlorn.app.desktop.designer.window import Designer
from forlorn.app.desktop.editor.window import MapEditor
from forlorn.app.desktop.lab.window import LabWindow
from forlorn.app.desktop.start.wizard import NewCampaignWizard
from forlorn.app.desktop.window.menus import window_with_menus
from forlorn.app.desktop.window.organiser_menu import fill_organiser_menu
from forlorn.rules.custom import template_files
from forlorn.rules.custom.checks.review import problems
from forlorn.rules.custom.files import read_definition, template
from forlorn.rules.custom.sentences.scene import defined
from tests.app.desktop.designer.hands import Hands
from tests.rules.custom.club import start

Button = QMessageBox.StandardButton


def next_dialog(use):
    QTimer.singleShot(0, lambda: use(QApplication.activeModalWidget()))


def answer(button):
    next_dialog(lambda box: box.button(button).click())


@pytest.fixture
def saved(home, monkeypatch):
    monkeypatch.setattr(document, "choose_place", lambda *_: home / "ours.toml")
    return home / "ours.toml"


def test_closing_offers_to_save(designing, saved):
    you = designing("land-grab")
    you.type("Ours")
    answer(Button.Cancel)
    assert not you.window.close()
    answer(Button.Save)
    assert you.window.close()
    assert read_definition(saved).title == "Ours"
    assert not document.unsaved_work()


def test_work_that_a_crash_left_is_offered_again(designing):
    lost = designing("land-grab")
    lost.type("Ours")
    lost.window.catch_up()
    you = designing("land-grab")
    you.window.show_templates()
    you.press("Carry on with them")
    assert you.definition.title == "Ours"
    assert you.window.isWindowModified() and you.window.document.path is None


def test_a_file_with_comments_is_not_written_over(designing, saved, home):
    theirs, text = home / "theirs.toml", template_files()["land-grab"].read_text("utf-8")
    theirs.write_text(text, "utf-8")
    you = designing("land-grab")
    you.window.document.open(theirs)
    you.type("Ours")
    next_dialog(lambda box: next(x for x in box.buttons() if "Save as" in x.text()).click())
    assert you.window.document.save()
    assert theirs.read_text("utf-8") == text
    assert read_definition(saved).title == "Ours"


def test_try_it_and_print_use_the_draft(designing, monkeypatch):
    tried, printed = [], []
    monkeypatch.setattr(LabWindow, "start", lambda lab: tried.append(lab.setup.experiment()))
    monkeypatch.setattr(window, "run", lambda dialog: printed.append(dialog.checklist.ticked()))
    you = designing("land-grab")
    you.type("Ours")
    you.press("Print…")
    you.press("Try it")
    assert (tried[0].games, tried[0].rules.title) == (200, "Ours")
    assert [each.file_name for each in printed[0]] == ["rules.pdf"]


def test_a_map_comes_back_from_the_editor(designing):
    you = designing()
    you.page("Map")
    you.press("Draw your own…")
    Hands(you.window.findChild(MapEditor)).press("Use this map")
    assert you.definition.map.kind == "drawn"
    assert not problems(you.definition)


def test_from_the_welcome_screen_to_a_campaign(qtbot, monkeypatch):
    founded = []
    monkeypatch.setattr(NewCampaignWizard, "exec", lambda it: founded.append(it._founding()))
    qtbot.addWidget(main := window_with_menus())
    main.welcome.designer_requested.emit()
    qtbot.addWidget(main.drawing_board.designer)
    you = Hands(main.drawing_board.designer)
    you.press("Turf war")
    you.press("Start a campaign with these rules…")
    assert founded[0].rules.definition == template("turf-war")


def test_the_wizard_takes_rules_from_the_designer(qtbot):
    qtbot.addWidget(wizard := NewCampaignWizard())
    wizard.show()
    Hands(wizard).press("Design your own…")
    you = Hands(wizard.findChild(Designer))
    you.press("Land grab")
    you.type("Ours")
    go = you.find("Use these rules")
    answer(Button.Discard)
    go.click()
    assert wizard._founding().rules.title == "Ours"


def test_a_campaign_in_play_changes_after_a_preview(qtbot):
    campaign = start(template("kingdoms"), 2).campaign
    qtbot.addWidget(main := window_with_menus())
    main.show_campaign(campaign)
    fill_organiser_menu(menu := QMenu(), main.campaign_screen)
    next(each for each in menu.actions() if "designer" in each.text()).trigger()
    you = Hands(main.findChild(Designer))
    you.page("Currencies")
    you.press("Gold")
    you.type("Florins", into="Name")
    seen = []

    def agree(dialog):
        seen.extend(note.text for note in dialog.answering._consequences())
        dialog.go.click()

    go = you.find("Change the rules…")
    next_dialog(agree)
    go.click()
    assert "changed Florins." in seen
    assert defined(campaign.view()).currencies["gold"].name == "Florins"  # balances stay under it
