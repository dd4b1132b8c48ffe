import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QMenu

from forlorn.app.desktop.panels.log import LogDialog
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import LogLine
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS, rule_set
from forlorn.rules.mechanics.display.naming import banner_of
from forlorn.rules.tools.bots.demo import demo_campaign
from tests.app import hands
from tests.app.driver import Driver
from tests.rules.random_play.player import every_rule_set


@pytest.fixture
def driver(qtbot, tmp_path):
    campaign = demo_campaign(rule_set("forlorn"), players=3, turns=2, seed=1, until="battles")
    campaign.save_as(tmp_path / "club.forlorn")
    return Driver(qtbot, campaign)


def scrub_to(driver, position):
    beads = driver.table.timeline.beads
    hands.click(beads, beads.point_of(position).toPoint())


def shown(view):
    return reports.board(view), reports.standings(view), view.filed(LogLine)


@pytest.mark.parametrize("turn", [0, 2])
def test_a_bead_shows_the_campaign_as_that_turn_ended(driver, turn):
    scrub_to(driver, turn)
    then = driver.session.present.view_of_turn(turn)
    assert shown(driver.session.view) == shown(then)
    assert driver.table.map._board == reports.board(then)
    assert f"End of {reports.turn_name(turn).lower()}" in driver.words()
    driver.press(f"Iron Wardens: {then.total('p1', 'vp')} VP")


def test_dragging_and_keys_reach_single_entries(driver):
    beads, session = driver.table.timeline.beads, driver.session
    QTest.mousePress(beads, hands.LEFT, pos=beads.point_of(2).toPoint())
    QTest.mouseMove(beads, beads.point_of(0.5).toPoint())
    QTest.mouseRelease(beads, hands.LEFT)
    first, middle = session.past.stops_in(1), session.stop
    assert first[0] < middle < first[-1]
    for key, stop in (
        ("Right", middle + 1),
        ("Left", middle),
        ("PageDown", first[-1]),
        ("Home", 0),
    ):
        hands.key(key)
        assert session.stop == stop
    hands.key("Escape")
    assert not session.looking_back


def test_an_entry_can_be_picked_from_the_list(driver):
    scrub_to(driver, 1)
    entries = driver.table.past.entries
    entries.scrollToTop()
    hands.click(entries.viewport(), entries.visualItemRect(entries.item(0)).center())
    assert driver.table.log.text.toPlainText().strip().endswith("Turn 1 began.")


def test_the_time_lapse_runs_from_the_start_to_now(driver, qtbot, monkeypatch):
    monkeypatch.setattr("forlorn.app.desktop.window.scrubbing.TURN_MS", 1)
    turns = []
    driver.screen.scrubber.moved.connect(lambda: turns.append(driver.session.view.turn))
    driver.press("Previous entry")
    hands.pick_item(hands.find(driver.window, "Time-lapse", QComboBox), 1)
    driver.press("Back to now")
    turns.clear()
    driver.press("Play as a time-lapse")
    qtbot.waitUntil(lambda: not driver.session.looking_back)
    assert turns == [0, 0, 1, 2, 3]


def test_a_half_filled_form_waits_while_the_past_is_shown(driver):
    hands.press(driver.card(1), "More")
    hands.fill_form(driver.card(1).panels[-1], {"report": "A close game"}, None)
    scrub_to(driver, 1)
    driver.press("Back to now")
    assert driver.card(1).panels[-1].draft()["report"] == "A close game"


def test_one_seats_past_is_not_left_for_the_next(driver):
    session = driver.session
    mine = [line for line in session.present.view("p1").filed(LogLine) if line.audience == ("p1",)]

    def listed():
        entries = driver.table.past.entries
        return "\n".join(entries.item(row).text() for row in range(entries.count()))

    def visit():
        stops = session.past.stops
        driver.screen.scrubber.seek(mine[0].turn)
        return listed(), [line for stop in stops for line in stop.lines]

    driver.use_seat_menu(banner_of(session.view, "p1").in_full)
    driver.press("Lift the curtain")
    assert mine[0] in visit()[1]
    driver.use_seat_menu("Public view")
    assert (session.looking_back, listed()) == (False, "")
    words, lines = visit()
    assert words
    assert not any(line in lines or line.text in words for line in mine)


def test_nothing_can_be_changed_while_the_past_is_on_show(driver):
    """Every key of the table, every button and every menu item is tried, one after another."""
    session = driver.session
    for battle in driver.now.panel.cards:  # so that there is something to undo
        driver.enter_result(battle, {"winner": "draw"})
    assert driver.now.main_button.isEnabled()  # and something to confirm
    before = session.present.path.read_bytes()

    def dismiss():
        if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            dialog.reject()

    def look_back():
        for dialog in driver.table.findChildren(QDialog):
            dialog.close()
        driver.activate()
        driver.screen.scrubber.seek(1.9)
        assert session.looking_back

    closer = QTimer(interval=5)
    closer.timeout.connect(dismiss)
    closer.start()
    look_back()
    for menu in driver.window.findChildren(QMenu):
        menu.aboutToShow.emit()
    leaving = ("&Close campaign", "&Quit", "&Demo campaign", "Open &recent", "&Dark theme")

    def reachable(actions):
        for action in actions:
            if action.isEnabled() and action.text() not in leaving:
                yield from reachable(action.menu().actions()) if action.menu() else [action]

    actions = list(reachable([*driver.window.menuBar().actions()]))
    assert len(actions) > 20
    for action in actions:
        look_back()
        action.trigger()
    look_back()

    def shown():
        return [each for each in driver.table.findChildren(QAbstractButton) if each.isVisible()]

    for name in sorted(hands.name_of(b) for b in shown() if b is not driver.table.top_bar.seat):
        look_back()
        if name in map(hands.name_of, shown()):  # some were inside what another one opened
            hands.find(driver.table, name).click()
    look_back()
    driver.table.map.setFocus()
    for key, modifier in (("Return", hands.PLAIN), ("Z", hands.CTRL), ("P", hands.CTRL)):
        hands.key(key, modifier)
    QTest.mouseDClick(driver.table.map, hands.LEFT, pos=driver.table.map.point_of("F14"))
    open_now = session.present.prompts()[0]
    for write in (
        lambda: session.answer(open_now.id, open_now.example()),
        lambda: session.campaign.act("week.deadline", {"day": "2027-01-08"}),
        session.undo,
        session.look_at_secrets,
    ):
        with pytest.raises(Refusal, match="nothing can be changed"):
            write()
    closer.stop()
    assert session.present.path.read_bytes() == before


def test_another_programs_answer_brings_the_window_back_to_now(driver):
    scrub_to(driver, 1)
    with Campaign.open(driver.session.present.path, RULE_SETS) as other:
        other.answer(other.prompts()[0].id, other.prompts()[0].example())
    driver.screen.catch_up()
    assert driver.now.isVisible()
    assert driver.session.past.stops[-1].entry == other.head.serial


def test_the_timeline_forgets_what_was_rewound(driver):
    session = driver.session
    entry = session.past.stops[session.past.stops_in(2)[3]].entry
    rewind(session.present, entry, "A slip")
    session.leave()
    driver.screen.show_session()
    assert session.past.stops[-1].turn == 2
    driver.press("Previous entry")
    assert session.view.turn == 2
    assert "A slip" in session.past.stops[-1].lines[-1].text


@every_rule_set
def test_every_rule_set_can_be_scrubbed(qtbot, rules):
    driver = Driver(qtbot, demo_campaign(rules, players=4, turns=2, seed=1))
    driver.session.leave()
    driver.screen.show_session()
    stops = driver.session.past.stops
    for stop in range(0, len(stops) - 1, len(stops) // 6 + 1):
        driver.screen.scrubber.go_to(stop)
        assert reports.turn_name(stops[stop].turn).lower() in hands.words(driver.table.past).lower()


def test_the_log_and_the_dice_are_filtered_together(driver):
    driver.press("Open full log")
    dialog = driver.window.findChild(LogDialog)
    hands.pick_item(hands.find(dialog, "Player", QComboBox), 2)
    hands.pick_item(hands.find(dialog, "Turn", QComboBox), 3)
    hands.type_into(hands.boxes(dialog)[0], "initiative")
    assert "Turn 2" in dialog.text.toPlainText()
    assert "Turn 1" not in dialog.text.toPlainText()
    hands.press(dialog, "Dice")
    listed = dialog.dice.toPlainText()
    assert all(words in listed for words in ("Turn 2", "Ashen Covenant", "initiative", "Rolled"))
    assert "Iron Wardens" not in listed
    assert "rolled by Forlorn, 0 typed in" in hands.words(dialog)
