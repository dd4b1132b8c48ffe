"""Reads the rule books, with their contents and a search beside the page."""

from pathlib import PurePosixPath

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QColor, QDesktopServices, QFont, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QTextEdit,
    QWidget,
)

from forlorn import resources
from forlorn.app.desktop.widgets.book import Book, Topic
from forlorn.app.desktop.widgets.layout import column, frame, row, rule, size_within_screen
from forlorn.app.desktop.widgets.text import named, tag
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.palette import faded, mixed
from forlorn.campaign.ruleset import RuleSet
from forlorn.rules.tools.house_rules.books import Edition
from forlorn.rules.tools.house_rules.choices import HouseRules, usual


class HelpWindow(QWidget):
    def __init__(
        self, rules: RuleSet, parent: QWidget | None = None, ours: HouseRules | None = None
    ) -> None:
        """Without a campaign's options and house rules, it shows the usual ones."""
        super().__init__(parent, Qt.WindowType.Window)
        self.rules, self.ours = rules, ours
        self._edition = Edition(rules, ours or usual(rules))
        self._books: dict[str, Book] = {}
        self._topics: list[Topic] = []  # one for each row of the contents
        self._matches: list[tuple[Book, QTextCursor]] = []
        self._match = 0
        self.search = QLineEdit(placeholderText="Search the rules", clearButtonEnabled=True)
        self.contents = named("Contents", QListWidget())
        self.page = named("Rule book", QTextBrowser(openLinks=False))
        self._found = tag("Contents", "caption")
        self._lay_out()
        for name in rules.books:
            self._book(name)
        self._dress()
        self._open(self._topics[0])

        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._next_match)
        self.contents.currentRowChanged.connect(self._open_row)
        self.contents.clicked.connect(lambda index: self._open_row(index.row()))
        self.page.anchorClicked.connect(self._follow)
        keys = QKeySequence.StandardKey
        QShortcut(keys.Find, self, self.search.setFocus)
        QShortcut(keys.FindNext, self, self._next_match)
        QShortcut(keys.Close, self, self.close)
        QShortcut(keys.Cancel, self, self.close)

    @property
    def topic(self) -> str:
        return self._topics[self.contents.currentRow()].title

    def show_topic(self, heading: str = "") -> None:
        """Come to the front, at this heading or else at the start."""
        self.search.clear()
        self.show()
        self.raise_()
        self.activateWindow()
        named = (each for each in self._topics if each.title.casefold() == heading.casefold())
        self._open(next(named, self._topics[0]))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._books:
            place = self.page.verticalScrollBar().value()
            self.search.clear()
            self._dress()
            for book in self._books.values():
                book.typeset()
            self.page.verticalScrollBar().setValue(place)
        super().changeEvent(event)

    def _lay_out(self) -> None:
        self.setWindowTitle(f"Rules: {self.rules.title}")
        self.search.setAccessibleName("Search the rules")
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side = column(self.search, self._found, self.contents, gap=12, margins=(16, 18, 12, 12))
        panel = frame(side, "backdrop", width=270)
        self.setLayout(row(panel, rule(upright=True), self.page, gap=0))
        size_within_screen(self, 1000, 680)

    def _dress(self) -> None:
        palette = current_palette()
        chosen = mixed(palette.background, palette.accent, 0.16).name()
        self.page.setStyleSheet(f"QTextBrowser {{ background: {palette.panel}; border: none }}")
        self.contents.setStyleSheet(
            "QListWidget { background: transparent; border: none; outline: none }"
            "QListWidget::item { padding: 4px 6px; border-radius: 5px }"
            f"QListWidget::item:selected {{ background: {chosen}; color: {palette.text} }}"
        )

    def _book(self, name: str) -> Book:
        if name not in self._books:
            options = "" if self._books else self._edition.options()
            book = self._books[name] = Book(name, self._edition.book(name) + options, self)
            self._topics += book.topics
            for topic in book.topics:
                indent = "\N{EM SPACE}" * (topic.level - 1)
                item = QListWidgetItem(indent + topic.title, self.contents)
                if topic.level == 1:
                    item.setFont(sans(15, QFont.Weight.DemiBold))
        return self._books[name]

    def _open_row(self, index: int) -> None:
        if index >= 0:
            self._open(self._topics[index])

    def _open(self, topic: Topic) -> None:
        self._turn_to(topic)
        document = topic.book.document
        top = document.documentLayout().blockBoundingRect(document.findBlock(topic.position)).top()
        self.page.verticalScrollBar().setValue(round(top - document.documentMargin()))

    def _turn_to(self, topic: Topic) -> None:
        if self.page.document() is not topic.book.document:
            self.page.setDocument(topic.book.document)
        # Long documents are laid out bit by bit, and asking for the size finishes the job.
        topic.book.document.size()
        self.contents.blockSignals(True)
        self.contents.setCurrentRow(self._topics.index(topic))
        self.contents.blockSignals(False)
        self._mark(topic.book)

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
            return
        name = PurePosixPath(link.path()).stem or self._topics[self.contents.currentRow()].book.name
        if (resources.RULE_BOOKS / f"{name}.md").is_file():
            self.search.clear()
            topics = self._book(name).topics
            self._open(next((t for t in topics if t.anchor == link.fragment()), topics[0]))

    def _search(self, text: str) -> None:
        """Narrow the contents to the topics that hold these words, and go to the first."""
        words = text.strip()
        self._matches = [
            (book, found) for book in self._books.values() for found in book.matches(words)
        ]
        holding = {book.topic_at(found.selectionStart()) for book, found in self._matches}
        for index, topic in enumerate(self._topics):
            self.contents.setRowHidden(index, bool(words) and topic not in holding)
        self._found.setText("Not found" if words else "Contents")
        self.page.setExtraSelections([])
        self._match = -1
        self._next_match()

    def _next_match(self) -> None:
        if not self._matches:
            return
        self._match = (self._match + 1) % len(self._matches)
        book, found = self._matches[self._match]
        self._found.setText(f"Match {self._match + 1} of {len(self._matches)}")
        self._open(book.topic_at(found.selectionStart()))
        caret = QTextCursor(found)
        caret.clearSelection()
        self.page.setTextCursor(caret)

    def _mark(self, shown: Book) -> None:
        palette, marks = current_palette(), []
        for index, (book, found) in enumerate(self._matches):
            if book is shown:
                mark = QTextEdit.ExtraSelection()
                mark.cursor = found
                current = index == self._match
                mark.format.setBackground(faded(palette.accent, 1 if current else 0.25))
                if current:
                    mark.format.setForeground(QColor(palette.on_accent))
                marks.append(mark)
        self.page.setExtraSelections(marks)
