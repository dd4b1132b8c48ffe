"""The rule books, read from their Markdown into parts that can be set on paper."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from PySide6.QtGui import QFont, QTextBlock, QTextCursor, QTextDocument, QTextTable


@dataclass(frozen=True)
class Paragraph:
    html: str
    bullet: str = ""
    depth: int = 0


Grid = list[list[str]]  # a table's cells as plain text, its heading first


@dataclass(frozen=True)
class Passage:
    """A heading, and all that comes before the next one."""

    level: int
    title: str
    parts: list[Paragraph | Grid] = field(default_factory=list)


def passages(markdown: str) -> list[Passage]:
    document = QTextDocument()
    document.setMarkdown(markdown)
    found: list[Passage] = []
    block = document.begin()
    while block.isValid():
        if level := block.blockFormat().headingLevel():
            found.append(Passage(level, block.text()))
        elif table := QTextCursor(block).currentTable():
            found[-1].parts.append(_grid(table))
            block = table.lastCursorPosition().block()
        elif block.text().strip():
            found[-1].parts.append(_paragraph(block))
        block = block.next()
    return found


def _grid(table: QTextTable) -> Grid:
    return [
        [
            table.cellAt(row, column).firstCursorPosition().block().text()
            for column in range(table.columns())
        ]
        for row in range(table.rows())
    ]


def _paragraph(block: QTextBlock) -> Paragraph:
    def pieces() -> Iterator[str]:
        letters = block.text().encode("utf-16-le")  # Qt counts in these
        for run in block.textFormats():
            words = escape(
                letters[2 * run.start : 2 * (run.start + run.length)].decode("utf-16-le")
            )
            yield (
                f"<b>{words}</b>" if run.format.fontWeight() > QFont.Weight.Normal.value else words
            )

    html, items = "".join(pieces()), block.textList()
    if not items:
        return Paragraph(html)
    return Paragraph(html, items.itemText(block).lstrip(".") or "•", items.format().indent())
