"""Every menu item at ten times the usual size, while a timer shows whether the window answers."""

from itertools import pairwise
from unittest.mock import patch

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QProgressDialog

from forlorn.app.desktop.start import demo
from forlorn.app.desktop.window import exporting
from tests.app.hands import settle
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


def _longest(window, work):
    """Milliseconds in which no event was dealt with. Whatever it opens is closed again."""
    beats, pulse = [clock()], QTimer(interval=10)

    def beat():
        beats.append(clock())
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QProgressDialog):
            if beats[-1] - beats[0] > PATIENCE:
                dialog.cancel()
        elif dialog and len(beats) % 10 == 0:  # once it has had time to be painted
            dialog.reject()

    pulse.timeout.connect(beat)
    pulse.start()
    work()
    QTest.qWait(150)
    beats.append(clock())
    pulse.stop()
    for other in QApplication.topLevelWidgets():
        if other is not window and other.isVisible():
            other.close()
    settle()
    return 1000 * max(after - before for before, after in pairwise(beats))
