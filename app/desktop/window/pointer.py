"""What pointing at the map, and picking on it, do to the panels around it."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from forlorn.app.desktop.map_view.view import Highlight, MapView
from forlorn.app.desktop.orders.planner import Planner
from forlorn.app.desktop.panels.inspector import Inspector
from forlorn.app.desktop.panels.now import NowPanel
from forlorn.app.desktop.panels.prompts.base import PromptPanel
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.widgets.marks import Banners
from forlorn.app.desktop.widgets.tiles import ENTER
from forlorn.rules import reports

_PRESSES = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class Pointer(QObject):
    prompt_chosen = Signal(str)
    task_wanted = Signal()  # the one in hand, if it was put aside
    army_wanted = Signal(str, str)  # player, force

    def __init__(
        self, session: Session, map: MapView, now: NowPanel, planner: Planner, inspector: Inspector
    ) -> None:
        super().__init__(map)
        self._session, self._map, self._now, self._planner = session, map, now, planner
        self._inspector = inspector
        self.banners: Banners = {}
        self.ringed = ""  # in the past: where the entry on show happened
        self._inspected = ""  # by a click, so that it stays when the pointer moves off
        self._hovered = ""
        self._answered_at = ""  # still under the pointer, so it needs no "why not" yet
        self._insisting = False  # the pick in hand is a double click or Enter
        self._doubled = False
        self._looking = False  # the last click on the map did nothing but inspect
        self._extending = False  # Shift is down
        map.set_explainer(self.explain)
        map.installEventFilter(self)
        map.picked.connect(self._pick)
        map.counter_clicked.connect(self._open_counter)
        map.dragged.connect(self._drop)
        map.hovered.connect(self._hover)
        now.drafted.connect(self.light_up)
        planner.drafted.connect(self.light_up)

    def move_on(self) -> None:
        """To another question or order."""
        self._inspected, self._answered_at = "", self._hovered

    def highlight(self) -> Highlight:
        if self._planning:
            return self._planner.highlight()
        if self._session.looking_back:
            return Highlight(selected=self.ringed)
        return self._now.panel.highlight() if self._now.panel else Highlight()

    def light_up(self) -> None:
        self._map.set_highlight(highlight := self.highlight())
        self._inspect(highlight)

    def show_place(self, territory: str) -> None:
        self._inspected = territory
        self._map.reveal(territory)
        self._inspect()

    def choose_prompt_at(self, territory: str) -> bool:
        session = self._session
        here = [a.id for a in session.prompts if a.prompt and a.prompt.territory == territory]
        current = session.current.id if session.current else ""
        if here == [current]:
            self.task_wanted.emit()
        elif here:
            # Where a territory has several, each click takes the next.
            place = here.index(current) + 1 if current in here else 0
            self.prompt_chosen.emit(here[place % len(here)])
        return bool(here)

    def explain(self, territory: str) -> tuple[str, str] | None:
        reason = panel.why_not(territory) if (panel := self._panel()) else ""
        if not reason or territory == self._answered_at:
            return None
        card = reports.territory_card(self._session.view, territory)
        owner = self.banners[card.owner].name if card.owner else "Unclaimed"
        return f"{card.title} · {owner}", reason

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent | QMouseEvent) and event.type() in _PRESSES:
            if isinstance(event, QKeyEvent) and event.key() in ENTER:
                if event.isAutoRepeat():
                    return True  # or a held key would play turn after turn
                if not (self._hovered or self._session.looking_back or self._planning):
                    self._now.confirm()
                    return True
            self._extending = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._doubled = event.type() == QEvent.Type.MouseButtonDblClick
            self._insisting = (
                event.key() in ENTER if isinstance(event, QKeyEvent) else self._doubled
            )
        return False

    @property
    def _planning(self) -> bool:
        return self._planner.plan is not None

    def _panel(self) -> PromptPanel[Any] | None:
        if self._planning:
            return self._planner.panel
        return None if self._session.looking_back else self._now.panel

    def _pick(self, territory: str) -> None:
        self._looking = False
        if self._planning and self._doubled:  # its first half has given the order
            return
        panel = self._panel()
        self._inspected, self._answered_at = territory, ""
        self._map.refresh()
        if self._planning:
            if not self._planner.pick(territory, extend=self._extending):
                self._inspect()
                self._looking = True
        elif panel and self._insisting and not self._extending and panel.rests_on(territory):
            self._now.confirm()
        elif not (panel and panel.pick(territory, extend=self._extending)):
            self._inspect()
            self._looking = not self.choose_prompt_at(territory)

    def _open_counter(self, player: str, force: str) -> None:
        if player and self._looking:
            self.army_wanted.emit(player, force)

    def _drop(self, _: str, territory: str) -> None:
        self._insisting = self._doubled = False
        self._pick(territory)

    def _hover(self, territory: str) -> None:
        self._hovered, self._answered_at = territory, ""
        if self._planning:
            self._planner.point_at(territory)
        self._inspect()

    def _inspect(self, highlight: Highlight | None = None) -> None:
        territory = self._hovered or self._inspected
        # In the past the ring moves at every step, and the side panel would never keep still.
        if not (territory or self._session.looking_back):
            highlight = highlight or self.highlight()
            territory = highlight.selected or highlight.origin
        card = reports.territory_card(self._session.view, territory) if territory else None
        in_hand = self._planning and self._planner.word
        self._inspector.show_card(None if in_hand else card, self.banners)
        self._planner.pane.inspector.show_card(card if in_hand else None, self.banners)
