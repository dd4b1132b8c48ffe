"""The panels around the map, on a real campaign."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QTextDocument
from PySide6.QtTest import QTest

from forlorn.app.desktop.panels.ledger import LedgerDialog
from forlorn.app.desktop.panels.log import LogDialog
from forlorn.app.desktop.start.help import HelpWindow
from forlorn.app.desktop.widgets.layout import Scroll
from forlorn.app.desktop.widgets.number import NumberBox
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.map_painter import Layer
from forlorn.app.painting.palette import LIGHT
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import LogLine
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.games.flags.features.ruins import FitOutBase
from forlorn.rules.mechanics.armies.deployment import Deploy
from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.mechanics.economy.supply import Resupply
from forlorn.rules.mechanics.expansion.draft import DraftFlag
from forlorn.rules.mechanics.movement.marching import Move
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from tests.app import hands
from tests.app.driver import Driver

AWKWARD = ("T'au & <b>Sons</b>", "R&D", "../x", "Железная стража", "W" * 60)


def owners(driver):
    return reports.board(driver.session.view).owners


def menu(driver, title):
    return next(a.menu() for a in driver.window.menuBar().actions() if a.text() == f"&{title}")


def test_two_clicks_only_pick_but_a_double_click_confirms(open_at):
    driver = open_at(DraftFlag)
    territory, map = driver.session.current.prompt.legal[0], driver.table.map
    driver.click_hex(territory)
    driver.click_hex(territory)
    assert owners(driver) == {}
    QTest.mouseDClick(map, hands.LEFT, hands.PLAIN, map.point_of(territory))
    QTest.mouseRelease(map, hands.LEFT, hands.PLAIN, map.point_of(territory))
    assert territory in owners(driver)


def test_a_flag_is_placed_and_taken_back_from_the_keyboard(open_at):
    driver = open_at(DraftFlag)
    # A flag on a spaceport rolls no dice, so it can be undone.
    territories = driver.session.view.map.territories.values()
    port = next(each.id for each in territories if "spaceport" in each.features)
    hands.type_keys(port)
    hands.key("Return")
    hands.key("Return")
    assert port in owners(driver)
    hands.key("Z", hands.CTRL)
    assert owners(driver) == {}


def test_a_drag_draws_the_path(open_at):
    driver = open_at(Move)
    prompt, map = driver.reach_prompt().prompt, driver.table.map
    end, path = next(iter(prompt.routes.items()))
    QTest.mousePress(map, hands.LEFT, hands.PLAIN, map.point_of(prompt.origin))
    QTest.mouseRelease(map, hands.LEFT, hands.PLAIN, map.point_of(end))
    assert driver.now.panel.draft() == list(path)
    assert end in hands.words(driver.table.inspector)
    assert all(note.title in hands.words(driver.now) for note in prompt.preview(list(path)))


def test_a_fault_is_the_reason_that_confirm_is_disabled(open_at):
    driver = open_at(Deploy)
    driver.reach_prompt()
    driver.draft({"combat_points": 1000, "recon_points": 1000})
    assert not driver.now.main_button.isEnabled()
    assert "the roster allows" in driver.now.status.text()


def test_the_end_shows_the_outcome_and_a_total_opens_its_ledger(open_at):
    driver = open_at(None, turns=1)
    view = driver.session.view
    assert reports.heading(view).outcome in hands.words(driver.now)
    driver.press(f"Ann: {view.total('p1', 'vp')} VP")
    shown = hands.words(driver.window.findChild(LedgerDialog))
    lines = reports.ledger(view, "p1", "vp").lines
    assert lines
    assert all(line.title in shown for line in lines)


@pytest.mark.parametrize("name", ["Ann", "W" * 60, "Void Corsairs " * 4])
def test_a_short_ledger_needs_no_scrolling_under_any_name(open_at, name):
    driver = open_at(EnterResult)
    banner = replace(driver.table.banners["p1"], name=name)
    dialog = LedgerDialog(reports.ledger(driver.session.view, "p1", "vp"), banner, driver.table)
    dialog.open()
    hands.settle()
    assert dialog.findChild(Scroll).verticalScrollBar().maximum() == 0


@pytest.mark.parametrize("kind", [LogDialog, LedgerDialog])
def test_play_waits_while_a_snapshot_is_open(open_at, kind):
    driver = open_at(EnterResult)
    driver.show_map()
    total = f"Ann: {driver.session.view.total('p1', 'vp')} VP"
    driver.press(total if kind is LedgerDialog else "Open full log")
    assert driver.window.findChild(kind).isModal()


@pytest.mark.parametrize(
    ("words", "first"), [((1, 1, 1), 0), ((60, 1, 1), 1), ((1, 60, 1), 2), ((1, 1, 60), 2)]
)
def test_the_log_strip_starts_at_the_head_of_an_entry(open_at, words, first):
    driver = open_at(EnterResult)
    [line], text = driver.session.view.filed(LogLine, last=1), driver.table.log.text
    lines = [replace(line, text="something " * count, faces=()) for count in words]
    text.show_chapters([("", lines)], driver.table.banners)
    hands.settle()
    top = text.cursorForPosition(QPoint(0, 12))
    assert (top.blockNumber(), top.positionInBlock()) == (first, 0)


def test_the_full_log_can_be_searched(open_at):
    driver = open_at(Move)
    driver.press("Just show the public map")
    driver.press("Open full log")
    dialog = driver.window.findChild(LogDialog)
    hands.type_into(hands.boxes(dialog)[0], "collected")
    heading, *lines = dialog.text.toPlainText().splitlines()
    assert heading == "Turn 1 · Supply"
    assert len(lines) == 3


def test_a_long_log_has_pages_and_loses_no_line(open_at, monkeypatch):
    driver = open_at(Move)
    driver.press("Just show the public map")
    monkeypatch.setattr("forlorn.app.desktop.panels.log._PAGE", 8)
    driver.press("Open full log")
    dialog = driver.window.findChild(LogDialog)
    pages = [dialog.text.toPlainText()]
    assert not hands.find(dialog, "Later").isEnabled()
    while hands.find(dialog, "Earlier").isEnabled():
        hands.press(dialog, "Earlier")
        pages.insert(0, dialog.text.toPlainText())
    lines = driver.session.view.filed(LogLine)
    shown = [line for page in pages for line in page.splitlines() if line.startswith("\ufffc")]
    assert len(pages) > 1
    assert all(line.text in each for line, each in zip(lines, shown, strict=True))
    hands.type_into(hands.boxes(dialog)[0], "collected")
    assert dialog.text.toPlainText().count("collected") == 3


def test_supply_lines_are_traced_once_their_layer_is_shown(open_at):
    driver = open_at(EnterResult)
    assert driver.table.map._board.supply_lines == ()
    driver.window.show_layer(Layer.SUPPLY, True)
    lines = reports.board(driver.session.view, supply=True).supply_lines
    assert driver.table.map._board.supply_lines == lines != ()


def test_the_rules_link_opens_help(open_at):
    driver = open_at(DraftFlag)
    driver.press("Read the rules for this")
    assert driver.window.findChild(HelpWindow).isVisible()


@pytest.mark.parametrize("names", [AWKWARD[:2], (*AWKWARD, *"ABCDEFG")], ids=["two", "twelve"])
def test_any_names_stay_text_and_fit_a_small_screen(open_at, names):
    driver = open_at(EnterResult, names)
    assert (driver.window.width(), driver.window.height()) == (1366, 700)
    assert driver.now.main_button.visibleRegion().boundingRect() == driver.now.main_button.rect()
    driver.show_map()
    assert all(name in hands.words(driver.table.standings) for name in names)
    driver.press("Open full log")
    log = driver.window.findChild(LogDialog).text.toPlainText()
    assert all(name in log for name in names)


def test_an_answer_that_another_program_beat_is_refused_and_the_window_catches_up(open_at):
    driver = open_at(DraftFlag)
    driver.click_hex("F6")
    with Campaign.open(driver.session.campaign.path, RULE_SETS) as other:
        other.answer(other.prompts()[0].id, "F7")
    with hands.message_box():
        hands.click(driver.now.main_button)
    assert list(owners(driver)) == ["F7"]


def test_a_bad_file_is_refused_and_the_campaign_stays_open(open_at, tmp_path):
    driver = open_at(DraftFlag)
    (bad := tmp_path / "bad.forlorn").write_text("shopping list")
    with hands.message_box() as said:
        assert not driver.window.open_path(bad)
    assert "bad.forlorn" in said[0]
    assert driver.now.panel


def test_a_dropped_file_opens(open_at):
    driver = open_at(DraftFlag)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(driver.session.campaign.path)])
    hands.choose_from(menu(driver, "File"), "Close campaign")
    assert driver.window.welcome.isVisible()
    copy = Qt.DropAction.CopyAction
    driver.window.dropEvent(QDropEvent(QPointF(), copy, data, hands.LEFT, hands.PLAIN))
    assert driver.window.windowTitle() == "R&D <i>Reach</i> – Forlorn"


@pytest.mark.parametrize(
    ("title", "start"),
    [("PNG picture…", b"\x89PNG"), ("SVG drawing…", b"<?xml"), ("PDF page…", b"%PDF")],
)
def test_the_map_is_exported_beside_the_campaign(open_at, tmp_path, title, start):
    driver = open_at(DraftFlag)
    exports = next(a.menu() for a in menu(driver, "File").actions() if a.text() == "&Export map")
    with hands.in_dialog(lambda chooser: chooser.accept()):
        hands.choose_from(exports, title)
    [exported] = tmp_path.glob("map-turn-0.*")
    assert exported.read_bytes().startswith(start)


def test_the_theme_and_recent_files_are_remembered(open_at, qtbot):
    driver = open_at(DraftFlag)
    path = driver.session.campaign.path
    hands.choose_from(menu(driver, "View"), "Dark theme")
    driver.window.close()
    again = Driver(qtbot)
    assert current_palette() == LIGHT
    assert again.window.settings.recent == [path]


def test_enter_starts_the_turn_and_only_space_marks_a_player_away(open_at):
    driver = open_at(TakeAttendance)
    hands.key("Return")
    assert not isinstance(driver.session.current.step, TakeAttendance)
    assert [row.remark for row in reports.standings(driver.session.view).rows] == [""] * 3


def test_the_organiser_can_undo_from_behind_the_curtain(open_at):
    driver = open_at(TakeAttendance)
    driver.answer({"absent": [owners(driver)["B5"]]})  # or their drug laboratory is asked next
    driver.press("Undo the organiser’s last answer")
    assert isinstance(driver.session.current.step, TakeAttendance)


def test_enter_confirms_a_form_that_starts_on_the_map(open_at):
    driver = open_at(Resupply)
    asked = driver.reach_prompt()
    hands.key("Return")
    assert driver.session.current.id != asked.id


def test_a_half_filled_form_survives_a_look_at_another(open_at):
    driver = open_at(EnterResult)
    driver.press("Add a friendly game")
    driver.draft({"winner": "draw"})
    driver.press("Battle results")
    driver.press("Add a friendly game")
    assert driver.now.panel.typed()["winner"] == "draw"


def test_the_places_of_a_form_are_numbered_on_the_map(open_at):
    driver = open_at(Deploy)
    last = driver.reach_prompt().prompt.fields[2].legal[-1]
    driver.click_hex(last)
    pins = driver.now.panel.highlight().pins
    assert (len(pins), pins[0]) == (4, last)


def test_a_choice_grows_to_hold_its_words(open_at):
    driver = open_at(FitOutBase)
    assert driver.session.current.title == "An alien base"
    assert driver.clipped() == []


def test_a_doubled_enter_does_not_answer_the_next_question(open_at, monkeypatch):
    driver = open_at(Resupply)
    asked = driver.reach_prompt()
    monkeypatch.setattr("forlorn.app.desktop.window.screen.BOUNCE_MS", 10**9)
    hands.key("Return")
    assert driver.session.current.id == asked.id


def test_a_doubled_enter_does_not_lift_the_next_curtain(open_at, monkeypatch):
    driver = open_at(Resupply)
    driver.reach_prompt()
    hands.key("Return")
    monkeypatch.setattr("forlorn.app.desktop.window.screen.BOUNCE_MS", 10**9)
    hands.key("Return")
    assert driver.curtain_is_down


@pytest.mark.parametrize("typed", [450, 3000, -600])
def test_a_number_out_of_range_is_refused_and_not_quietly_changed(open_at, typed):
    driver = open_at(Deploy)
    asked = driver.reach_prompt()
    driver.draft({"combat_points": typed})
    hands.key("Return")
    assert driver.session.current.id == asked.id
    assert "from 500 to 1,000" in driver.now.status.text()


def test_typing_after_a_click_replaces_the_number(open_at):
    driver = open_at(EnterResult)
    box = driver.now.stage.findChild(NumberBox)
    hands.click(box.lineEdit(), QPoint(1, 8))
    hands.type_keys("30")
    assert box.number() == 30


def test_the_dice_in_the_log_follow_the_theme(open_at):
    driver = open_at(EnterResult)
    [line], text = driver.session.view.filed(LogLine, last=1), driver.table.log.text
    text.show_chapters([("", [replace(line, faces=(3,))])], driver.table.banners)
    pictures = []
    for dark in (False, True):
        driver.window.set_dark(dark)
        text.grab()
        die = text.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("die:3"))
        pictures.append(die.toImage())
    assert pictures[0] != pictures[1]
