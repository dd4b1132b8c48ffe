from contextlib import ExitStack, contextmanager

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMenu, QProgressDialog, QScrollBar

from forlorn.app.desktop.desk.listing import Listing
from forlorn.app.desktop.desk.preview import PreviewDialog
from forlorn.app.desktop.desk.restoring import RestoreDialog, offer_a_backup
from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.records import LogLine
from forlorn.campaign.replay.answers import is_answer
from forlorn.campaign.storage.backups import backups_of
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.territory.control import owner
from forlorn.rules.tools.bots.demo import demo_campaign
from tests.app import hands
from tests.app.driver import Driver


@pytest.fixture
def club(qtbot, tmp_path):
    campaign = demo_campaign(RULE_SETS["flags"], players=3, turns=2, seed=1)
    campaign.save_as(tmp_path / "club.forlorn")
    return Driver(qtbot, campaign)


def use_menu(club, *path):
    menu = next(m for m in club.window.findChildren(QMenu) if m.title() == "&Organiser")
    menu.aboutToShow.emit()
    for title in path[:-1]:
        menu = next(action.menu() for action in menu.actions() if action.text() == title)
    hands.choose_from(menu, path[-1])
    club.activate()


def log(club):
    return [line.text for line in club.session.view.filed(LogLine)]


def fill(dialog, answer):
    map = dialog.answering.map
    hands.fill_form(dialog.answering.panel, answer, lambda id: hands.click(map, map.point_of(id)))


def test_an_owner_is_corrected_on_the_dialogs_map(club):
    def correct(dialog):
        fill(dialog, {"territory": "F14", "owner": "p2"})
        assert "now belongs to Ashen Covenant" in hands.words(dialog)
        assert not dialog.go.isEnabled() and "Reason: Say why" in hands.words(dialog)
        fill(dialog, {"reason": "R&D <b>slip</b>"})
        hands.press(dialog, "Correct it")

    with hands.in_dialog(correct):
        use_menu(club, "Correct from today", "A territory’s owner…")
    assert owner(club.session.view, "F14") == "p2"
    assert "Reason: R&D <b>slip</b>" in club.words()


def test_a_joiner_is_asked_for_their_flags(club):
    def join(dialog):
        fill(dialog, {"name": "Dee"})
        assert not any(bar.isVisible() for bar in dialog.findChildren(QScrollBar))
        hands.press(dialog, "Add them")

    with hands.in_dialog(join):
        use_menu(club, "People", "Add a player…")
    assert (club.session.current.actor, club.session.current.title) == ("p4", "Place flag 1 of 4")


@contextmanager
def in_dialogs(*works):
    """Like `in_dialog`, for dialogs that one click opens one after another."""
    seen, errors = [QApplication.activeModalWidget()], []

    def poll():
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in seen:
            QTimer.singleShot(1, poll)
            return
        seen.append(dialog)
        try:
            works[len(seen) - 2](dialog)
        except Exception as error:
            errors.append(error)
            dialog.reject()
        if len(seen) <= len(works) and not errors:
            QTimer.singleShot(1, poll)

    QTimer.singleShot(1, poll)
    yield
    if errors:
        raise errors[0]
    assert len(seen) > len(works)


def test_a_result_is_amended_after_a_logged_look_and_a_preview(club):
    seen = []

    def answer(dialog):
        hands.press(dialog, "Preview")
        assert "That is the answer that was given" in hands.words(dialog)
        fill(dialog, {"winner": "draw"})
        hands.press(dialog, "Preview")

    def preview(dialog):
        seen.extend([hands.words(dialog), log(club)[-1]])
        hands.type_into(dialog.reason, "Wrong sheet")
        hands.press(dialog, "Amend")
        seen.append(hands.words(dialog))
        hands.press(dialog, "Done")

    def choose(dialog):
        hands.type_into(dialog.words, "turn 2 result beat")
        with in_dialogs(lambda box: hands.press(box, "Look"), answer, preview):
            hands.press(dialog, "Amend…")

    with hands.in_dialog(choose):
        use_menu(club, "Amend or rewind…")
    assert "Nothing has changed yet" in seen[0] and "instead of" in seen[0]
    assert seen[1].startswith("The organiser looked at what amending")
    assert "It is amended" in seen[2] and "Nothing has changed yet" not in seen[2]
    assert any("The organiser amended" in x and "Wrong sheet" in x for x in log(club))


def test_a_rewind_is_taken_back_by_restoring(club):
    def choose(dialog):
        hands.type_into(dialog.words, "turn 1 anyone away")
        with hands.in_dialog(lambda form: hands.press(form, "Rewind")):
            hands.press(dialog, "Rewind to here…")

    def restore(dialog):
        assert dialog.list.count() == 2  # the old history, and the backup made before
        with hands.message_box("Restore"):
            hands.press(dialog, "Restore…")

    with hands.in_dialog(choose):
        use_menu(club, "Amend or rewind…")
    assert "Turn 1 of 6" in club.words()
    with hands.in_dialog(restore):
        use_menu(club, "Restore a backup or old history…")
    assert "Turn 3 of 6" in club.words()


def test_a_ruined_file_offers_its_latest_backup(club):
    campaign = club.session.campaign
    while campaign.view().turn < 4:
        asked = campaign.prompts()[0]
        campaign.answer(asked.id, asked.example())
    campaign.backups.wait()
    with hands.message_box("Open a copy of the backup") as said:
        copy = offer_a_backup(campaign.path, "It is damaged.", club.window, "Sorry")
    assert "end of turn 3" in said[0] and club.window.open_path(copy)


def test_reading_a_long_history_can_be_cancelled(club, progress_at_once):
    def cancel(bar):
        assert bar.labelText() == "Reading the history…"
        hands.press(bar, "Cancel")

    with hands.in_dialog(cancel):
        use_menu(club, "Amend or rewind…")
    assert QApplication.activeModalWidget() is None


def test_a_slow_replay_shows_its_progress_and_can_be_cancelled(club, request):
    heads, steps = [], []

    def watch():
        bar = QApplication.activeModalWidget()
        if isinstance(bar, QProgressDialog):
            steps.append(bar.value())
            if bar.value() >= 3:
                hands.press(bar, "Cancel")

    def answer(dialog):
        fill(dialog, {"report": "Close"})  # after which every later answer is played again
        heads.append(club.session.campaign.head)
        request.getfixturevalue("progress_at_once")
        hands.press(dialog, "Preview")
        assert "Cancelled. Nothing has changed." in hands.words(dialog)
        dialog.reject()

    def choose(dialog):
        hands.type_into(dialog.words, "turn 1 result beat")
        timer = QTimer(dialog, interval=0, timeout=watch)
        timer.start()
        with in_dialogs(lambda box: hands.press(box, "Look"), answer):
            hands.press(dialog, "Amend…")
        timer.stop()
        dialog.reject()

    with hands.in_dialog(choose):
        use_menu(club, "Amend or rewind…")
    assert (max(steps), club.session.campaign.head) == (3, *heads)


def preview_of(club):
    campaign = club.session.campaign
    result = next(e for e, _ in campaign.journal.history() if e.step == "battles.result")
    amendment = Amendment(OldQuestion(campaign, result.number), {"report": "Close"})
    (dialog := PreviewDialog(amendment, club.window)).show()
    return dialog


def test_an_amendment_that_is_cancelled_as_it_is_written_says_so(club, request):
    dialog, head = preview_of(club), club.session.campaign.head
    request.getfixturevalue("progress_at_once")
    with hands.cancelling("Writing the new history") as said:
        hands.press(dialog, "Amend")
    assert said == ["Nothing was amended\n\nIt was cancelled."]
    assert club.session.campaign.head == head and backups_of(club.session.campaign.path) == []


def test_an_amendment_whose_summary_is_cancelled_says_that_it_stands(club, request):
    dialog = preview_of(club)
    request.getfixturevalue("progress_at_once")
    with ExitStack() as later:
        dialog.windowTitleChanged.connect(lambda: later.enter_context(hands.cancelling("")))
        hands.press(dialog, "Amend")
    assert "It is amended. Its summary was cancelled." in hands.words(dialog)
    assert any("The organiser amended" in line for line in log(club))


def test_a_cancelled_restore_says_so(club, request):
    campaign = club.session.campaign
    rewind(campaign, next(e for e in campaign.journal.entries() if is_answer(e)).number)
    (dialog := RestoreDialog(campaign, club.window)).show()
    head = campaign.head
    request.getfixturevalue("progress_at_once")
    with hands.cancelling("Writing the new history") as said, hands.message_box("Restore"):
        hands.press(dialog, "Restore…")
    assert said == ["Nothing was restored\n\nIt was cancelled."] and campaign.head == head


def test_searching_for_a_turn_finds_that_turn_alone(qtbot):
    listing = Listing("Answers")
    for title in ("Turn 12 · Battle 1", "Turn 2 · Battle 1", "Turn 1 · Battle 2"):
        listing.add_row(title, "Result entered")
    listing.narrow_to("result turn  1")
    assert [listing.item(row).isHidden() for row in range(3)] == [True, True, False]
