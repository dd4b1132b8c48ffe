"""Menu items and long jobs at ten times the usual size. A timer shows if the window answers."""

from functools import partial
from itertools import pairwise
from math import inf
from random import Random
from unittest.mock import patch

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QProgressDialog

from forlorn.app.desktop.start import demo
from forlorn.app.desktop.window import exporting
from forlorn.app.desktop.window.screen import CampaignScreen
from forlorn.app.web.address import THIS_MACHINE
from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.engine import Campaign
from forlorn.campaign.orders.sitting import Seal
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.bots.play import bot_answer, play
from tests.app.hands import press, settle
from tests.benchmarks.figures import Figure, clock
from tests.benchmarks.saves import Size
from tests.benchmarks.sitting import Sitting

TENFOLD = Size(hexes=830, players=32, turn=60)
LEAVING = ("Demo campaign", "Open recent", "Close campaign", "Quit", "Undo")
PATIENCE = 3  # seconds of a progress bar, before its Cancel is pressed
WORST = 3


def measure(saves):
    window, folder = Sitting(saves.open(TENFOLD)).window, saves.scratch()
    with patch.object(exporting, "choose_place", lambda *asked: folder / asked[3]):
        stalls = dict(_walk(window, window.menuBar()))
    stalls["File › Open"] = _longest(window, lambda: window.open_path(saves.copy(TENFOLD)))
    with patch.object(demo, "keep_in_data_folder"):
        stalls["File › Demo campaign"] = _longest(window, window.open_demo)
    window.close()
    for place, name in enumerate(sorted(stalls, key=stalls.get, reverse=True)[:WORST]):
        lead = "… then" if place else f"Longest stall among {len(stalls)} menu items, tenfold:"
        yield Figure(f"{lead} {name}", stalls[name], "ms", under=500)
    for name, stall in _jobs(Sitting(saves.open(TENFOLD))):
        yield Figure(f"… in {name}", stall, "ms", under=500)
    stall = _rest_of_a_replay(saves)
    yield Figure("… in a replay that an answer sets going", stall, "ms", under=500)


def _jobs(sitting):
    """Each is carried through to its end, and none is cancelled."""
    window, view = sitting.window, sitting.campaign.view()

    def through(item, *steps):
        menu = _item(window.menuBar(), "Organiser").menu()
        menu.aboutToShow.emit()
        return _longest(window, _item(menu, item).trigger, *steps)

    def choose(words, button, dialog):
        dialog.words.setText(words)
        press(dialog, button)

    def answer_afresh(dialog):
        prompt, generator = dialog.answering.panel.prompt, Random(2)
        while dialog.isVisible():  # it refuses the answer that was given
            dialog.answering.shortcut_taken.emit(prompt.random(generator))

    def amend(dialog):
        press(dialog, "Amend")
        press(dialog, "Done")

    def pressing(button):
        return lambda dialog: press(dialog, button)

    def serve(dialog):
        dialog.network.setCurrentIndex(dialog.network.findData(THIS_MACHINE))
        press(dialog, "Start")
        press(dialog, "Stop")
        dialog.reject()

    assert not sitting.campaign.damage  # the window checks so, just after it opens a file
    CampaignScreen.plays_reveals = True
    times = []
    while view.turn == TENFOLD.turn:
        times.append(_answer(sitting))
    yield "an answer, from the fixtures to the turn’s end", max(times)
    yield "the last seal", _last_seal(sitting)
    yield "starting the phones’ server", through("Invite players", serve)
    yield "following a phone", _phone(sitting)
    past, last = "Amend or rewind", f"turn {TENFOLD.turn} result"
    steps = partial(choose, last, "Amend…"), pressing("Look"), answer_afresh, amend
    yield "amending the last turn", through(past, *steps)
    steps = partial(choose, "turn 30 close", "Rewind to here…"), pressing("Rewind")
    yield "rewinding 30 turns", through(past, *steps)
    yield "restoring them", through("Restore a backup", pressing("Restore…"), pressing("Restore"))
    assert view.turn >= TENFOLD.turn
    window.close()


def _last_seal(sitting):
    def is_last(asked):
        return isinstance(asked.step, Seal) and len(sitting.session.waiting) == 1

    play(sitting.campaign, Random(1), is_last)
    sitting.session.forget()
    sitting.session.move_on()
    sitting.screen.show_session()
    sitting.activate()
    sitting.reach_prompt()
    return _answer(sitting)


def _answer(sitting):
    """With the start of any reveal, and the way back from it."""
    window, screen = sitting.window, sitting.screen
    stalls = [_longest(window, sitting.send_next)]
    while sitting.session.lingering:
        stalls.append(_longest(window, sitting.now.confirm))
    if screen.currentWidget() is screen.theatre:
        stalls.append(_longest(window, screen.theatre.skip))
    return max(stalls)


def _phone(sitting):
    """The server is one more writer to the file, and so is this."""
    sitting.screen.hosting.start(THIS_MACHINE, 0)
    with Campaign.open(sitting.campaign.path, RULE_SETS) as phone:
        asked = phone.open_prompts().first()
        phone.answer(asked.id, bot_answer(phone, asked, Random(1)))
    stall = _longest(sitting.window, partial(QTest.qWait, 1500))
    assert sitting.campaign.head == phone.head
    sitting.screen.hosting.stop()
    return stall


def _rest_of_a_replay(saves):
    """An amendment of turn 58 waits for one answer in turn 59, and then all the rest fit."""
    campaign = saves.open(TENFOLD)
    history = (entry for entry, _ in campaign.journal.history())
    result = next(e for e in history if e.step == "battles.result" and e.turn == TENFOLD.turn - 2)
    question = OldQuestion(campaign, result.number)
    question.answers.remove(new := next(e for e in question.answers if e.turn > result.turn))
    Amendment(question, {"report": "!"}).commit()
    del history, question
    sitting = Sitting(campaign)
    answer = partial(sitting.now.answered.emit, sitting.session.current.id, new.answer)
    stall = _longest(sitting.window, answer, patience=inf)
    assert campaign.view().turn == TENFOLD.turn
    sitting.window.close()
    return stall


def _item(menu, words):
    return next(each for each in menu.actions() if each.text().replace("&", "").startswith(words))


def _walk(window, menu, above=""):
    """Of the items that there is one of for each player, only the first."""
    players = [player.name for player in window.campaign_screen.session.view.players[1:]]
    for action in menu.actions():
        text = action.text().replace("&", "").rstrip("…")
        if not (text and action.isEnabled()) or text in LEAVING or any(p in text for p in players):
            continue
        if inner := QMenu.menuInAction(action):
            yield above + text, _longest(window, inner.aboutToShow.emit)
            yield from _walk(window, inner, f"{above}{text} › ")
            continue
        yield above + text, _longest(window, action.trigger)
        if action.isCheckable():
            action.trigger()
        window.campaign_screen.session.leave()
        window.campaign_screen.show_session()


def _longest(window, work, *steps, patience=PATIENCE):
    """Milliseconds in which no event was dealt with.

    Each dialog that opens is given to the next of the `steps`. With none, it is closed again.
    """
    beats, pulse, to_do = [clock()], QTimer(interval=10), list(steps)

    def beat():
        beats.append(clock())
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QProgressDialog):
            if not steps and beats[-1] - beats[0] > patience:
                dialog.cancel()
        elif dialog and not dialog.property("begun") and len(beats) % 10 == 0:  # once painted
            if steps:  # from a timer of its own, as this one waits for its slot to return
                QTimer.singleShot(0, partial(to_do.pop(0), dialog))
                dialog.setProperty("begun", True)
            else:
                dialog.reject()

    pulse.timeout.connect(beat)
    pulse.start()
    work()
    QTest.qWait(3000 if steps else 150)  # in which a history is freed
    assert not to_do
    beats.append(clock())
    pulse.stop()
    for other in QApplication.topLevelWidgets():
        if other is not window and other.isVisible():
            other.close()
    settle()
    return 1000 * max(after - before for before, after in pairwise(beats))
