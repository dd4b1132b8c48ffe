"""The end of the campaign: who won, how the race went, and what was never revealed."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QButtonGroup, QFrame, QLayout, QSizePolicy, QWidget

from forlorn.app.desktop.widgets.drawing import Drawing, card_of
from forlorn.app.desktop.widgets.glyphs import Glyph, hex_glyph
from forlorn.app.desktop.widgets.layout import Scroll, card, column, frame, row
from forlorn.app.desktop.widgets.marks import Banners
from forlorn.app.desktop.widgets.notes import note_sketch
from forlorn.app.desktop.widgets.sketch import Words
from forlorn.app.desktop.widgets.text import button, label, named
from forlorn.app.desktop.widgets.theme import current_palette, ground
from forlorn.app.painting.chart import draw_progress
from forlorn.campaign.notes import Section
from forlorn.rules.mechanics.display.sheets import Ending, Progress


class Finale(QWidget):
    """Holds the usual middle of the window, and covers it once the campaign is over."""

    def __init__(self, usual: QWidget, its_name: str) -> None:
        super().__init__()
        self._usual = usual
        self._ending: Ending | None = None
        self.page = named("The end of the campaign", Scroll(gap=14, margins=(24, 8, 24, 20)))
        self._summary, other = button("How it ended"), button(its_name)
        tabs = QButtonGroup(self)
        for tab in (self._summary, other):
            tab.setCheckable(True)
            tabs.addButton(tab)
        self._summary.setChecked(True)
        self._summary.toggled.connect(self._turn)
        self._tabs = frame(row(None, self._summary, other, None, gap=4, margins=(0, 8, 0, 6)))
        ground(self, "backdrop")
        layout = column(self._tabs, self.page, usual, gap=0, grows=self.page)
        layout.setStretchFactor(usual, 1)
        self.setLayout(layout)
        self._turn()

    def show_ending(self, ending: Ending | None) -> None:
        if ending != self._ending:
            self._ending = ending
            self.page.fill(*_parts(ending) if ending else ())
            self._turn()

    def _turn(self) -> None:
        covered = self._ending is not None and self._summary.isChecked()
        self._tabs.setVisible(self._ending is not None)
        self.page.setVisible(covered)
        self._usual.setVisible(not covered)


def _parts(ending: Ending) -> list[QWidget | QLayout]:
    banners = ending.banners
    size, per_row = (56, 4) if len(ending.winners) <= 4 else (32, 6)
    emblems = [hex_glyph("", banners[player], size) for player in ending.winners]
    ranks = (row(*emblems[n : n + per_row], None) for n in range(0, len(emblems), per_row))
    words = column(
        label(ending.heading.campaign, "caption"), label(ending.heading.outcome, "title"), gap=0
    )
    head = row(column(*ranks, gap=4), words, gap=12, grows=words)
    sections = (_section(each, banners) for each in ending.sections if each.notes or each.empty)
    chart = [_chart(ending.progress)] if ending.progress.is_a_race else []
    return [head, *chart, *sections]


def _chart(progress: Progress) -> QWidget:
    def draw(painter: QPainter, rect: QRectF) -> None:
        draw_progress(painter, rect, progress, current_palette())

    chart = Glyph(200, max(250, 18 * min(len(progress.lines), 16) + 40), draw)
    chart.setMaximumWidth(4000)
    chart.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    chart.setAccessibleName(f"{progress.title} by {progress.turn_word}")
    lines = (f"{banner.name}: {', '.join(map(str, scores))}" for banner, scores in progress.lines)
    chart.setAccessibleDescription(". ".join(lines))
    return card(label(f"{progress.title} by {progress.turn_word}", "caption"), chart)


def _section(section: Section, banners: Banners) -> QFrame:
    notes = [note_sketch(note, banners) for note in section.notes]
    title = Words(section.title, "caption")
    return Drawing(card_of(title, *notes or [Words(section.empty, "muted")]), "card")
