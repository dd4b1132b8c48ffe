"""The map with the panels around it, as one seat sees them."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QShortcut
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from forlorn.app.desktop.map_view.view import MapView
from forlorn.app.desktop.orders.planner import Planner
from forlorn.app.desktop.panels.ending import Finale
from forlorn.app.desktop.panels.ledger import LedgerDialog
from forlorn.app.desktop.panels.log import LogDialog, LogStrip
from forlorn.app.desktop.panels.now import NowPanel
from forlorn.app.desktop.panels.prompts.base import Stage
from forlorn.app.desktop.panels.side import SidePanel
from forlorn.app.desktop.panels.stage import BESIDE, COLUMN, WIDE
from forlorn.app.desktop.panels.timeline import Timeline
from forlorn.app.desktop.panels.top_bar import TopBar
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.widgets.layout import (
    column,
    frame,
    row,
    rule,
    tab_in_order,
)
from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.app.desktop.window.centre import Centre
from forlorn.app.desktop.window.pointer import Pointer
from forlorn.app.painting.map_painter import Layer
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.notes import Note
from forlorn.campaign.records import PUBLIC
from forlorn.rules import reports
from forlorn.rules.mechanics.units.forces import force_in
from forlorn.rules.reports.logbook import Logbook
from forlorn.rules.tools.one_off import is_one_off

if TYPE_CHECKING:
    from forlorn.app.desktop.army.panel import ArmyPanel
    from forlorn.app.desktop.panels.past import PastPanel

_ROOM_FOR_ALL = 1600  # pixels
_PLAN_WIDTH, _FORM_WIDTH = 384, 560


class Table(QWidget):
    prompt_chosen = Signal(str)
    army_changed = Signal()
    army_failed = Signal(CampaignError)
    stop_chosen = Signal(int)
    now_wanted = Signal()

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._news_for = PUBLIC  # the seat that the side and the foot were last filled for
        self._news_is_old = False
        self._army_for: object = None  # the seat and task under which an army was opened
        self._stage_aside = False  # the user has put the task aside, to look at the map
        self._task = ""
        self._opening = True
        self._looked_back = False

        self.top_bar = TopBar()
        self.now = NowPanel()
        self.planner = Planner(session)
        self._left = QStackedWidget()
        self.map = MapView()
        self.centre = Centre(session, self.map)
        self.finale = Finale(self.centre, "The map" if self.centre.has_map else "The fixtures")
        self._side = SidePanel(has_map=self.centre.has_map)
        self.standings, self.inspector = self._side.standings, self._side.inspector
        self.pointer = Pointer(session, self.map, self.now, self.planner, self.inspector)
        self.timeline = Timeline()
        self.log = LogStrip()
        self._lay_out()

        self.prompt_chosen.connect(lambda: self.set_stage_aside(False))
        self.centre.prompt_chosen.connect(self.prompt_chosen)
        self.centre.total_clicked.connect(self._open_ledger)
        self.pointer.prompt_chosen.connect(self.prompt_chosen)
        self.pointer.task_wanted.connect(lambda: self.set_stage_aside(False))
        self.pointer.army_wanted.connect(self.open_army)
        self._side.note_clicked.connect(self._follow)
        self.now.swap.clicked.connect(lambda: self.set_stage_aside(not self._stage_aside))
        self.now.resume.clicked.connect(self.go_to_question)
        self.now.prompt_chosen.connect(self.prompt_chosen)
        self.planner.turned.connect(self._turn_to_order)
        self.planner.list.chosen.connect(self.close_army)
        self.standings.total_clicked.connect(self._open_ledger)
        self.standings.player_clicked.connect(self.open_army)
        self.centre.player_clicked.connect(self.open_army)
        self.log.full_log_wanted.connect(self.open_log)

    @cached_property
    def past(self) -> "PastPanel":
        from forlorn.app.desktop.panels.past import PastPanel  # only now, to keep launch quick

        past = PastPanel()
        past.stop_chosen.connect(self.stop_chosen)
        past.now_wanted.connect(self.now_wanted)
        QShortcut(Qt.Key.Key_Escape, past).activated.connect(self.now_wanted)
        self._left.addWidget(past)
        return past

    def show_board(self) -> None:
        view, layers = self._session.view, self.map.layers
        board = reports.board(view, supply=Layer.SUPPLY in layers, yields=Layer.YIELDS in layers)
        self.banners = self.pointer.banners = board.banners
        self.map.set_board(board, self._session.player)

    def show_news(self) -> None:
        """All but the task in hand, which stays as it is."""
        self._show_news()
        self._share_the_middle()

    def _fill_the_side(self) -> None:
        session = self._session
        self._news_for, self._news_is_old = session.seat, False
        self._side.show_view(session.view, self.banners, session.player)

    def _show_news(self) -> None:
        session, view = self._session, self._session.view
        self.show_board()
        banners = self.banners
        self.centre.show_session()
        self.finale.show_ending(None if session.looking_back else reports.ending(view))
        if not session.curtain:  # it holds no secret
            self.top_bar.show_view(view, banners, by_organiser=session.by_organiser)
        self._news_is_old = True
        # What is out of sight in a sitting can wait, unless it holds another seat's secrets.
        if not (session.is_planning and self._news_for in (PUBLIC, session.seat)):
            self.timeline.show_session(session)
            self.log.show_view(view, banners)
            self._fill_the_side()
        if self._army_for and self._army_for == self._sitting():
            self.army.refresh()
        else:
            self.close_army()

    def show_session(self) -> None:
        self._show_news()
        session, view, banners = self._session, self._session.view, self.banners
        self.pointer.move_on()
        self.top_bar.printing.setEnabled(not session.looking_back)
        self._looked_back |= session.looking_back
        if self._looked_back:  # back in the present, this empties it
            self.past.show_session(session, banners)
            self.pointer.ringed = self.past.territory
        if session.is_planning:
            self._left.setCurrentWidget(self.planner.list)
            self.planner.show_plan(Stage(view.map, banners))
            if not self.planner.word:
                self._share_the_middle()
            self.pointer.light_up()
            return
        self.planner.clear()
        self._left.setCurrentWidget(self.past if session.looking_back else self.now)
        if session.looking_back:  # the Now panel keeps what was typed in it
            self._share_the_middle()
            self.pointer.light_up()
            self.map.zoom_to(())
            return
        if session.curtain:  # where the last seat was looking is no business of the next
            self.now.clear(session)
            self._task = ""
            self._opening = False
            self.pointer.light_up()
            self.map.forget()
            self.map.zoom_to(())
            return
        keeping_score = self.centre.keeping_score
        self.now.show_session(session, Stage(view.map, banners), BESIDE if keeping_score else WIDE)
        task = session.current.id if session.current else ""
        self._stage_aside &= task == self._task
        if self._opening:
            self._opening, self._stage_aside = False, self._opens_on_the_league()
        self._task = task
        self._share_the_middle()
        lit = self.pointer.highlight()
        self.map.zoom_to(filter(None, (*lit.lit, lit.origin, lit.selected)))

    def _opens_on_the_league(self) -> bool:
        view = self._session.view
        under_way = view.turn > 0 and not is_one_off(view)
        return under_way and self.centre.shows_league

    @cached_property
    def army(self) -> "ArmyPanel":
        from forlorn.app.desktop.army.panel import ArmyPanel  # only now, to keep launch quick

        army = ArmyPanel(self._session)
        army.closed.connect(self.close_army)
        army.closed.connect(self.take_focus)
        army.changed.connect(self.army_changed)
        army.failed.connect(self.army_failed)
        army.place_wanted.connect(self._show_place)
        self._middle.addWidget(army, 1)
        return army

    def open_army(self, player: str = "", force: str = "") -> None:
        """With no player, the seat's own or else the first."""
        self._army_for = self._sitting()
        self.army.open(player or self._session.player or self._session.view.players[0].id, force)
        self._share_the_middle()
        self.army.take_focus()

    def close_army(self) -> None:
        if self._army_for:
            self._army_for = None
            self.army.clear()
            self.army.hide()
            self._share_the_middle()

    def _sitting(self) -> object:
        session = self._session
        step = session.current.step if session.current else None
        return session.seat, session.curtain, session.stop, step

    def refuse(self, reason: str) -> None:
        if self._planning:
            self.planner.list.say(reason, bad=True)
        else:
            self.now.refuse(reason)

    def set_stage_aside(self, aside: bool) -> None:
        self.close_army()
        self._stage_aside = aside
        self._share_the_middle()

    def go_to_map(self) -> None:
        self.close_army()
        if not self.map.isVisible() and self._planning:
            self.planner.choose("")
        elif not self.map.isVisible():
            self.set_stage_aside(True)
        self.map.setFocus()

    def go_to_question(self) -> None:
        self.close_army()
        if self._planning:
            cards = self.planner.list.cards
            cards.get(self.planner.word, next(iter(cards.values()), self)).setFocus()
            return
        self.set_stage_aside(False)
        self.now.enter()

    def take_focus(self) -> None:
        """Put the keyboard where the answer begins."""
        if self._army_for:
            self.army.take_focus()
            return
        if self._planning:
            if not self.planner.pane.isAncestorOf(self.focusWidget()):
                (self.planner.first_stop() or self.map).setFocus()
            return
        stop = None if self._stage_aside else self.now.first_stop()
        if stop is None and self.pointer.highlight().lit:
            stop = self.map
        # With nothing to confirm, the keyboard would pass on to Undo.
        buttons = (self.now.resume, self.now.main_button)
        usual = next((each for each in buttons if each.isVisibleTo(self.now)), self.timeline)
        (stop or usual).setFocus()

    def open_log(self) -> None:
        view = self._session.view
        if book := unless_cancelled(self, lambda: Logbook(view)):
            LogDialog(view, book, self.banners, self).open()  # modal, or it would go stale

    @property
    def _planning(self) -> bool:
        return self._left.currentWidget() is self.planner.list

    def _turn_to_order(self) -> None:
        self.pointer.move_on()
        self._share_the_middle()
        self.pointer.light_up()
        self.map.zoom_to(self.planner.front())
        (self.planner.first_stop() or self.map).setFocus()

    def _lay_out(self) -> None:
        # The frames are nested while empty, as Qt restyles all that is in a widget when it moves.
        outer, inner = (QSplitter(childrenCollapsible=False, handleWidth=1) for _ in range(2))
        self.splitters = {"question": outer, "details": inner}
        side, foot = column(), row(gap=18, margins=(18, 8, 18, 8))
        self._beside = frame(side, "panel")
        inner.addWidget(self._beside)
        # The question has the window's whole height, which a long form needs on a laptop.
        self._foot = frame(column(rule(), foot, gap=0), "panel")
        board = column(inner, self._foot, gap=0)
        board.setStretchFactor(inner, 1)
        outer.addWidget(self._left)
        outer.addWidget(frame(board))
        layout = column(self.top_bar, rule(), outer, gap=0)
        layout.setStretchFactor(outer, 1)
        self.setLayout(layout)

        self.now.offers.addWidget(self.centre.invitation)
        self._left.addWidget(self.now)
        self._left.addWidget(self.planner.list)
        self._middle = row(gap=0)
        self._middle_frame = frame(self._middle)
        inner.insertWidget(0, self._middle_frame)
        self._middle.addWidget(self.now.stage, 1)
        self._middle.addWidget(self.finale, 1)
        side.addWidget(self._side)
        side.addWidget(self.planner.pane)
        foot.addWidget(self.timeline, 4)
        foot.addWidget(rule(upright=True))
        foot.addWidget(self.log, 6)
        outer.setStretchFactor(1, 1)
        outer.setSizes([316, 1050])
        inner.setStretchFactor(0, 1)
        inner.setSizes([734, 316])

    def _share_the_middle(self) -> None:
        """The task takes the stage, and the standings give way unless the window is wide."""
        stage, has_map = self.now.stage, self.centre.has_map
        planning, pane = self._planning, self.planner.pane
        aside = self._stage_aside or self._session.looking_back or planning
        room = COLUMN if aside else stage.room
        in_hand = planning and bool(self.planner.word)
        pane_room = pane.room if in_hand else COLUMN
        self._left.setMinimumWidth(_PLAN_WIDTH if planning else 290)
        self._beside.setMinimumWidth(_FORM_WIDTH if pane_room == BESIDE else 240)
        if self._news_is_old and not in_hand:
            self._fill_the_side()
        fits = room == COLUMN or self.width() >= _ROOM_FOR_ALL
        shown = {
            self._foot: not planning,
            pane: in_hand,
            self._side: not in_hand,
            self._middle_frame: pane_room != WIDE,
            stage: room != COLUMN,
            self.finale: room != WIDE,
            self._beside: fits and (in_hand or not self._side.is_empty),
        }
        if self._army_for:
            shown |= dict.fromkeys((stage, self.finale, self._beside), False)
            shown |= dict.fromkeys((self._middle_frame, self.army), True)
        for widget in sorted(shown, key=shown.__getitem__):  # or the window would have to grow
            widget.setVisible(shown[widget])
        # A league opens with its task out of sight, so the main button leads to it.
        unseen = self._stage_aside and stage.room != COLUMN and not has_map
        self.now.offer_the_task(unseen)
        self.now.swap.setVisible(stage.room != COLUMN and not unseen)
        usual = "Show the map" if has_map else "Show the table"
        self.now.swap.setText("Back to the task" if self._stage_aside else usual)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_the_middle()

    def focusNextPrevChild(self, next: bool) -> bool:
        """The order is worked out for each Tab, as that is far rarer than a change of panels."""
        focus = self.focusWidget()
        if focus and focus.isVisible() and focus.isEnabled():  # or Qt is only getting it away
            middle = (self.now.stage, self._left, self.army if self._army_for else self.finale)
            around = (self.planner.pane, self._side, self.timeline, self.log, self.top_bar)
            tab_in_order(*middle, *around)
        return super().focusNextPrevChild(next)

    def _follow(self, note: Note) -> None:
        if force := force_in(self._session.view, note):
            self.open_army(note.player, force)
        else:
            self.pointer.show_place(note.territory)
            self.pointer.choose_prompt_at(note.territory)

    def _show_place(self, territory: str) -> None:
        self.go_to_map()
        self.pointer.show_place(territory)

    def _open_ledger(self, player: str, currency: str) -> None:
        ledger = reports.ledger(self._session.view, player, currency)
        LedgerDialog(ledger, self.banners[player], self).open()
