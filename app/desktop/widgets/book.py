"""One rule book: Markdown, set in the product's type and divided at its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtGui import (
    QColor,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)

from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.fonts import sans, serif

_HEADING_PX = {1: 30, 2: 22}
_SMALL_HEADING_PX = 17


@dataclass(frozen=True, eq=False)
class Topic:
    book: "Book"
    level: int
    title: str
    position: int

    @property
    def anchor(self) -> str:
        """What a link to it says after the #, as on GitHub."""
        return re.sub(r"[^\w\- ]", "", self.title.lower()).replace(" ", "-")


class Book:
    def __init__(self, name: str, markdown: str, owner: QObject) -> None:
        self.name = name
        self._markdown = markdown
        self.document = QTextDocument(owner)
        self.typeset()
        self.topics = [
            Topic(self, level, block.text(), block.position())
            for block in self.blocks()
            if (level := block.blockFormat().headingLevel())
        ] or [Topic(self, 1, name, 0)]

    def typeset(self) -> None:
        """In the colours of the moment. Positions in the text stay as they were."""
        self.document.setUndoRedoEnabled(False)
        self.document.setDefaultFont(sans(16))
        self.document.setIndentWidth(24)
        self.document.setMarkdown(self._markdown)
        self.document.setDocumentMargin(28)
        for block in self.blocks():
            _style_block(block)
        for frame in self.document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)

    def matches(self, words: str) -> Iterator[QTextCursor]:
        found = self.document.find(words)
        while not found.isNull():
            yield found
            found = self.document.find(words, found)

    def topic_at(self, position: int) -> Topic:
        earlier = (topic for topic in reversed(self.topics) if topic.position <= position)
        return next(earlier, self.topics[0])

    def blocks(self) -> Iterator[QTextBlock]:
        block = self.document.begin()
        while block.isValid():
            yield block
            block = block.next()


def _style_block(block: QTextBlock) -> None:
    cursor, shape = QTextCursor(block), block.blockFormat()
    if level := shape.headingLevel():
        px = _HEADING_PX.get(level, _SMALL_HEADING_PX)
        shape.setTopMargin(px * 1.2 if block.position() else 0)
        shape.setBottomMargin(6)
        letters = QTextCharFormat()
        letters.setFont(serif(px))
        if level > 1:
            letters.setForeground(QColor(current_palette().accent))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(letters)
    elif not cursor.currentTable():
        code = shape.hasProperty(QTextFormat.Property.BlockCodeLanguage)
        gap = 0 if code else 3 if block.textList() else 7
        shape.setTopMargin(gap)
        shape.setBottomMargin(gap)
        shape.setLineHeight(108, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    cursor.setBlockFormat(shape)


def _style_table(table: QTextTable) -> None:
    palette, shape = current_palette(), table.format()
    shape.setBorder(1)
    shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setBorderBrush(QColor(palette.line))
    shape.setBorderCollapse(True)
    shape.setCellSpacing(0)
    shape.setCellPadding(7)
    shape.setTopMargin(8)
    shape.setBottomMargin(10)
    table.setFormat(shape)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        heading = cell.format()
        heading.setBackground(QColor(palette.card))
        cell.setFormat(heading)
