"""The pack's documents, each with a tick box."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from forlorn.app.desktop.widgets.text import tooltip
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.icons import icon
from forlorn.app.printing.pack import Document
from forlorn.campaign.records import EVERYONE
from forlorn.map.direction import isolated


class Checklist(QListWidget):
    def __init__(self, documents: Sequence[Document]) -> None:
        super().__init__()
        self._documents: Sequence[Document] = ()
        self.setAccessibleName("Documents")
        self.setIconSize(QSize(16, 16))
        self.setSpacing(2)
        muted = current_palette().muted
        # Fusion's empty box all but vanishes on a dark list.
        self.setStyleSheet(f"QListView::indicator:unchecked {{ border: 1px solid {muted}; }}")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fill(documents)

    def fill(self, documents: Sequence[Document]) -> None:
        """Those that were listed before keep their ticks, and the current one its place."""
        ticks = {each.file_name: not each.unchanged for each in documents}
        ticked = self.ticked()
        ticks |= {each.file_name: each in ticked for each in self._documents}
        current = self.current.file_name if self._documents else ""
        names, muted = [each.file_name for each in documents], current_palette().muted
        with QSignalBlocker(self):
            self.clear()
            self._documents = documents
            for document in documents:
                picture = "earth" if document.audience == EVERYONE else "lock-outline"
                title = "Unchanged: " * document.unchanged + isolated(document.title)
                item = QListWidgetItem(icon(picture, muted), title, self)
                item.setToolTip(tooltip(document.file_name))
            self._tick([each for each in documents if ticks[each.file_name]])
            self.setCurrentRow(names.index(current) if current in names else len(names) - 1)

    @property
    def current(self) -> Document:
        return self._documents[self.currentRow()]

    def ticked(self) -> list[Document]:
        return [
            document
            for row, document in enumerate(self._documents)
            if self.item(row).checkState() == Qt.CheckState.Checked
        ]

    def tick_all(self) -> None:
        self._tick(self._documents)

    def tick_only_current(self) -> None:
        self._tick([self.current])

    def _tick(self, documents: Sequence[Document]) -> None:
        for row, document in enumerate(self._documents):
            state = Qt.CheckState.Checked if document in documents else Qt.CheckState.Unchecked
            self.item(row).setCheckState(state)
