"""The lab's window. It stays alive while other processes play, and reports as they go."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow, QProgressBar, QWidget

from forlorn.app.desktop.lab.report import Report
from forlorn.app.desktop.lab.setup import Setup
from forlorn.app.desktop.widgets.layout import column, frame, row, rule, size_within_screen
from forlorn.app.desktop.widgets.messages import show_error
from forlorn.app.desktop.widgets.text import Line, button, named, tag
from forlorn.app.desktop.widgets.theme import ground
from forlorn.campaign.errors import Refusal
from forlorn.campaign.ruleset import RuleSet
from forlorn.campaign.view import View
from forlorn.map.model import Map
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS
from forlorn.rules.mechanics.words import count
from forlorn.rules.tools.house_rules.choices import HouseRules, in_force
from forlorn.rules.tools.lab import wording
from forlorn.rules.tools.lab.experiment import USUAL_PLAYERS
from forlorn.rules.tools.lab.findings import findings
from forlorn.rules.tools.lab.run import Run

_FRESHER = 1.2  # the report is made again whenever the games have grown by this much


class LabWindow(QMainWindow):
    finished = Signal()

    def __init__(
        self,
        parent: QWidget | None = None,
        rules: RuleSet = RULE_SETS[DEFAULT_RULES],
        map: Map | None = None,
        players: int = USUAL_PLAYERS,
        house: HouseRules | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Balance lab")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setup, self.report = Setup(rules, map, players, house or HouseRules()), Report()
        self.start_button = button("Play the games", "primary", "play", does=self.start)
        self.cancel_button = button("Cancel", icon="stop", does=self.cancel)
        self.copy_button = button("Copy report", icon="content-copy", does=self._copy)
        self._status = Line(role="muted")
        self._bar = named("Games played", QProgressBar(textVisible=False))
        self._playing: tuple[Run, Future[None]] | None = None
        self._watch = QTimer(self, interval=150)
        self._lay_out()

        self._watch.timeout.connect(self._look_in)
        self.setup.map_changed.connect(self._clear)
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.cancel)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        size_within_screen(self, 1500, 900)
        self._clear()
        self.start_button.setFocus()

    def start(self) -> None:
        try:
            # A fork would copy Qt without its threads.
            run = Run(self.setup.experiment(), start_method="spawn")
        except Refusal as refusal:
            show_error(self, "The lab cannot play this", str(refusal))
            return
        gc.disable()  # a collection on the run's threads could destroy a Qt object from there
        thread = ThreadPoolExecutor(1)
        self._playing = run, thread.submit(run.play)
        thread.shutdown(wait=False)
        self.destroyed.connect(_ending(run))
        self._bar.setRange(0, run.experiment.games)
        self._clear()
        self._look_in()
        self._watch.start()
        self.cancel_button.setFocus()

    def cancel(self) -> None:
        """The games that are done still make a report."""
        if self._playing:
            self._playing[0].cancel()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.cancel()

    def _lay_out(self) -> None:
        self._bar.setFixedSize(200, 8)
        buttons = self.copy_button, self.cancel_button, self.start_button
        top = row(tag("Balance lab", "heading"), self._status, self._bar, *buttons, gap=12)
        top.setContentsMargins(16, 7, 16, 7)
        top.setStretchFactor(self._status, 1)
        ground(self.setup, "panel")
        self.setup.setFixedWidth(326)
        work = row(self.setup, rule(upright=True), self.report, gap=0)
        whole = column(frame(top, "panel"), rule(), work, gap=0, grows=work)
        self.setCentralWidget(frame(whole))

    def _clear(self) -> None:
        self.report.show_findings(self.setup.rules, self.setup.map, None)
        self._status.clear()
        self._show_controls()

    def _show_controls(self) -> None:
        busy = self._playing is not None
        self.setup.setEnabled(not busy)
        self._bar.setVisible(busy)
        self.cancel_button.setVisible(busy)
        self.start_button.setVisible(not busy)
        self.copy_button.setVisible(not busy and self.report.found is not None)

    def _look_in(self) -> None:
        assert self._playing
        run, outcome = self._playing
        over = outcome.done()  # before the games are counted, or the last might be missed
        games, shown = run.games[:], self.report.found
        if games and (over or shown is None or len(games) > _FRESHER * shown.games + 5):
            self.report.show_findings(
                self.setup.rules, run.experiment.map, findings(run.experiment, games)
            )
        gc.collect(1)
        self._bar.setValue(len(games))
        self._status.setText(_progress(run, len(games)))
        if over:
            self._finish(run, outcome)

    def _finish(self, run: Run, outcome: Future[None]) -> None:
        self._watch.stop()
        self._playing = None
        gc.enable()
        found = self.report.found
        stopped = "Stopped early. " if len(run.games) < run.experiment.games else ""
        setting = wording.setting(found) if found else ""
        self._status.setText(stopped + setting)
        self._show_controls()
        self.start_button.setFocus()
        self.finished.emit()
        try:
            outcome.result()
        except Refusal as refusal:
            show_error(self, "The lab has stopped", str(refusal))

    def _copy(self) -> None:
        if self.report.found:
            lines = wording.in_full(self.report.found)
            QApplication.clipboard().setText("\n".join(lines))


def open_lab(parent: QWidget, campaign: View | None = None) -> None:
    """Ready to try a campaign's own map, rules and number of players, if one is given."""
    if campaign:
        players, house = len(campaign.players), in_force(campaign)
        LabWindow(parent, campaign.rules, campaign.map, players, house).show()
    else:
        LabWindow(parent).show()


def _ending(run: Run) -> Callable[[], None]:
    def end() -> None:
        run.cancel()
        gc.enable()

    return end


def _progress(run: Run, done: int) -> str:
    total = run.experiment.games
    if not done:
        return f"Starting on {count(run.cores, 'core')}…"
    played = f"{done:,} of {count(total, 'game')} played"
    if done < 5 * run.cores:  # so far the time is mostly the workers' start
        return played
    left = run.seconds * (total - done) / done
    wait = count(round(left / 60), "minute") if left > 90 else count(round(left), "second")
    return f"{played}, about {wait} to go"
