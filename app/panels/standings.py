"""Who is winning. A total opens its ledger."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from forlorn.app.widgets.glyphs import emblem_glyph
from forlorn.app.widgets.layout import Part, column, frame, refill, row
from forlorn.app.widgets.text import Line, button, tag, tooltip
from forlorn.rules.reports.sheets import Column, Standing, Standings

_MANY = 8  # with more players than this the rows close up


class StandingsPanel(QWidget):
    total_clicked = Signal(str, str)  # player, currency

    def __init__(self) -> None:
        super().__init__()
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
        lines = (
            Part(self._line, standing, columns, height, mine=standing.banner.id == viewer)
            for standing in standings.lines
        )
        refill(self._rows, Part(_head, columns), *lines)

    def _line(
        self, standing: Standing, columns: tuple[Column, ...], height: int, *, mine: bool
    ) -> QFrame:
        banner = standing.banner
        member, team = standing.kind == "member", standing.kind == "team"
        rank = tag("" if member else str(standing.rank), "small")
        rank.setFixedWidth(29 if member else 15)
        remark = f" ({standing.remark})" if standing.remark else ""
        name = Line(banner.name + remark, "strong" if team else "name", "muted" if remark else "")
        layout = row(rank, row(emblem_glyph(banner), name, gap=6), gap=2, margins=(8, 0, 8, 0))
        layout.setStretch(1, 1)
        for each, value in zip(columns, standing.values, strict=True):
            tone = "" if team or each is columns[0] else "muted"
            if member and each.of_team:
                layout.addWidget(_cell(tag(""), each))
            elif each.currency and not team:
                total = button(str(value), "total")
                total.setProperty("tone", tone)
                total.setAccessibleName(f"{banner.name}: {value} {each.title}")
                total.setToolTip(tooltip(f"Open the {each.title} ledger"))
                total.clicked.connect(partial(self._click, banner.id, each.currency))
                layout.addWidget(_cell(total, each))
            else:
                layout.addWidget(_cell(tag(str(value), "strong" if team else "name", tone), each))
        line = frame(layout, "mine" if mine else "")
        line.setFixedHeight(height)
        return line

    def _click(self, player: str, currency: str) -> None:
        self.total_clicked.emit(player, currency)


def _head(columns: tuple[Column, ...]) -> QFrame:
    titles = [_cell(tag(each.title, "caption"), each) for each in columns]
    return frame(row(Line("Standings", "caption"), None, *titles, gap=2, margins=(8, 0, 8, 6)))


def _cell(widget: QWidget, under: Column) -> QWidget:
    widget.setFixedWidth(max(28, len(under.title) * 9 + 2))
    widget.setProperty("alignment", Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return widget
