"""From starting a process to the first frame on its screen."""

from functools import partial

from tests.benchmarks.figures import Figure, in_turns, python
from tests.benchmarks.saves import LARGER, USUAL

# Both leave as soon as their first paint has been sent to the screen.
BARE = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

class Bare(QWidget):
    def paintEvent(self, event):
        QTimer.singleShot(0, lambda: os._exit(0))

application, window = QApplication([]), Bare()
window.resize(1600, 1000)
window.show()
application.exec()
"""
# What any launch or export must import, under the settings that Forlorn makes for that.
LIBRARIES = """
from forlorn.app.tuning import importing, tune
tune()
with importing():
    import click, msgspec, shapely, sqlite_utils
"""
FORLORN = """
import os, sys

def watch(event, arguments):
    # Once the command has imported these modules, so that nothing is loaded out of its order.
    if event == "import" and arguments[0] == "forlorn.app.desktop.window.centre":
        from PySide6.QtCore import QTimer
        from forlorn.app.desktop.map_view.view import MapView
        from forlorn.app.desktop.panels.stage import StagePanel

        def paint_and_leave(view, event, paint=MapView.paintEvent):
            paint(view, event)
            QTimer.singleShot(0, lambda: os._exit(not view.sharp))

        def show_the_map(stage, event):  # these campaigns open on a form, which would cover it
            stage.window().campaign_screen.table.set_stage_aside(True)

        MapView.paintEvent, StagePanel.showEvent = paint_and_leave, show_the_map

sys.addaudithook(watch)
from forlorn.app.cli import main
sys.exit(main() or "The map was never painted.")
"""


def measure(saves):
    launches = [partial(python, "-c", FORLORN, saves.path(s)) for s in (USUAL, *LARGER.values())]
    floors = (partial(python, "-c", code) for code in (BARE, LIBRARIES + BARE))
    bare, floor, usual, *larger = in_turns(9, *floors, *launches)
    yield Figure("Launch to the painted map", usual, "ms", "bare window", bare, times=3.5)
    yield Figure("… a bare window that imports the libraries", floor, "ms", "bare window", bare)
    for name, time in zip(LARGER, larger, strict=True):
        yield Figure(f"… {name}", time, "ms", "usual", usual, times=10)
