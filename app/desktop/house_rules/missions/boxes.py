"""The small controls of the mission editor. Each calls `changed` with its value."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from forlorn.app.desktop.drafting.controls import drop_down
from forlorn.app.desktop.widgets.layout import Item, column
from forlorn.app.desktop.widgets.number import NumberBox
from forlorn.app.desktop.widgets.text import button, named, tag, tooltip
from forlorn.app.desktop.widgets.wheel import guard_wheel

Changed = Callable[[Any], None]


def titled(box: QWidget) -> Item:
    return column(tag(box.accessibleName(), "small"), box, gap=2)


def tool(text: str, does: Callable[[], None], icon: str = "", role: str = "chip") -> QPushButton:
    made = button(text, role, icon, does=lambda: does())
    made.setAutoDefault(False)
    return made


def menu(text: str, fill: Callable[[QMenu], None]) -> QPushButton:
    made = named(text, drop_down(text, fill))
    made.setAutoDefault(False)
    return made


def icon_tool(name: str, icon: str, does: Callable[[], None]) -> QPushButton:
    made = named(name, tool("", does, icon, "link"))
    made.setToolTip(tooltip(name))
    made.setFixedWidth(24)
    return made


def text(name: str, value: str, changed: Changed, hint: str = "", width: int = 0) -> QLineEdit:
    box = named(name, QLineEdit(value, placeholderText=hint))
    box.setCursorPosition(0)
    box.textChanged.connect(changed)
    if width:
        box.setFixedWidth(width)
    return box


def prose(name: str, value: str, changed: Changed) -> QPlainTextEdit:
    box = named(name, QPlainTextEdit(value, tabChangesFocus=True))
    box.setFixedHeight(76)
    box.textChanged.connect(lambda: changed(box.toPlainText()))
    return box


def whole(name: str, value: int, changed: Changed, low: int, high: int) -> QSpinBox:
    box = named(name, NumberBox(low, high, value))
    box.setFixedWidth(76)
    box.valueChanged.connect(changed)
    guard_wheel(box)
    return box


def inches(name: str, value: float, changed: Changed) -> QDoubleSpinBox:
    box = named(name, QDoubleSpinBox(decimals=1, maximum=999, suffix="″"))
    box.setKeyboardTracking(False)
    box.setValue(value)
    box.setFixedWidth(84)
    box.valueChanged.connect(changed)
    guard_wheel(box)
    return box


def one_of(name: str, value: Any, changed: Changed, choices: Mapping[Any, str]) -> QComboBox:
    box, values = named(name, QComboBox()), list(choices)
    box.addItems(list(choices.values()))
    box.setCurrentIndex(values.index(value) if value in values else -1)
    box.currentIndexChanged.connect(lambda index: changed(values[index]))
    guard_wheel(box)
    return box


def tick(name: str, value: bool, changed: Changed) -> QCheckBox:
    box = QCheckBox(name)
    box.setChecked(value)
    box.toggled.connect(changed)
    return box
