"""The window: the welcome screen, or one open campaign.

Dialogs and other windows are imported when they are opened, so that no launch waits for them.
"""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QMainWindow, QStackedWidget

from forlorn.app.desktop.session import Session
from forlorn.app.desktop.start.drawing_board import DrawingBoard
from forlorn.app.desktop.start.one_off import OneOffDialog
from forlorn.app.desktop.widgets.folders import SUFFIX
from forlorn.app.desktop.widgets.messages import confirm, show_error
from forlorn.app.desktop.widgets.progress import unless_cancelled, working
from forlorn.app.desktop.widgets.theme import apply_theme, current_palette
from forlorn.app.desktop.window.screen import CampaignScreen
from forlorn.app.desktop.window.settings import Settings
from forlorn.app.painting.map_painter import Layer
from forlorn.app.painting.palette import DARK, LIGHT
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError, Displaced
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.replay.replaying import is_unfinished
from forlorn.campaign.rescue import damage_to
from forlorn.map.files import MapError
from forlorn.map.progress import Cancelled, report
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS
from forlorn.rules.mechanics.orders.sealing import GoOn
from forlorn.rules.tools.house_rules.choices import HouseRules, in_force

if TYPE_CHECKING:
    from forlorn.app.desktop.start.help import HelpWindow
    from forlorn.app.desktop.start.welcome import Welcome
    from forlorn.app.desktop.start.wizard import NewCampaignWizard

_USUAL_SIZE = QSize(1600, 1000)
_CHECK_AFTER_MS = 200  # so that the first frame does not wait. Any write checks first
_UNOPENED = "That campaign cannot be opened"


class MainWindow(QMainWindow):
    changed = Signal()  # what it shows, and so what can be done

    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings()
        self.campaign_screen: CampaignScreen | None = None
        self._help: HelpWindow | None = None
        self.set_dark(self.settings.dark)

        self.drawing_board = DrawingBoard(self, self.show_campaign)
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)

        self.setAcceptDrops(True)
        if not self.restoreGeometry(self.settings.layout("window")):
            self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() * 0.9))
            if self.size() != _USUAL_SIZE:  # on a laptop the map needs the whole screen
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.close_campaign()

    @cached_property
    def welcome(self) -> "Welcome":
        """Made when it is first shown, which a launch straight into a campaign never does."""
        from forlorn.app.desktop.start.welcome import Welcome

        welcome = Welcome()
        welcome.editor_requested.connect(self.drawing_board.open)
        welcome.designer_requested.connect(self.drawing_board.open_designer)
        welcome.lab_requested.connect(self.open_lab)
        welcome.new_requested.connect(self.new_campaign)
        welcome.open_requested.connect(self.choose_file)
        welcome.one_off_requested.connect(self.one_off_game)
        welcome.demo_requested.connect(self.open_demo)
        welcome.recent_chosen.connect(self.open_path)
        return welcome

    def open_path(self, path: Path) -> bool:
        """Says whether it opened. If not, whatever was open stays open."""
        try:
            with working(self):
                damage = self._try_to_show(Campaign.open(path, RULE_SETS), path)
        except Cancelled:
            return False
        except (CampaignError, MapError) as error:
            damage = str(error)
        return not damage or self._rescue(path, _UNOPENED, damage)

    def show_file(self, campaign: Campaign, path: Path) -> None:
        """As `open_path`, for a file that was read before there was a window."""
        if damage := self._try_to_show(campaign, path):
            self._rescue(path, _UNOPENED, damage)

    def _try_to_show(self, campaign: Campaign, path: Path) -> str:
        """A file that was read may yet prove to be damaged. If so, this says how."""
        try:
            self.show_campaign(campaign)
        except Cancelled:
            campaign.close()
            raise
        except Exception:
            self.close_campaign()
            campaign.close()
            if not (damage := damage_to(path, RULE_SETS)):
                raise
            return str(damage)
        QTimer.singleShot(_CHECK_AFTER_MS, self, partial(self._check, campaign))
        return ""

    def _rescue(self, path: Path, title: str, damage: str) -> bool:
        from forlorn.app.desktop.desk.restoring import offer_a_backup

        copy = offer_a_backup(path, damage, self, title)
        return copy is not None and self.open_path(copy)

    def _path_on_show(self, campaign: Campaign) -> Path | None:
        screen = self.campaign_screen
        return campaign.path if screen and screen.session.present is campaign else None

    def _check(self, campaign: Campaign) -> None:
        if not (path := self._path_on_show(campaign)):
            return
        if campaign.damage:
            self._rescue(path, "This campaign is damaged", campaign.damage)
        elif self.campaign_screen and is_unfinished(campaign):
            self.campaign_screen.resume_replay()

    def _reopen(self, campaign: Campaign, news: Displaced) -> None:
        if path := self._path_on_show(campaign):
            self.close_campaign()
            text = f"{news}\n\nOpen that copy, or cancel to open {path.name} as it is now."
            wanted = confirm(self, "This campaign’s file has changed", text, "Open the copy")
            self.open_path(news.copy if wanted else path)

    def show_campaign(self, campaign: Campaign) -> None:
        """The window closes the campaign when it is done with it."""
        report("Opening the campaign…")
        session = Session(campaign, partial(working, self))
        report()
        self._clear()
        if campaign.path:
            self.settings.remember(campaign.path)
        self.campaign_screen = screen = CampaignScreen(session, self._pages)
        screen.changed.connect(self.changed)
        screen.changed.connect(self._keep_help_true)
        reopen = partial(self._reopen, campaign)
        screen.displaced.connect(reopen, Qt.ConnectionType.QueuedConnection)
        screen.table.top_bar.print_wanted.connect(self.print_pack)
        screen.table.now.topic_wanted.connect(self.show_rules)
        screen.table.planner.pane.topic_wanted.connect(self.show_rules)
        screen.go_on_wanted.connect(partial(self._open_act, GoOn(ORGANISER).id))
        screen.table.now.act_wanted.connect(self._open_act)
        screen.table.now.photos_wanted.connect(self._open_photos)
        screen.posts_wanted.connect(self._open_posts)
        for name, splitter in screen.table.splitters.items():
            splitter.restoreState(self.settings.layout(name))
        self._dress_map()
        self._pages.addWidget(screen)
        self.setWindowTitle(f"{campaign.view().charter.name} – Forlorn")
        screen.show_session()

    def _open_act(self, id: str) -> None:
        from forlorn.app.desktop.window.organiser_menu import (
            open_act,  # only now, to keep launch quick
        )

        if self.campaign_screen:
            open_act(self.campaign_screen, id)

    def _open_photos(self, battle: str) -> None:
        from forlorn.app.desktop.window.organiser_menu import open_photos

        if self.campaign_screen:
            open_photos(self.campaign_screen, battle)

    def _open_posts(self) -> None:
        from forlorn.app.desktop.window.organiser_menu import open_posts  # likewise

        if self.campaign_screen:
            open_posts(self.campaign_screen)

    def close_campaign(self) -> None:
        self._clear()
        if self.isVisible():
            self._show_welcome()

    def _show_welcome(self) -> None:
        self.welcome.set_recent(self.settings.recent)
        self._pages.addWidget(self.welcome)

    def _clear(self) -> None:
        """Leave the window with no page, and no campaign open."""
        if page := self._pages.currentWidget():
            self._pages.removeWidget(page)
        if screen := self.campaign_screen:
            self.campaign_screen = None
            for name, splitter in screen.table.splitters.items():
                self.settings.keep_layout(name, splitter.saveState())
            screen.hosting.stop()
            screen.deleteLater()
            screen.session.present.close()
        if self._help:
            self._help.deleteLater()
            self._help = None
        self.setWindowTitle("Forlorn")
        self.changed.emit()

    def new_campaign(self) -> None:
        def prepare() -> "NewCampaignWizard":
            from forlorn.app.desktop.start.wizard import NewCampaignWizard  # part of the wait

            report("Loading the rule sets…")
            return NewCampaignWizard(self)

        if wizard := unless_cancelled(self, prepare):
            if wizard.exec():
                self.show_campaign(wizard.campaign)
            wizard.deleteLater()

    def one_off_game(self) -> None:
        dialog = OneOffDialog(self)
        if dialog.exec():
            self.show_campaign(dialog.campaign)
        dialog.deleteLater()

    def choose_file(self) -> None:
        folder = next((str(path.parent) for path in self.settings.recent), "")
        kinds = f"Forlorn campaigns (*{SUFFIX});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Open a campaign", folder, kinds)
        if name:
            self.open_path(Path(name))

    def open_demo(self) -> None:
        from forlorn.app.desktop.start.demo import create_demo

        try:
            if demo := unless_cancelled(self, create_demo):
                self.show_campaign(demo)
        except CampaignError as error:
            show_error(self, "The demo cannot be made", str(error))

    def open_lab(self) -> None:
        from forlorn.app.desktop.lab.window import open_lab

        screen = self.campaign_screen
        open_lab(self, screen.session.present.view() if screen else None)

    def print_pack(self) -> None:
        def prepare() -> QDialog:
            from forlorn.app.desktop.printing.dialog import PackDialog  # which is part of the wait

            report("Preparing the turn pack…")
            return PackDialog(campaign, self, seat)

        if screen := self.campaign_screen:
            campaign = screen.session.campaign
            before = campaign.head
            seat = screen.session.seat
            if dialog := unless_cancelled(self, prepare):
                dialog.exec()
                dialog.deleteLater()
            if campaign.head != before:  # a look at private pages is in the log now
                screen.show_session()

    def show_rules(self, topic: str = "") -> None:
        from forlorn.app.desktop.start.help import HelpWindow

        screen, ours = self.campaign_screen, self._rules_in_force()
        rules = screen.session.present.rules if screen else RULE_SETS[DEFAULT_RULES]
        if self._help is None or (self._help.rules, self._help.ours) != (rules, ours):
            if self._help:
                self._help.deleteLater()
            self._help = HelpWindow(rules, self, ours)
        self._help.show()
        self._help.activateWindow()
        if topic:
            self._help.show_topic(topic)

    def _keep_help_true(self) -> None:
        if self._help and self._help.isVisible() and self._help.ours != self._rules_in_force():
            self.show_rules(self._help.topic)
            self.activateWindow()

    def _rules_in_force(self) -> HouseRules | None:
        screen = self.campaign_screen
        return in_force(screen.session.present.view()) if screen else None

    def set_dark(self, dark: bool) -> None:
        self.settings.dark = dark
        apply_theme(DARK if dark else LIGHT)
        self._dress_map()

    def show_layer(self, layer: Layer, shown: bool) -> None:
        self.settings.show_layer(layer, shown)
        self._dress_map()
        if self.campaign_screen:
            self.campaign_screen.table.show_board()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._pages.count():
            self._show_welcome()

    def changeEvent(self, event: QEvent) -> None:
        activated = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if activated and self.campaign_screen:
            self.campaign_screen.catch_up()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.drawing_board.close():
            event.ignore()
            return
        self.settings.keep_layout("window", self.saveGeometry())
        self._clear()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_campaign(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_campaign(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.open_path(path)

    def _dress_map(self) -> None:
        if screen := self.campaign_screen:
            screen.table.map.set_palette(current_palette())
            screen.table.map.set_layers(self.settings.layers)


def _dropped_campaign(data: QMimeData) -> Path | None:
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return next((path for path in paths if path.suffix.lower() == SUFFIX), None)
