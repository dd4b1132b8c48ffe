"""Keeping the keyboard where it was, while a form is made again."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QScrollArea, QWidget


@contextmanager
def keeping_the_keyboard(page: QWidget) -> Iterator[None]:
    """The scroll stays too. A box is known again by its kind and its place among them."""
    scrolls = [(bar := a.verticalScrollBar(), bar.value()) for a in page.findChildren(QScrollArea)]
    old = page.focusWidget()
    place = _like(page, old).index(old) if old and old.isVisible() else None
    line = _line_in(old) if old else None
    anchor = caret = line.cursorPosition() if line else 0
    if line and line.hasSelectedText():
        anchor, caret = line.selectionStart(), line.selectionEnd()
    if isinstance(old, QPlainTextEdit):
        caret = old.textCursor().position()
    yield
    boxes = _like(page, old) if old and place is not None else []
    if place is not None and (old in boxes or place < len(boxes)):
        new = old if old and old in boxes else boxes[place]
        new.setFocus()  # which may select all that it holds
        if isinstance(new, QPlainTextEdit):
            cursor = new.textCursor()
            cursor.setPosition(min(caret, new.document().characterCount() - 1))
            new.setTextCursor(cursor)
        elif line := _line_in(new):
            line.setSelection(anchor, caret - anchor)
    for bar, value in scrolls:
        bar.setValue(value)


def _line_in(box: QWidget) -> QLineEdit | None:
    return box if isinstance(box, QLineEdit) else box.findChild(QLineEdit)


def _like(page: QWidget, box: QWidget) -> list[QWidget]:
    return [each for each in page.findChildren(type(box)) if each.isVisible()]
