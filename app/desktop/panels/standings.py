"""Who is winning. A total opens its ledger."""

from itertools import accumulate

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import Part, Reusable, column, refill, row
from forlorn.app.desktop.widgets.marks import Emblem
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, across
from forlorn.app.desktop.widgets.text import button, literal, tooltip
from forlorn.app.desktop.widgets.theme import restyle
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.rules.mechanics.display.sheets import Column, Standing, Standings

_MANY = 8  # with more players than this the rows close up
_ROOM = 150  # for columns beside a name. The rest go under it, each with its title
_WIDE_ROOM = 300  # in the middle of the window
_UNDER = 20  # the height of such a line


class StandingsPanel(QWidget):
    total_clicked = Signal(str, str)  # player, currency
    player_clicked = Signal(str)

    def __init__(self, *, wide: bool = False) -> None:
        super().__init__()
        self._room, self._narrowest = (_WIDE_ROOM, 38) if wide else (_ROOM, 28)
        self._rows = column(gap=0)
        self._shown: tuple[Standings, str] | None = None
        self.setLayout(self._rows)
        self.setAccessibleName("Standings")

    def show_standings(self, standings: Standings, viewer: str) -> None:
        if self._shown == (standings, viewer):
            return
        self._shown = (standings, viewer)
        columns = standings.columns
        height = 26 if len(standings.rows) > _MANY else 33
        widths = tuple(max(self._narrowest, _width(standings, n)) for n in range(len(columns)))
        widths = widths[: max(1, sum(total <= self._room for total in accumulate(widths)))]
        shown = refill(
            self._rows,
            Part(Drawing, _head(columns, widths)),
            *(Part(_Line, s, s.kind, columns, widths, height, self) for s in standings.lines),
        )
        for line, standing in zip(shown[1:], standings.lines, strict=True):
            assert isinstance(line, QFrame)
            restyle(line, "role", "mine" if standing.banner.id == viewer else "")


class _Line(QFrame, Reusable):
    """`widths` are those of the columns that fit beside the name."""

    def __init__(
        self,
        standing: Standing,
        kind: str,
        columns: tuple[Column, ...],
        widths: tuple[int, ...],
        height: int,
        panel: StandingsPanel,
    ) -> None:
        super().__init__(panel)
        self._columns, self._beside, self._panel = columns, len(widths), panel
        self._who = who = Drawing() if kind == "team" else Tile("", Sketch(), flat=True)
        if isinstance(who, Tile):
            who.clicked.connect(lambda: panel.player_clicked.emit(self._player))
        self._cells = [self._cell(each, kind) for each in columns]
        for cell, width in zip(self._cells, widths, strict=False):
            cell.setFixedWidth(width)
        beside, under = self._cells[: len(widths)], self._cells[len(widths) :]
        layout = row(who, *beside, gap=2, margins=(0, 0, 8, 0), grows=who)
        pairs = [
            row(None, *under[n : n + 2], margins=(8, 0, 8, 0)) for n in range(0, len(under), 2)
        ]
        self.setLayout(column(layout, *pairs, gap=0) if pairs else layout)
        self.setFixedHeight(height + _UNDER * len(pairs))
        self.reuse(standing)

    def reuse(self, shown: Standing) -> None:
        banner, self._player = shown.banner, shown.banner.id
        member, role = shown.kind == "member", "strong" if shown.kind == "team" else "name"
        rank = Box(
            Words("" if member else str(shown.rank), "small", fit="tag"), width=29 if member else 15
        )
        remark = f" ({shown.remark})" if shown.remark else ""
        name = Words(banner.name + remark, role, "muted" if remark else "", "cut")
        words = across(rank, across(Emblem(banner), name, gap=6), gap=2)
        self._who.show_sketch(Box(words, (8, 0, 0, 0)))
        if isinstance(self._who, Tile):
            self._who.setAccessibleName(f"Forces of {banner.name}")
        cells = zip(self._cells, self._columns, shown.values, strict=True)
        for place, (cell, each, value) in enumerate(cells):
            text = str(value) if place < self._beside else f"{each.title} {value}"
            if isinstance(cell, Drawing):
                text = "" if member and each.of_team else text
                cell.show_sketch(Words(text, role, self._tone(each, shown.kind), "tag", "right"))
            else:
                cell.setText(literal(text))
                cell.setAccessibleName(f"{banner.name}: {value} {each.title}")

    def _cell(self, each: Column, kind: str) -> Drawing | QPushButton:
        if not each.currency or kind == "team" or (kind == "member" and each.of_team):
            return Drawing()
        total = button("", "total")
        total.setProperty("tone", self._tone(each, kind))
        total.setToolTip(tooltip(f"Open the {each.title} ledger"))
        total.clicked.connect(lambda: self._panel.total_clicked.emit(self._player, each.currency))
        return total

    def _tone(self, each: Column, kind: str) -> str:
        return "" if kind == "team" or each is self._columns[0] else "muted"


def _head(columns: tuple[Column, ...], widths: tuple[int, ...]) -> Sketch:
    titles = (
        Box(Words(each.title, "caption", "", "tag", "right"), width=width)
        for each, width in zip(columns, widths, strict=False)
    )
    return Box(across(Words("Standings", "caption", fit="cut"), *titles, gap=2), (8, 0, 8, 6))


def _width(standings: Standings, column: int) -> int:
    """Enough for its title and its longest figure."""
    figures = (str(line.values[column]) for line in standings.lines)
    return 9 * max(map(len, (standings.columns[column].title, *figures))) + 2
