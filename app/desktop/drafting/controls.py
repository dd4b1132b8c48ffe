"""The designer's boxes and drop-down lists, each for one spot of the definition."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import msgspec
from msgspec.inspect import IntType, StrType, TupleType
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QPlainTextEdit, QPushButton, QWidget

from forlorn.app.desktop.drafting.bench import Bench
from forlorn.app.desktop.widgets.text import button, literal, named, shortened, tooltip
from forlorn.app.desktop.widgets.theme import restyle
from forlorn.app.painting.fonts import sans
from forlorn.rules.custom.checks.problem import Path
from forlorn.rules.custom.drafting import offers
from forlorn.rules.custom.drafting.names import kinds_named
from forlorn.rules.custom.drafting.spots import Spot
from forlorn.rules.custom.drafting.wording import choice_help, choice_words
from forlorn.rules.custom.schema.fields import DICE_PATTERN, MAX_NUMBER, Part
from forlorn.rules.mechanics.words import capitalised

_W = TypeVar("_W", bound=QWidget)


def placed(widget: _W, path: Path, name: str = "", help: str = "") -> _W:
    """So that the keyboard, and a click on a mistake, can find it."""
    widget.setProperty("path", msgspec.json.encode(path).decode())
    if help:
        widget.setToolTip(tooltip(help))
    return named(name, widget) if name else widget


def path_of(widget: QWidget) -> Path:
    return tuple(msgspec.json.decode(widget.property("path") or "[]"))


def for_spot(widget: _W, spot: Spot) -> _W:
    titled = spot if spot.mark("title") or not spot.parent else spot.parent
    return placed(widget, spot.path, titled.mark("title"), titled.mark("description"))


def drop_down(
    text: str, fill: Callable[[QMenu], object], role: str = "slot", icon: str = ""
) -> QPushButton:
    """Its list is made as it opens."""
    result = button(shortened(text, 56), role, icon)
    menu = QMenu(result, toolTipsVisible=True)
    menu.setProperty("role", "choices")

    def open() -> None:
        menu.clear()
        fill(menu)
        if menu.isEmpty():
            menu.addAction("There is nothing to choose yet").setEnabled(False)

    menu.aboutToShow.connect(open)
    result.setMenu(menu)
    return result


def offer(menu: QMenu, text: str, does: Callable[[], object], help: str = "") -> None:
    action = menu.addAction(literal(shortened(text, 70)))
    action.setToolTip(tooltip(help))
    action.triggered.connect(lambda: does())


def offer_values(bench: Bench, spot: Spot, menu: QMenu) -> None:
    for value in offers.values(bench.definition, spot):
        if all(bench.allows(kind, value) for kind in kinds_named(spot)):
            pick = partial(bench.set, spot.path, value)
            offer(menu, _worded(bench, spot, value), pick, choice_help(spot, value))


def offer_moves(bench: Bench, item: Spot, menu: QMenu) -> None:
    assert item.parent
    keys = [each.key for each in item.parent.inside()]
    if item.key != keys[0]:
        offer(menu, "Move up", partial(bench.move, item, -1))
    if item.key != keys[-1]:
        offer(menu, "Move down", partial(bench.move, item, 1))


def choice(bench: Bench, spot: Spot) -> QPushButton:
    none = "Any" if spot.key == "of" else "None"

    def fill(menu: QMenu) -> None:
        if spot.default == "":
            offer(menu, none, partial(bench.set, spot.path, ""))
        offer_values(bench, spot, menu)

    text = _worded(bench, spot, spot.value) if spot.value else none
    return for_spot(drop_down(text, fill), spot)


def tick(bench: Bench, spot: Spot, text: str, on: Callable[[], Any], off: Any) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(spot.value is not off)
    box.toggled.connect(lambda ticked: bench.set(spot.path, on() if ticked else off))
    return for_spot(box, spot)


def line(bench: Bench, spot: Spot) -> QLineEdit:
    limits = spot.may_be(StrType)
    assert limits

    def read(text: str) -> str:
        if limits.min_length and not text.strip():
            raise ValueError("It cannot be left empty.")
        return text.strip()

    box = _Typed(bench, spot, read, str)
    box.setMaxLength(limits.max_length or 80)
    if box.maxLength() <= 30:
        box.setFixedWidth(44 if box.maxLength() == 1 else 170)
        box.setProperty("role", "word")
    return box


def number(bench: Bench, spot: Spot) -> QLineEdit:
    """For a number, or for dice where the spot takes them."""
    limits, dice = spot.may_be(IntType), spot.mark("dice")
    low, high = limits.ge or 0 if limits else 0, limits.le or MAX_NUMBER if limits else 0
    wanted = [f"a whole number from {low:,} to {high:,}"] * bool(limits)
    wanted += ["dice, such as D6 or 2D6+1"] * bool(dice)

    def read(text: str) -> int | str | None:
        text = re.sub(r"\s|,(?=[0-9]{3})", "", text).replace("−", "-")
        if not text and spot.optional:
            return None
        if limits and re.fullmatch(r"[-+]?[0-9]+", text) and low <= int(text) <= high:
            return int(text)
        if dice and re.fullmatch(DICE_PATTERN, text := text.lower().replace("d", "D")):
            return text
        raise ValueError(f"Type {', or '.join(wanted)}.")

    box = _Typed(bench, spot, read, lambda value: "" if value is None else str(value))
    box.setMaxLength(16)
    box.setPlaceholderText("none" if spot.optional else "")
    box.setAlignment(Qt.AlignmentFlag.AlignCenter)
    box.setProperty("role", "slot")
    box.setFixedWidth(max(54, box.fontMetrics().horizontalAdvance(box.text()) + 24))
    return box


def pair(bench: Bench, spot: Spot) -> QLineEdit:
    """A position, or the totals that a row is for."""
    exact = spot.may_be(TupleType)

    def read(text: str) -> tuple[int, ...] | None:
        found = tuple(map(int, re.findall(r"(?<![0-9])-?[0-9]{1,6}(?![0-9])", text)))
        if not text.strip():
            return None if exact else ()
        if len(found) == 2 or (len(found) == 1 and not exact):
            return found
        raise ValueError("Type two numbers." if exact else "Type a total, or a range such as 2-5.")

    joint = ", " if exact else " to "
    box = _Typed(bench, spot, read, lambda value: joint.join(map(str, value or ())))
    box.setFixedWidth(110)
    return box


def prose(bench: Bench, spot: Spot) -> QPlainTextEdit:
    """A paragraph, or a list with one item to a line."""
    listed = isinstance(spot.value, tuple)
    box = QPlainTextEdit("\n".join(spot.value) if listed else spot.value, tabChangesFocus=True)
    if spot.key == "rows":
        font = sans(14)
        font.setFamilies(["Consolas", "Menlo", "monospace"])
        box.setFont(font)
    lines = min(max(len(spot.value) + 1, 3), 14) if listed else 2 + (len(spot.value) > 110)
    box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 24)
    box.setPlaceholderText("One to a line" if listed else spot.mark("description"))

    def take() -> None:
        text = box.toPlainText()
        items = tuple(each.strip() for each in text.splitlines() if each.strip())
        bench.type(spot.path, items if listed else text)

    box.textChanged.connect(take)
    box.installEventFilter(_OneHistory(box))
    return for_spot(box, spot)


class _OneHistory(QObject):
    """A box would keep Undo and Redo for itself, even with nothing of its own to take back."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        keys = QKeySequence.StandardKey
        return event.matches(keys.Undo) or event.matches(keys.Redo)


class _Typed(QLineEdit):
    """What is typed counts at once. If it makes no sense, the value from before stands."""

    def __init__(
        self, bench: Bench, spot: Spot, read: Callable[[str], Any], show: Callable[[Any], str]
    ) -> None:
        super().__init__(show(spot.value))
        self._bench, self._path, self._read, self._show = bench, spot.path, read, show
        self._before = spot.value
        for_spot(self, spot)
        self.installEventFilter(_OneHistory(self))
        self.textEdited.connect(self._take)
        self.editingFinished.connect(self._settle)

    def _take(self, text: str) -> None:
        try:
            value, fault = self._read(text), ""
        except ValueError as error:
            value, fault = self._before, str(error)
        self._bench.type(self._path, value)
        restyle(self, "tone", "bad" if fault else "")
        if fault and text:
            self._bench.refused.emit(fault)

    def _settle(self) -> None:
        try:
            self._before = self._read(self.text())
        except ValueError:
            self.setText(self._show(self._before))
            restyle(self, "tone", "")


def _worded(bench: Bench, spot: Spot, value: str) -> str:
    words = choice_words(bench.definition, spot, value)
    in_a_sentence = isinstance(spot.owner, Part) or spot.key in ("when", "to", "cannot")
    return words if in_a_sentence else capitalised(words)
