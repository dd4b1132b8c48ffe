"""What is wrong with the map, kept up to date as it is edited."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from forlorn.app.desktop.editor.bench import Bench
from forlorn.app.desktop.editor.fields import Fields
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import Scroll, column, frame, row
from forlorn.app.desktop.widgets.text import button, label, tag
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.players import MAX_PLAYERS
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.map_checks.problems import Problem, needs


class ProblemsPanel(QFrame):
    shown = Signal(str)  # a territory to bring into view
    check_wanted = Signal()

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self._listed: object = None
        self._heading = tag("", "caption")
        self._check = button("Check now", "link", "refresh", does=self.check_wanted)
        self._fields = fields = Fields()
        fields.choice(
            "Rules",
            {id: rules.title for id, rules in RULE_SETS.items() if rules.map},
            lambda: bench.rules.id,
            lambda id: bench.check_against(RULE_SETS[id], bench.players),
        )
        fields.number(
            "Players",
            (2, MAX_PLAYERS),
            lambda: bench.players,
            lambda count: bench.check_against(bench.rules, int(count)),
        )
        self._list = Scroll(gap=2, margins=(8, 0, 8, 6))
        top = column(row(self._heading, None, self._check), fields, gap=4, margins=(14, 10, 14, 0))
        self.setLayout(column(top, self._list, gap=6, grows=self._list))
        self.setMinimumHeight(200)
        bench.built.connect(self._show)
        bench.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        bench, found = self._bench, self._bench.problems
        self._fields.refresh()
        self._heading.setText(f"Problems: {len(found)}" if found else "Problems")
        self._check.setVisible(bench.stale and bench.vast)
        if (bench.rules, found) != self._listed:
            self._listed = bench.rules, found
            lines = [self._line(each) for each in found]
            asked = column(label(needs(bench.rules), "small"), margins=(6, 4, 6, 0))
            self._list.fill(*(lines or [remark("None. Ready to play.")]), asked)

    def _line(self, problem: Problem) -> QWidget:
        if not problem.territories:
            return remark(problem)
        tile = Tile(problem.text, _content(problem), flat=True)
        tile.clicked.connect(partial(self._look, problem))
        return tile

    def _look(self, problem: Problem) -> None:
        self._bench.mark(problem.territories)
        self.shown.emit(problem.territories[0])


def remark(news: Problem | str) -> QWidget:
    """A problem, or plain words for good news."""
    return frame(_content(news))


def _content(news: Problem | str) -> QHBoxLayout:
    if isinstance(news, str):
        icon, tone, text = "check", "good", news
    else:
        icon, tone = ("alert-octagon", "bad") if news.fatal else ("alert", "accent")
        text = news.text
    glyph = icon_glyph(icon, tone, 16)
    content = row(glyph, label(text), margins=(6, 4, 6, 4))
    content.setAlignment(glyph, Qt.AlignmentFlag.AlignTop)
    return content
