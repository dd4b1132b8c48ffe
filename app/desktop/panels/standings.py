"""Who is winning. A total opens its ledger."""

from functools import partial
from itertools import accumulate

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import Part, column, frame, refill, row
from forlorn.app.desktop.widgets.marks import Emblem
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, across
from forlorn.app.desktop.widgets.text import button, tooltip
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
        shown = refill(
            self._rows,
            Part(Drawing, _head(columns[: self._fitting(columns)], self._narrowest)),
            *(Part(self._line, standing, columns, height) for standing in standings.lines),
        )
        for line, standing in zip(shown[1:], standings.lines, strict=True):
            assert isinstance(line, QFrame)
            restyle(line, "role", "mine" if standing.banner.id == viewer else "")

    def _line(self, standing: Standing, columns: tuple[Column, ...], height: int) -> QFrame:
        banner = standing.banner
        member, team = standing.kind == "member", standing.kind == "team"
        rank = Box(
            Words("" if member else str(standing.rank), "small", fit="tag"),
            width=29 if member else 15,
        )
        remark = f" ({standing.remark})" if standing.remark else ""
        tone = "muted" if remark else ""
        name = Words(banner.name + remark, "strong" if team else "name", tone, "cut")
        words = Box(across(rank, across(Emblem(banner), name, gap=6), gap=2), (8, 0, 0, 0))
        who: QWidget
        if team:
            who = Drawing(words)
        else:
            who = tile = Tile(f"Forces of {banner.name}", words, flat=True)
            tile.clicked.connect(partial(self._click_player, banner.id))
        layout = row(who, gap=2, margins=(0, 0, 8, 0), grows=who)
        beside, under = self._fitting(columns), list[QWidget]()
        for place, (each, value) in enumerate(zip(columns, standing.values, strict=True)):
            text = str(value) if place < beside else f"{each.title} {value}"
            tone = "" if team or each is columns[0] else "muted"
            cell: QWidget
            if each.currency and not team and not (member and each.of_team):
                cell = total = button(text, "total")
                total.setProperty("tone", tone)
                total.setAccessibleName(f"{banner.name}: {value} {each.title}")
                total.setToolTip(tooltip(f"Open the {each.title} ledger"))
                total.clicked.connect(partial(self._click, banner.id, each.currency))
            else:
                text = "" if member and each.of_team else text
                cell = Drawing(Words(text, "strong" if team else "name", tone, "tag", "right"))
            if place < beside:
                cell.setFixedWidth(_width(each, self._narrowest))
                layout.addWidget(cell)
            else:
                under.append(cell)
        pairs = [
            row(None, *under[n : n + 2], margins=(8, 0, 8, 0)) for n in range(0, len(under), 2)
        ]
        line = frame(column(layout, *pairs, gap=0) if pairs else layout)
        line.setFixedHeight(height + _UNDER * len(pairs))
        return line

    def _click(self, player: str, currency: str) -> None:
        self.total_clicked.emit(player, currency)

    def _click_player(self, player: str) -> None:
        self.player_clicked.emit(player)

    def _fitting(self, columns: tuple[Column, ...]) -> int:
        widths = (_width(each, self._narrowest) for each in columns)
        return max(1, sum(total <= self._room for total in accumulate(widths)))


def _head(columns: tuple[Column, ...], narrowest: int) -> Sketch:
    titles = (
        Box(Words(c.title, "caption", "", "tag", "right"), width=_width(c, narrowest))
        for c in columns
    )
    return Box(across(Words("Standings", "caption", fit="cut"), *titles, gap=2), (8, 0, 8, 6))


def _width(column: Column, narrowest: int) -> int:
    return max(narrowest, len(column.title) * 9 + 2)
