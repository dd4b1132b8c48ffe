"""Beside the map: the standings, the place that is pointed at, and the seat's own affairs."""

from PySide6.QtCore import Signal

from forlorn.app.desktop.panels.inspector import Inspector, section_parts
from forlorn.app.desktop.panels.standings import StandingsPanel
from forlorn.app.desktop.widgets.layout import Scroller, column, refill
from forlorn.app.desktop.widgets.marks import Banners
from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules import reports


class SidePanel(Scroller):
    note_clicked = Signal(object)

    def __init__(self, *, has_map: bool) -> None:
        super().__init__(gap=12, margins=(10, 14, 10, 14), steady=True, on="panel")
        self.standings, self.inspector = StandingsPanel(), Inspector()
        self._has_map = has_map
        self._sections = column(gap=0)
        self._shown: object = None
        below = column(self.inspector, self._sections, gap=2, margins=(8, 0, 8, 0))
        self.fill(self.standings, below)
        if not has_map:  # the centre has the table, and there is nothing to inspect
            self.standings.hide()
            self.inspector.hide()

    @property
    def is_empty(self) -> bool:
        return not (self._has_map or self._sections.count())

    def show_view(self, view: View, banners: Banners, viewer: str) -> None:
        if self._has_map:
            self.standings.show_standings(reports.standings(view), viewer)
        rivals = {player: banner for player, banner in banners.items() if player != viewer}
        if (shown := (reports.seat_sections(view), rivals)) != self._shown:
            self._shown = shown
            refill(self._sections, *section_parts(*shown, self._click))

    def _click(self, note: Note) -> None:
        self.note_clicked.emit(note)
