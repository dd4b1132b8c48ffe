"""Players at their tables. Two clicks swap any two seats."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from forlorn.app.desktop.panels.prompts.editor import Editor
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import column, frame, grid, row
from forlorn.app.desktop.widgets.marks import marks
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, across
from forlorn.app.desktop.widgets.text import button, label
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.prompts import Seating

_FEW = 6  # tables, which then have more room each
_NO_TABLE = ""


class _Seat(Tile):
    def __init__(self, table: str) -> None:
        super().__init__("", Sketch())
        self.table, self.player = table, ""
        self.setCheckable(True)
        self.setFixedHeight(29)
        self.takes_enter = False


class SeatingEditor(Editor[Seating]):
    """The seats are made once, and the players move between them."""

    @property
    def span(self) -> int:
        return self.stage.per_row

    def build(self) -> QLayout:
        field = self.field
        self.seats: list[_Seat] = []
        self._held: _Seat | None = None
        self._heads: dict[str, Drawing] = {}
        self._hint = label("", "muted")
        per_row = self.stage.per_row + (self.stage.per_row > 1 and len(field.bins) > _FEW)
        tables = [self._table(bin.id, field.seats[-1], 1) for bin in field.bins]
        self._bench = self._table(_NO_TABLE, len(field.items), per_row)
        proposal = button("Use the proposal", "tight", "auto-fix", self._propose)
        clear = button("Clear", "tight", "eraser", self._clear)
        self._place(field.default)
        self.control = self.seats[0]
        head = row(self._hint, proposal, clear, gap=6, grows=self._hint)
        return column(head, frame(grid(((t, 1) for t in tables), per_row, 6)), self._bench, gap=6)

    def value(self) -> dict[str, list[str]]:
        return self.field.placed({seat.player: seat.table for seat in self.seats})

    def _table(self, id: str, size: int, per_row: int) -> QWidget:
        seats = [_Seat(id) for _ in range(size)]
        for seat in seats:
            seat.clicked.connect(partial(self._click, seat))
        self.seats += seats
        self._heads[id] = Drawing()
        places = grid(((seat, 1) for seat in seats), per_row, 3)
        places.setHorizontalSpacing(12)
        return frame(column(self._heads[id], frame(places), None, gap=2, margins=(3, 0, 3, 0)))

    def _propose(self) -> None:
        self._place(self.field.example())

    def _clear(self) -> None:
        self._place({})

    def _place(self, placed: Mapping[str, Sequence[str]]) -> None:
        homes = self.field.homes(placed)
        for table in self._heads:
            players = iter([player for player, home in homes.items() if home == table])
            for seat in self._at(table):
                seat.player = next(players, "")
        self._hold(None)

    def _at(self, table: str) -> list[_Seat]:
        return [seat for seat in self.seats if seat.table == table]

    def _click(self, seat: _Seat) -> None:
        other = self._held or (None if seat.table or not seat.player else self._wanted())
        if other:
            seat.player, other.player = other.player, seat.player
        self._hold(None if other else seat)

    def _wanted(self) -> _Seat | None:
        """The next seat to fill, while the tables are being made up by hand."""
        fewest = self.field.seats[0]
        waiting = sum(bool(seat.player) for seat in self._at(_NO_TABLE))
        for bin in self.field.bins:
            free = [seat for seat in self._at(bin.id) if not seat.player]
            if 0 < fewest - (len(self._at(bin.id)) - len(free)) <= waiting:
                return free[0]
        return None

    def _hold(self, held: _Seat | None) -> None:
        self._held = held
        names = {item.id: item.label for item in self.field.items}
        if held and held.player:
            self._hint.setText(f"Click the seat that {names[held.player]} should take.")
        elif held:
            self._hint.setText("Click who should sit there.")
        elif self._wanted():
            self._hint.setText("Click the players in the order in which they should sit down.")
        else:
            self._hint.setText("Click two seats to swap them.")
        self._show(names)
        if self.furnished:
            self.changed.emit()

    def _show(self, names: Mapping[str, str]) -> None:
        tallies, judged = self.field.tallies(self.value()), self.field.judge(self.value(), {})
        for id, head in self._heads.items():
            title = tallies[id].title if id else self.field.left_out
            said = judged.get(id) if id else None
            tone = "bad" if id and tallies[id].faults else ""
            remark = Words(said.total if said else "", "small", "accent", "tag")
            head.show_sketch(across(Words(title, "caption", tone, "cut"), None, remark))
        for seat in self.seats:
            where = tallies[seat.table].title if seat.table else self.field.left_out
            seat.setAccessibleName(names.get(seat.player, f"Empty seat, {where}"))
            seat.setAccessibleDescription(where)
            seat.setChecked(seat is self._held)
            seat.show_sketch(self._sitter(seat.player))
        bench = self._at(_NO_TABLE)
        # Those who wait keep their places under the pointer, and one seat is always free.
        last = max((place for place, seat in enumerate(bench) if seat.player), default=-1)
        for place, seat in enumerate(bench):
            seat.setVisible(place <= last + 1)

    def _sitter(self, player: str) -> Sketch:
        for item in self.field.items:
            if item.id == player:
                name, detail = Words(item.label, fit="cut"), Words(item.detail, "small", fit="tag")
                line = across(*marks(self.stage.banners, player), name, None, detail, gap=6)
                return Box(line, (8, 0, 8, 0))
        return Box(Words("Empty", "small"), (8, 0, 8, 0))
