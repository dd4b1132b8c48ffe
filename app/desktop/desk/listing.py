"""A list of two-line rows, from which one is chosen."""

import re

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from forlorn.map.direction import isolated


class Listing(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "entries")
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)

    def add_row(self, title: str, detail: str, icon: QIcon | None = None) -> None:
        item = QListWidgetItem(icon or QIcon(), isolated(f"{title}\n{detail}"))
        item.setSizeHint(QSize(0, 2 * self.fontMetrics().lineSpacing() + 12))
        self.addItem(item)

    def narrow_to(self, words: str) -> None:
        """Show the rows that have all of these words, and choose the first."""
        items = [self.item(row) for row in range(self.count())]
        # "Turn 1" is one term, and finds neither battle 1 of turn 2 nor turn 12.
        terms = re.findall(r"(?:turn|battle|table) \d+|\S+", " ".join(words.casefold().split()))
        wanted = [re.escape(term) + r"(?!\d)" * term[-1].isdigit() for term in terms]
        for item in items:
            text = item.text().casefold()
            item.setHidden(not all(re.search(term, text) for term in wanted))
        shown = (row for row, item in enumerate(items) if not item.isHidden())
        self.setCurrentRow(next(shown, -1))
