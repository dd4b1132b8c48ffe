"""The map with the panels around it, as one seat sees them."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QFrame, QSplitter, QStackedWidget, QWidget

from forlorn.app.desktop.map_view.view import Highlight, MapView
from forlorn.app.desktop.orders.planner import Planner
from forlorn.app.desktop.panels.ending import Finale
from forlorn.app.desktop.panels.inspector import Inspector, section_parts
from forlorn.app.desktop.panels.ledger import LedgerDialog
from forlorn.app.desktop.panels.log import LogDialog, LogStrip
from forlorn.app.desktop.panels.now import NowPanel
from forlorn.app.desktop.panels.prompts.base import PromptPanel, Stage
from forlorn.app.desktop.panels.stage import BESIDE, COLUMN, WIDE
from forlorn.app.desktop.panels.standings import StandingsPanel
from forlorn.app.desktop.panels.timeline import Timeline
from forlorn.app.desktop.panels.top_bar import TopBar
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.widgets.layout import (
    Scroll,
    column,
    frame,
    refill,
    row,
    rule,
    tab_in_order,
)
from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.app.desktop.widgets.tiles import ENTER
from forlorn.app.desktop.window.centre import Centre
from forlorn.app.painting.map_painter import Layer
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.notes import Note
from forlorn.rules import reports
from forlorn.rules.mechanics.units.forces import force_in
from forlorn.rules.reports.logbook import Logbook
from forlorn.rules.tools.one_off import is_one_off

if TYPE_CHECKING:
    from forlorn.app.desktop.army.panel import ArmyPanel
    from forlorn.app.desktop.panels.past import PastPanel

_ROOM_FOR_ALL = 1600  # pixels
_PLAN_WIDTH, _FORM_WIDTH = 384, 560


class Table(QFrame):
    prompt_chosen = Signal(str)
    army_changed = Signal()
    army_failed = Signal(CampaignError)
    stop_chosen = Signal(int)
    now_wanted = Signal()

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._inspected = ""  # by a click, so that it stays when the pointer moves off
        self._hovered = ""
        self._answered_at = ""  # still under the pointer, so it needs no "why not" yet
        self._insisting = False  # the pick in hand is a double click or Enter
        self._doubled = False
        self._looking = False  # the last click on the map did nothing but inspect
        self._extending = False  # Shift is down
        self._beside_shown: object = None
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
        self.standings = StandingsPanel()
        self.inspector = Inspector()
        self.timeline = Timeline()
        self.log = LogStrip()
        self._sections = column(gap=0)
        self._side = Scroll(gap=12, margins=(10, 14, 10, 14))
        self._lay_out()

        self.prompt_chosen.connect(lambda: self.set_stage_aside(False))
        self.centre.prompt_chosen.connect(self.prompt_chosen)
        self.centre.total_clicked.connect(self._open_ledger)
        self.map.set_explainer(self._explain)
        self.map.installEventFilter(self)
        self.map.picked.connect(self._pick)
        self.map.counter_clicked.connect(self._open_counter)
        self.map.dragged.connect(self._drop)
        self.map.hovered.connect(self._hover)
        self.now.swap.clicked.connect(lambda: self.set_stage_aside(not self._stage_aside))
        self.now.resume.clicked.connect(self.go_to_question)
        self.now.drafted.connect(self._light_up)
        self.now.prompt_chosen.connect(self.prompt_chosen)
        self.planner.turned.connect(self._turn_to_order)
        self.planner.list.chosen.connect(self.close_army)
        self.planner.drafted.connect(self._light_up)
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
        self.banners = board.banners
        self.map.set_board(board, self._session.player)

    def show_news(self) -> None:
        """All but the task in hand, which stays as it is."""
        session, view = self._session, self._session.view
        self.show_board()
        banners = self.banners
        self.centre.show_session()
        self.finale.show_ending(None if session.looking_back else reports.ending(view))
        self.top_bar.show_view(view, banners, by_organiser=session.by_organiser)
        self.standings.show_standings(reports.standings(view), session.player)
        rivals = {player: banner for player, banner in banners.items() if player != session.player}
        if (beside := (reports.seat_sections(view), rivals)) != self._beside_shown:
            self._beside_shown = beside
            refill(self._sections, *section_parts(*beside, self._follow))
        self.timeline.show_session(session)
        self.log.show_view(view, banners)
        if self._army_for and self._army_for == self._sitting():
            self.army.refresh()
        else:
            self.close_army()

    def show_session(self) -> None:
        self.show_news()
        session, view, banners = self._session, self._session.view, self.banners
        self._inspected, self._answered_at = "", self._hovered
        self.top_bar.printing.setEnabled(not session.looking_back)
        self._looked_back |= session.looking_back
        if self._looked_back:  # back in the present, this empties it
            self.past.show_session(session, banners)
        if session.is_planning:
            self._left.setCurrentWidget(self.planner.list)
            self.planner.show_plan(Stage(view.map, banners))
            self._light_up()
            return
        self.planner.clear()
        self._left.setCurrentWidget(self.past if session.looking_back else self.now)
        if session.looking_back:  # the Now panel keeps what was typed in it
            self._share_the_middle()
            self._light_up()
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
        if session.curtain:  # where the last seat was looking is no business of the next
            self.map.forget()
        lit = self._highlight()
        self.map.zoom_to(filter(None, (*lit.lit, lit.origin, lit.selected)))

    def _opens_on_the_league(self) -> bool:
        session, view = self._session, self._session.view
        under_way = view.turn > 0 and not session.curtain and not is_one_off(view)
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
        if stop is None and self._highlight().lit:
            stop = self.map
        # With nothing to confirm, the keyboard would pass on to Undo.
        buttons = (self.now.resume, self.now.main_button)
        usual = next((each for each in buttons if each.isVisibleTo(self.now)), self.timeline)
        (stop or usual).setFocus()

    def open_log(self) -> None:
        view = self._session.view
        if book := unless_cancelled(self, lambda: Logbook(view)):
            LogDialog(view, book, self.banners, self).open()  # modal, or it would go stale

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() in (
            QEvent.Type.KeyPress,
            QEvent.Type.MouseButtonPress,
            QEvent.Type.MouseButtonDblClick,
        )
        if pressed and isinstance(event, QKeyEvent | QMouseEvent):
            if isinstance(event, QKeyEvent) and event.key() in ENTER:
                if event.isAutoRepeat():
                    return True  # or a held key would play turn after turn
                if not (self._hovered or self._session.looking_back or self._planning):
                    self.now.confirm()
                    return True
            self._extending = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._doubled = event.type() == QEvent.Type.MouseButtonDblClick
            self._insisting = (
                event.key() in ENTER if isinstance(event, QKeyEvent) else self._doubled
            )
        return False

    @property
    def _planning(self) -> bool:
        return self._left.currentWidget() is self.planner.list

    def _turn_to_order(self) -> None:
        self._inspected, self._answered_at = "", self._hovered
        self._share_the_middle()
        self._light_up()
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
        below = column(self.inspector, self._sections, gap=2, margins=(8, 0, 8, 0))
        self._side.fill(self.standings, below)
        if not self.centre.has_map:  # the centre has the table, and there is nothing to inspect
            self.standings.hide()
            self.inspector.hide()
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
        fits = room == COLUMN or self.width() >= _ROOM_FOR_ALL
        shown = {
            self._foot: not planning,
            pane: in_hand,
            self._side: not in_hand,
            self._middle_frame: pane_room != WIDE,
            stage: room != COLUMN,
            self.finale: room != WIDE,
            self._beside: fits and (has_map or self._sections.count() > 0),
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

    def _panel(self) -> PromptPanel[Any] | None:
        if self._planning:
            return self.planner.panel
        return None if self._session.looking_back else self.now.panel

    def _highlight(self) -> Highlight:
        if self._planning:
            return self.planner.highlight()
        panel = self._panel()
        if self._session.looking_back:
            return Highlight(selected=self.past.territory)
        return panel.highlight() if panel else Highlight()

    def _light_up(self) -> None:
        self.map.set_highlight(self._highlight())
        self._inspect()

    def _pick(self, territory: str) -> None:
        self._looking = False
        if self._planning and self._doubled:  # its first half has given the order
            return
        panel = self._panel()
        self._inspected, self._answered_at = territory, ""
        self.map.refresh()
        if self._planning:
            if not self.planner.pick(territory, extend=self._extending):
                self._inspect()
                self._looking = True
        elif panel and self._insisting and not self._extending and panel.rests_on(territory):
            self.now.confirm()
        elif not (panel and panel.pick(territory, extend=self._extending)):
            self._inspect()
            self._looking = not self._choose_prompt_at(territory)

    def _open_counter(self, player: str, force: str) -> None:
        if player and self._looking:
            self.open_army(player, force)

    def _drop(self, _: str, territory: str) -> None:
        self._insisting = self._doubled = False
        self._pick(territory)

    def _choose_prompt_at(self, territory: str) -> bool:
        session = self._session
        here = [a.id for a in session.prompts if a.prompt and a.prompt.territory == territory]
        current = session.current.id if session.current else ""
        if here == [current]:
            self.set_stage_aside(False)
        elif here:
            # Where a territory has several, each click takes the next.
            place = here.index(current) + 1 if current in here else 0
            self.prompt_chosen.emit(here[place % len(here)])
        return bool(here)

    def _follow(self, note: Note) -> None:
        if force := force_in(self._session.view, note):
            self.open_army(note.player, force)
        else:
            self._go_to(note.territory)

    def _show_place(self, territory: str) -> None:
        self.go_to_map()
        self._inspected = territory
        self.map.reveal(territory)
        self._inspect()

    def _go_to(self, territory: str) -> None:
        self._inspected = territory
        self.map.reveal(territory)
        self._inspect()
        self._choose_prompt_at(territory)

    def _hover(self, territory: str) -> None:
        self._hovered, self._answered_at = territory, ""
        if self._planning:
            self.planner.point_at(territory)
        self._inspect()

    def _inspect(self) -> None:
        # In the past the ring moves at every step, and the side panel would never keep still.
        highlight = Highlight() if self._session.looking_back else self._highlight()
        territory = self._hovered or self._inspected or highlight.selected or highlight.origin
        card = reports.territory_card(self._session.view, territory) if territory else None
        in_hand = self._planning and self.planner.word
        self.inspector.show_card(None if in_hand else card, self.banners)
        self.planner.pane.inspector.show_card(card if in_hand else None, self.banners)

    def _explain(self, territory: str) -> tuple[str, str] | None:
        reason = panel.why_not(territory) if (panel := self._panel()) else ""
        if not reason or territory == self._answered_at:
            return None
        card = reports.territory_card(self._session.view, territory)
        owner = self.banners[card.owner].name if card.owner else "Unclaimed"
        return f"{card.title} · {owner}", reason

    def _open_ledger(self, player: str, currency: str) -> None:
        ledger = reports.ledger(self._session.view, player, currency)
        LedgerDialog(ledger, self.banners[player], self).open()
