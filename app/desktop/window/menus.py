"""The menu bar. It follows the window, which knows nothing of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from forlorn.app.desktop.widgets.text import literal
from forlorn.app.desktop.window.exporting import KINDS, SHARED, copy_campaign, export_public
from forlorn.app.desktop.window.main_window import MainWindow
from forlorn.app.desktop.window.screen import CampaignScreen
from forlorn.app.painting.map_painter import Layer
from forlorn.rules.mechanics.own_words import worded

Key = QKeySequence.StandardKey


def window_with_menus() -> MainWindow:
    window = MainWindow()
    _Menus(window)
    return window


class _Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._need_campaign: list[QAction] = []
        self._need_table: list[QAction] = []  # these would show something over the curtain
        self._need_map: list[QAction] = []
        self._need_present: list[QAction] = []  # these could write to the campaign
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        undo = self._on_screen(bar.addMenu("&Edit"), "&Undo", CampaignScreen.undo, Key.Undo)
        self._need_present.append(undo)
        self._fill_view(bar.addMenu("&View"))
        self._seats = bar.addMenu("&Seat")
        self._seats.aboutToShow.connect(self._fill_seats)
        self._need_campaign.append(self._seats.menuAction())
        self._organiser = bar.addMenu("&Organiser")
        self._organiser.aboutToShow.connect(self._fill_organiser)
        # Over the curtain too: a leaver may be the one it waits for.
        self._need_campaign.append(self._organiser.menuAction())
        self._need_present.append(self._organiser.menuAction())
        help = bar.addMenu("&Help")
        _add(help, "&Rules", window.show_rules, Key.HelpContents)
        _add(help, "&About Forlorn", self._show_about)
        menus = (each for each in bar.findChildren(QMenu) if each is not self._recent)
        self._usual_words = {each: each.text() for menu in menus for each in menu.actions()}
        window.changed.connect(self.update)
        self.update()

    def update(self) -> None:
        screen = self._window.campaign_screen
        for action, usual in self._usual_words.items():
            plain = usual.replace("&", "")
            own = worded(screen.session.view, plain) if screen else plain
            action.setText(usual if own == plain else f"&{literal(own)}")
        for action in self._need_campaign:
            action.setEnabled(screen is not None)
        for action in self._need_table:
            action.setEnabled(screen is not None and not screen.session.curtain)
        for action in self._need_map:
            action.setVisible(screen is None or screen.table.centre.has_map)
        if screen and "rp" not in screen.session.view.rules.currencies:
            self._layers[Layer.SUPPLY].setVisible(False)
        self._copying.setEnabled(screen is not None and screen.session.present.path is not None)
        if screen and screen.session.looking_back:
            for action in self._need_present:
                action.setEnabled(False)

    def _fill_file(self, menu: QMenu) -> None:
        window = self._window
        _add(menu, "&New campaign…", window.new_campaign, Key.New)
        _add(menu, "One-off &game…", window.one_off_game)
        _add(menu, "&Open…", window.choose_file, Key.Open)
        self._recent = menu.addMenu("Open &recent")
        menu.aboutToShow.connect(self._fill_recent)
        _add(menu, "&Demo campaign", window.open_demo)
        _add(menu, "Campaign des&igner", window.drawing_board.open_designer)
        self._need_map.append(_add(menu, "&Map editor", window.drawing_board.open))
        _add(menu, "&Balance lab", window.open_lab)
        menu.addSeparator()
        printing = _add(menu, "&Print turn pack…", window.print_pack, Key.Print)
        self._on_screen(menu, "Print the r&ules…", CampaignScreen.print_rules, "")
        exports = menu.addMenu("&Export map")
        for kind, title in KINDS.items():
            _add(exports, f"{title}…", partial(self._export, kind))
        shares = menu.addMenu("&Share")
        self._on_screen(shares, "Bulletin, to copy or post…", CampaignScreen.post_bulletin, "")
        for kind, title in SHARED.items():
            _add(shares, f"{title}…", partial(self._export, kind))
        menu.addSeparator()
        self._copying = _add(menu, "Save a cop&y…", self._copy)
        closing = _add(menu, "&Close campaign", window.close_campaign, Key.Close)
        _add(menu, "&Quit", window.close, "Ctrl+Q")
        self._need_campaign += [printing, exports.menuAction(), shares.menuAction(), closing]
        self._need_present.append(printing)
        self._need_map.append(exports.menuAction())

    def _fill_view(self, menu: QMenu) -> None:
        window, on_screen = self._window, partial(self._on_screen, menu)
        shown = window.settings.layers
        self._layers = {
            layer: _toggle(menu, layer.value, layer in shown, partial(window.show_layer, layer))
            for layer in Layer
        }
        menu.addSeparator()
        on_screen("Zoom &in", lambda screen: screen.table.map.zoom_in(), Key.ZoomIn)
        on_screen("Zoom &out", lambda screen: screen.table.map.zoom_out(), Key.ZoomOut)
        on_screen("&Fit to window", lambda screen: screen.table.map.fit(), "Ctrl+0")
        menu.addSeparator()
        on_screen("Go to the &map", lambda screen: screen.table.go_to_map(), "Ctrl+G")
        self._need_map += menu.actions()
        on_screen("Go to the &question", lambda screen: screen.table.go_to_question(), "Ctrl+J")
        on_screen("Go to the &timeline", lambda screen: screen.table.timeline.setFocus(), "Ctrl+T")
        on_screen("&Armies", lambda screen: screen.table.open_army(), "Ctrl+R")
        on_screen("Full &log", lambda screen: screen.table.open_log(), "Ctrl+L")
        menu.addSeparator()
        _toggle(menu, "&Dark theme", window.settings.dark, window.set_dark)

    def _fill_recent(self) -> None:
        self._recent.clear()
        for path in self._window.settings.recent:
            _add(self._recent, literal(str(path)), partial(self._window.open_path, path))
        self._recent.setEnabled(not self._recent.isEmpty())

    def _fill_seats(self) -> None:
        if screen := self._window.campaign_screen:
            screen.fill_seat_menu(self._seats)

    def _fill_organiser(self) -> None:
        from forlorn.app.desktop.window.organiser_menu import fill_organiser_menu

        if screen := self._window.campaign_screen:
            fill_organiser_menu(self._organiser, screen)

    def _show_about(self) -> None:
        from forlorn.app.desktop.start.about import show_about

        show_about(self._window)

    def _copy(self) -> None:
        if screen := self._window.campaign_screen:
            copy_campaign(screen.session, self._window)

    def _export(self, kind: str) -> None:
        if screen := self._window.campaign_screen:
            export_public(screen.session, kind, self._window)

    def _on_screen(
        self, menu: QMenu, text: str, work: Callable[[CampaignScreen], object], keys: Key | str
    ) -> QAction:
        def run() -> None:
            if screen := self._window.campaign_screen:
                work(screen)

        action = _add(menu, text, run, keys)
        self._need_table.append(action)
        return action


def _add(menu: QMenu, text: str, work: Callable[[], object], keys: Key | str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else keys)
    action.triggered.connect(lambda: work())
    return action


def _toggle(menu: QMenu, text: str, checked: bool, work: Callable[[bool], object]) -> QAction:
    action = menu.addAction(text)
    action.setCheckable(True)
    action.setChecked(checked)
    action.toggled.connect(work)
    return action
