"""The tile and the dialog that all the wide editors share."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLayout, QPushButton, QWidget

from forlorn.app.desktop.panels.prompts.editor import Editor, F
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import Item, column, frame, refill, row
from forlorn.app.desktop.widgets.text import button, label, tag, tooltip
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.prompts import Field

T = TypeVar("T")


class Draft(QObject, Generic[T]):
    """A value and its earlier states. Replace the value; never change it in place."""

    changed = Signal()

    def __init__(self, value: T) -> None:
        super().__init__()
        self.value = value
        self.earlier: list[T] = []

    def set(self, value: T) -> None:
        if value != self.value:
            self.earlier.append(self.value)
            self.value = value
            self.changed.emit()

    def undo(self) -> None:
        if self.earlier:
            self.value = self.earlier.pop()
            self.changed.emit()


class WideDialog(QDialog):
    """It changes the form's draft as it goes, so however it closes, nothing is lost."""

    def __init__(self, field: Field, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title_of(field))
        self.total = tag("", "strong")
        self.done_button = button("Done", "primary", "check-bold", does=self.accept)
        self.done_button.setMinimumWidth(120)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.done_button.click)

    def arrange(self, tools: Sequence[QWidget], *body: Item, hint: str) -> None:
        title, foot = label(self.windowTitle(), "heading"), label(hint, "small")
        head = row(title, *tools, gap=6, grows=title)
        end = row(foot, self.total, self.done_button, gap=16, grows=foot)
        self.setLayout(column(head, *body, end, gap=10, margins=(18, 14, 18, 14)))

    def tool(self, text: str, icon: str, does: object, keys: str = "") -> QPushButton:
        result = button(text, "tight", icon, does)
        if keys:
            shortcut = QKeySequence(keys)
            QShortcut(shortcut, self, result.click)
            result.setToolTip(tooltip(shortcut.toString(QKeySequence.SequenceFormat.NativeText)))
        return result


class WideEditor(Editor[F]):
    icon = ""

    def build(self) -> QLayout:
        self._summary = column(gap=2)
        name = label(self.field.label, "strong")
        head = row(icon_glyph(self.icon, "accent"), name, icon_glyph("pencil", "muted", 16), gap=7)
        head.setStretchFactor(name, 1)
        content = column(head, frame(self._summary), gap=3, margins=(10, 7, 10, 9))
        self.control = tile = Tile(self.field.label, content)
        tile.clicked.connect(self.open_dialog)
        self.changed.connect(self.sum_up)
        self.sum_up()
        return column(tile)

    def summary(self) -> list[Item]:
        raise NotImplementedError

    def dialog(self) -> WideDialog:
        raise NotImplementedError

    def open_dialog(self) -> None:
        self.dialog().open()

    def sum_up(self) -> None:
        refill(self._summary, *self.summary())


def title_of(field: Field) -> str:
    return f"{field.group}: {field.label}" if field.group else field.label


def fault_lines(faults: Iterable[str], tone: str = "bad") -> list[Item]:
    return [marked_line("alert-circle-outline", fault, tone) for fault in faults]


def marked_line(icon: str, text: str, tone: str) -> QLayout:
    words, mark = label(text, "small", tone), icon_glyph(icon, tone, 15)
    line = row(mark, words, gap=5, grows=words)
    line.setAlignment(mark, Qt.AlignmentFlag.AlignTop)
    return line
