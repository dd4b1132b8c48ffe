"""The boxes in which one option, number, wording or table is changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from forlorn.app.desktop.widgets.layout import Item, column, frame, refill, row, tab_in_order
from forlorn.app.desktop.widgets.number import NumberBox
from forlorn.app.desktop.widgets.text import button, label, tag, tooltip
from forlorn.app.desktop.widgets.wheel import guard_wheel
from forlorn.campaign.ruleset import Option
from forlorn.rules.mechanics.words import capitalised
from forlorn.rules.tools.house_rules.settings import Setting
from forlorn.rules.tools.house_rules.tables import (
    MOST_AMOUNT,
    MOST_ROWS,
    Plain,
    effects,
    plain_table,
)

_UP_TO, _EFFECT, _AMOUNT, _REMOVE = 72, 170, 72, 24  # the widths of a table's columns
_ONE_LINE = 60
_NAMES = 240


@dataclass(frozen=True)
class Editor:
    widget: QWidget
    value: Callable[[], Any]


def option_editor(option: Option, value: int | str, edited: Callable[[], None]) -> Editor:
    if not option.choices:
        return number(option.low, option.high, int(value), edited)
    return choice(dict(option.choices), str(value), edited)


def setting_editor(setting: Setting, value: Any, edited: Callable[[], None]) -> Editor:
    if setting.kind == "number":
        return number(setting.low, setting.high, value, edited)
    if setting.kind == "switch":
        box = QCheckBox()
        box.setChecked(value)
        box.toggled.connect(lambda: edited())
        return Editor(box, box.isChecked)
    if setting.kind == "table":
        table = TableEditor(value, setting.usual)
        table.edited.connect(edited)
        return Editor(table, table.value)
    return words(value, edited, long=len(setting.usual) > _ONE_LINE or "\n" in value)


class TableEditor(QWidget):
    edited = Signal()

    def __init__(self, table: Plain, usual: Plain) -> None:
        super().__init__()
        self._effects = effects(usual)
        self._dice = words(table["dice"], self.edited.emit)
        self._dice.widget.setAccessibleName("Dice")
        self._dice.widget.setFixedWidth(_UP_TO)
        self._rows: list[dict[str, Editor]] = []
        self._lines = column(gap=6)
        self._add = button("Add a row", "link", "plus", does=self._add_row)
        self._add.setAutoDefault(False)
        dice = row(tag("Roll", "name"), self._dice.widget, None)
        self.setLayout(column(dice, self._lines, row(self._add, None), gap=10))
        self._show_rows(table["rows"])

    def value(self) -> Plain:
        rows = [{key: editor.value() for key, editor in each.items()} for each in self._rows]
        for each in rows:
            if not self._effects[each.get("effect", next(iter(self._effects)))]:
                each.pop("amount", None)  # its box is disabled
        return plain_table({"dice": self._dice.value(), "rows": rows})

    def _show_rows(self, rows: list[Plain]) -> None:
        self._rows = [self._editors(each) for each in rows]
        heads = {key: tag(_heading(key), "caption") for key in self._rows[0]}
        spacer = tag("")
        spacer.setFixedWidth(_REMOVE)
        lines = [self._line(place, each) for place, each in enumerate(self._rows, 1)]
        refill(self._lines, _in_columns(heads, spacer), *lines)
        self._add.setEnabled(len(rows) < MOST_ROWS)
        self._enable_amounts()
        tab_in_order(self._dice.widget, *lines, self._add)

    def _editors(self, values: Plain) -> dict[str, Editor]:
        editors = {
            "up_to": number(0, 10_000, values["up_to"], self._row_edited),
            "text": words(values.get("text", ""), self._row_edited),
        }
        if any(self._effects):
            choices = {each: _heading(each) or "None" for each in self._effects}
            editors["effect"] = choice(choices, values.get("effect", ""), self._row_edited)
        if any(self._effects.values()):
            editors["amount"] = number(0, MOST_AMOUNT, values.get("amount", 0), self._row_edited)
        return editors

    def _line(self, place: int, editors: dict[str, Editor]) -> QWidget:
        remove = button("", "link", "close", does=partial(self._remove_row, place - 1))
        remove.setAccessibleName(f"Remove row {place}")
        remove.setToolTip(tooltip("Remove this row"))
        remove.setFixedWidth(_REMOVE)
        remove.setAutoDefault(False)
        remove.setEnabled(len(self._rows) > 1)
        for key, editor in editors.items():
            editor.widget.setAccessibleName(f"Row {place}, {_heading(key)}")
        return _in_columns({key: editor.widget for key, editor in editors.items()}, remove)

    def _add_row(self) -> None:
        rows = self.value()["rows"]
        self._show_rows([*rows, {"up_to": (rows[-1]["up_to"] or 0) + 1}])
        self._rows[-1]["text"].widget.setFocus()
        self.edited.emit()

    def _remove_row(self, index: int) -> None:
        rows = self.value()["rows"]
        gone = rows.pop(index)
        if index == len(rows):  # the table still has to reach the top
            rows[-1]["up_to"] = gone["up_to"]
        self._show_rows(rows)
        self.edited.emit()

    def _row_edited(self) -> None:
        self._enable_amounts()
        self.edited.emit()

    def _enable_amounts(self) -> None:
        for each in self._rows:
            if "amount" in each and "effect" in each:
                each["amount"].widget.setEnabled(self._effects[each["effect"].value()])


def _heading(key: str) -> str:
    return capitalised(key.replace("_", " "))


def _in_columns(cells: dict[str, Any], last: Item) -> QWidget:
    for key, width in {"up_to": _UP_TO, "effect": _EFFECT, "amount": _AMOUNT}.items():
        if key in cells:
            cells[key].setFixedWidth(width)
    return frame(row(*cells.values(), last, gap=6))


def number(low: int, high: int, value: int | None, edited: Callable[[], None]) -> Editor:
    box = NumberBox(low, high, value)
    box.valueChanged.connect(lambda: edited())
    guard_wheel(box)
    return Editor(box, box.number)


def choice(choices: dict[str, str], value: str, edited: Callable[[], None]) -> Editor:
    box = QComboBox()
    for id, text in choices.items():
        box.addItem(text, id)
    box.setCurrentIndex(max(0, box.findData(value)))
    box.currentIndexChanged.connect(lambda: edited())
    guard_wheel(box)
    return Editor(box, box.currentData)


def words(value: str, edited: Callable[[], None], *, long: bool = False) -> Editor:
    if long:
        page = QPlainTextEdit(value, tabChangesFocus=True)
        page.setFixedHeight(76)
        page.textChanged.connect(edited)
        return Editor(page, page.toPlainText)
    box = QLineEdit(value)
    box.setCursorPosition(0)
    box.textChanged.connect(lambda: edited())
    return Editor(box, box.text)


def line(name: str, editor: Editor, width: int) -> Item:
    """A box with no width of its own takes all that is left."""
    editor.widget.setAccessibleName(name)
    if not name:
        return editor.widget
    title = label(name, "name")
    title.setFixedWidth(_NAMES)
    if width:
        editor.widget.setFixedWidth(width)
    return row(title, editor.widget, *([None] if width else []), gap=16)
