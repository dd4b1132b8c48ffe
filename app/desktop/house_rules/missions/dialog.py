"""One mission being edited, beside the sheet that it makes."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QTabWidget, QWidget

from forlorn.app.desktop.house_rules.missions.boxes import tool
from forlorn.app.desktop.house_rules.missions.draft import Draft
from forlorn.app.desktop.house_rules.missions.drawing import DrawingPage
from forlorn.app.desktop.house_rules.missions.forms import Forms
from forlorn.app.desktop.printing.preview import Sheet
from forlorn.app.desktop.widgets.layout import (
    Item,
    Scroll,
    column,
    row,
    rule,
    size_within_screen,
    tab_in_order,
    tab_stops,
)
from forlorn.app.desktop.widgets.messages import confirm
from forlorn.app.desktop.widgets.text import breakable, label, named, tag
from forlorn.app.desktop.widgets.theme import restyle
from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pages.battle import battle_pages
from forlorn.campaign.errors import Refusal
from forlorn.map.model import NO_MAP
from forlorn.rules.mechanics.missions.checking import check_one
from forlorn.rules.mechanics.missions.scenario import (
    BLANK,
    Plain,
    Scenario,
    Shelf,
    changed,
    differences,
    keys_for,
    seats_in,
    shelf_of,
)
from forlorn.rules.mechanics.words import capitalised
from forlorn.rules.reports.mission_sheet import specimen


class MissionDialog(QDialog):
    """Once it is accepted, `changes` are what the mission's entry should hold."""

    def __init__(
        self,
        parent: QWidget,
        shelves: Sequence[Shelf],
        id: str,
        mission: Scenario,
        others: Sequence[Scenario],
    ) -> None:
        super().__init__(parent)
        self._shelves, self._id, self._first = shelves, id, mission
        self._shelf = shelf = shelf_of(shelves, id)
        self._usual = shelf.missions[id] if shelf else BLANK
        self._keys = keys = keys_for(shelves, id)
        self.changes: Plain = {}
        self.draft = draft = Draft(mission, self)
        self.tabs, self.drawing = QTabWidget(documentMode=True), DrawingPage(draft, others)
        forms = Forms(draft, keys, shelf.seats if shelf else seats_in(shelves))
        self._pages: dict[Scroll, Callable[[], Iterable[Item]]] = {}
        self._add_page("setup", "Words", forms.words)
        self.tabs.addTab(self.drawing, "Diagram")
        self._add_page("scoring", "Scoring", forms.scoring)
        self._add_page("events", "Dice tables", forms.tables)
        self.preview = named("The sheet", Scroll(gap=12, steady=True, margins=(0, 0, 10, 0)))
        self.status = label("", "small")
        self.go = tool("Keep this mission", self.accept, "check-bold", "primary")
        self._undo, self._redo = (
            tool("Undo", draft.undo, "undo", ""),
            tool("Redo", draft.redo, "redo", ""),
        )
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._lay_out()
        QShortcut(QKeySequence.StandardKey.Undo, self, draft.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, draft.redo)
        self._pause.timeout.connect(self.show_sheet)
        self.tabs.currentChanged.connect(self._remake)
        draft.reshaped.connect(self._remake)
        draft.edited.connect(self._review)
        self._remake()
        self._review()
        self.show_sheet()

    def reject(self) -> None:
        untouched = self.draft.mission == self._first
        if untouched or confirm(self, "Discard your changes?", "They are not kept.", "Discard"):
            super().reject()

    def show_sheet(self) -> None:
        """As it last was with no mistake in it."""
        mission = changed(self._usual, self.changes)
        sides = self.drawing.sides if self.drawing.sides in mission.sides else mission.sides[0]
        sheet = specimen(mission, sides, has_length="rounds" in self._keys)
        self.preview.fill(*map(Sheet, battle_pages(sheet, NO_MAP, Paper.A4)))

    def _add_page(self, key: str, title: str, items: Callable[[], Iterable[Item]]) -> None:
        if key in self._keys:
            page = Scroll(gap=8, margins=(0, 12, 12, 12), steady=True)
            self._pages[page] = items
            self.tabs.addTab(page, title)

    def _lay_out(self) -> None:
        self.setWindowTitle("Mission")
        beside = column(tag("On the battle sheet", "caption"), self.preview, grows=self.preview)
        body = row(self.tabs, rule(upright=True), beside, gap=14)
        body.setStretchFactor(self.tabs, 62)
        body.setStretchFactor(beside, 38)
        cancel = tool("Cancel", self.reject, role="")
        foot = row(self._undo, self._redo, self.status, cancel, self.go, gap=10, grows=self.status)
        self.setLayout(column(body, rule(), foot, gap=10, margins=(18, 14, 18, 14), grows=body))
        size_within_screen(self, 1440, 820)

    def _remake(self) -> None:
        page = self.tabs.currentWidget()
        if not isinstance(page, Scroll):
            self.drawing.remake()
            return
        place = page.verticalScrollBar().value()
        stops, focus = _stops(page), self.focusWidget()
        if focus in stops:
            self.tabs.setFocus()  # or Qt would pass the keyboard on, and scroll after it
        page.fill(*self._pages[page]())
        tab_in_order(self.tabs, self._undo, self._redo, self.go)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        page.verticalScrollBar().setValue(place)
        if focus in stops:  # where Add was, the first box of the new card is
            stop = (new := _stops(page))[min(stops.index(focus), len(new) - 1)]
            stop.setFocus(Qt.FocusReason.OtherFocusReason)
            QTimer.singleShot(0, stop, lambda: page.ensureWidgetVisible(stop, 0, 140))

    def _wanted(self) -> Plain:
        """The draft keeps the diagram for a number of players that has been unticked."""
        it = self.draft.mission
        drawn = {sides: each for sides, each in it.diagrams.items() if sides in it.sides}
        return {"name": it.name} | differences(self._usual, replace(it, diagrams=drawn))

    def _review(self) -> None:
        fault = ""
        try:
            self.changes = check_one(self._shelves, self._id, self._wanted())
        except Refusal as refusal:
            fault = str(refusal).partition("”: ")[2]
        self.status.setText(
            breakable(capitalised(fault) or (self._shelf.advice if self._shelf else ""))
        )
        restyle(self.status, "tone", "bad" if fault else "")
        self.go.setEnabled(not fault)
        self._undo.setEnabled(bool(self.draft.past))
        self._redo.setEnabled(bool(self.draft.future))
        self._pause.start()


def _stops(page: QWidget) -> list[QWidget]:
    return [each for each in tab_stops(page) if each.isVisibleTo(page)]
