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
    caret = line.cursorPosition() if line else 0
    if isinstance(old, QPlainTextEdit):
        caret = old.textCursor().position()
    yield
    boxes = _like(page, old) if old and place is not None else []
    if old in boxes:
        old.setFocus()
    elif place is not None and place < len(boxes):
        (new := boxes[place]).setFocus()
        if isinstance(new, QPlainTextEdit):
            cursor = new.textCursor()
            cursor.setPosition(min(caret, new.document().characterCount() - 1))
            new.setTextCursor(cursor)
        elif line := _line_in(new):
            line.setCursorPosition(caret)
    for bar, value in scrolls:
        bar.setValue(value)


def _line_in(box: QWidget) -> QLineEdit | None:
    return box if isinstance(box, QLineEdit) else box.findChild(QLineEdit)


def _like(page: QWidget, box: QWidget) -> list[QWidget]:
    return [each for each in page.findChildren(type(box)) if each.isVisible()]
