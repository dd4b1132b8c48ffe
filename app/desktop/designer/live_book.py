"""The rule book, rewritten as the definition changes."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QTextBlock, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from forlorn.app.desktop.widgets.book import Book
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.palette import faded


class LiveBook(QTextBrowser):
    """It stays where it is, and marks what has changed. It moves only to bring that into view."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Rule book")
        self.setProperty("role", "clear")
        self._book: Book | None = None
        self._markdown = ""

    def rewrite(self, markdown: str, *, mark: bool = True) -> None:
        if markdown == self._markdown:
            return
        old, self._markdown = self._book, markdown
        before = {each.text() for each in old.blocks()} if old else set()
        top = self.cursorForPosition(QPoint(0, 0)).block()
        anchor, number = top.text(), top.blockNumber()
        offset = self.verticalScrollBar().value() - self._height_of(top)

        self._book = book = Book("", markdown, self)
        self._set_type()
        self.setExtraSelections([])
        self.setDocument(book.document)
        if old:
            old.document.deleteLater()
        blocks = list(book.blocks())
        self._height_of(blocks[-1])  # lays it all out, so that the bar has its whole range
        same = [each for each in blocks if each.text() == anchor] or blocks
        top = min(same, key=lambda each: abs(each.blockNumber() - number))
        self.verticalScrollBar().setValue(self._height_of(top) + offset)
        if mark and old:
            self._mark([each for each in blocks if each.text() not in before])

    def turn_to(self, title: str) -> None:
        topics = self._book.topics if self._book else []
        if topic := next((each for each in topics if each.title == title or not title), None):
            block = self.document().findBlock(topic.position)
            self.verticalScrollBar().setValue(self._height_of(block) - 16)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and getattr(self, "_book", None):
            markdown, self._markdown = self._markdown, ""
            self.rewrite(markdown, mark=False)
        super().changeEvent(event)

    def _set_type(self) -> None:
        assert self._book
        self._book.document.setDefaultFont(sans(14))
        self._book.document.setDocumentMargin(16)

    def _mark(self, blocks: list[QTextBlock]) -> None:
        marks = []
        for block in blocks:
            marks.append(mark := QTextEdit.ExtraSelection())
            cursor = QTextCursor(block)
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            mark.cursor = cursor
            mark.format.setBackground(faded(current_palette().accent, 0.2))
        self.setExtraSelections(marks)
        bar, height = self.verticalScrollBar(), self.viewport().height()
        tops = [self._height_of(each) for each in blocks]
        if tops and not any(0 <= top - bar.value() < height - 60 for top in tops):
            bar.setValue(min(tops, key=lambda top: abs(top - bar.value())) - height // 3)

    def _height_of(self, block: QTextBlock) -> int:
        return int(self.document().documentLayout().blockBoundingRect(block).top())
