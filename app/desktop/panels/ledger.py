"""A total, line by line."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.glyphs import emblem_glyph
from forlorn.app.desktop.widgets.layout import Scroll, column, row, rule, size_within_screen
from forlorn.app.desktop.widgets.notes import aside
from forlorn.app.desktop.widgets.sketch import Box, Words, across
from forlorn.app.desktop.widgets.text import button, label, tag
from forlorn.campaign.notes import Note
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.sheets import Ledger


class LedgerDialog(QDialog):
    def __init__(self, ledger: Ledger, banner: Banner, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(ledger.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        lines = Scroll(gap=6, margins=(0, 4, 12, 4))
        earlier = ["", *(line.label for line in ledger.lines)]
        rows = [_line(line, last) for line, last in zip(ledger.lines, earlier, strict=False)]
        lines.fill(*rows or [Drawing(Words("Nothing yet.", "muted"))])
        close = button("Close", does=self.accept)
        total = tag(f"{ledger.total:,} {ledger.unit}", "heading", "accent")
        name = label(banner.name, "heading")
        layout = column(
            label(ledger.title, "caption"),
            row(emblem_glyph(banner, 24), name),
            rule(),
            lines,
            rule(),
            row(tag("Total", "strong"), None, total, margins=(0, 0, 12, 0)),
            row(None, close),
            margins=(20, 18, 20, 18),
            grows=lines,
        )
        self.setLayout(layout)
        self.ensurePolished()  # for the heading's font: a long name takes several lines
        spare = name.heightForWidth(400)
        size_within_screen(self, 480, min(620, 230 + spare + 28 * len(rows)))


def _line(line: Note, last_label: str) -> Drawing:
    when = Box(Words("" if line.label == last_label else line.label, "muted"), width=64)
    return Drawing(across(when, Words(line.title), aside(line.aside, line.tone), top=True))
