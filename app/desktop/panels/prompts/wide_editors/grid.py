"""A few boxes for each of many things, such as every unit's casualties."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLayout, QLineEdit, QWidget

from forlorn.app.desktop.panels.prompts.wide_editors.dialog import (
    WideDialog,
    WideEditor,
    fault_lines,
    title_of,
)
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import (
    Item,
    Scroll,
    column,
    refill,
    size_within_screen,
)
from forlorn.app.desktop.widgets.number import NumberBox
from forlorn.app.desktop.widgets.sketch import Box, Rule, Sketch, Words, across, down
from forlorn.app.desktop.widgets.text import label, tooltip
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.desktop.widgets.tiles import ENTER
from forlorn.app.desktop.widgets.wheel import guard_wheel
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Answer, Field, Grid, GridRow, Number, Select, Text, Toggle
from forlorn.map.direction import isolated

Values = Mapping[str, Mapping[str, Answer]]

_MOST_SUMMED_UP = 5
_ROW, _GAP, _LONGEST_NAME = 38, 8, 320  # pixels
_RIGHT = 14  # of the last column, for a scroll bar
_HINT = "Tab goes across, Enter goes down, and Space ticks."


class GridEditor(WideEditor[Grid]):
    """On the wide stage it is filled in where it stands, and elsewhere in a dialog."""

    icon = "view-grid-outline"

    @property
    def span(self) -> int:
        return self.stage.per_row if self.stage.per_row > 2 else 1

    def build(self) -> QLayout:
        self._values: Values = self.field.default
        if self.span == 1:
            return super().build()
        self._foot = Drawing()
        lines = GridLines(self.field, self._values, self)
        lines.edited.connect(self._take)
        self.control = lines.first_stop() or lines
        self._show_total()
        words = [Words(title_of(self.field), "heading")]
        words += [Words(self.field.help, "muted")] * bool(self.field.help)
        head = Drawing(down(*words, _heads(self.field), gap=10))
        body = column(head, column(lines, margins=(0, 0, _RIGHT, 2)), gap=0)
        return column(body, self._foot, gap=10, margins=(18, 14, 18, 14))

    def value(self) -> Values:
        return self._values

    def summary(self) -> list[Item]:
        filled = [
            f"{each.label}: {said}"
            for each in self.field.rows
            if (said := _in_words(each, self._values[each.id]))
        ]
        lines = filled[:_MOST_SUMMED_UP] or ["Nothing entered"]
        if more := filled[_MOST_SUMMED_UP:]:
            lines.append(f"and {len(more)} more")
        total, _ = _standing(self.field, self._values)
        return [*([label(total)] if total else []), *(label(line, "small") for line in lines)]

    def dialog(self) -> "GridDialog":
        dialog = GridDialog(self.field, self._values, self)
        dialog.lines.edited.connect(self._take)
        return dialog

    def _take(self, values: Values) -> None:
        self._values = values
        if self.span > 1:
            self._show_total()
        self.changed.emit()

    def _show_total(self) -> None:
        """Faults would move the next field, and Confirm tells of them."""
        total = Words(_standing(self.field, self._values)[0], "strong", fit="tag")
        self._foot.show_sketch(across(Words(_HINT, "small"), total, gap=16))


class GridLines(QWidget):
    """Enter goes down a column and on to the next. From the last box it goes on to the parent."""

    edited = Signal(object)
    reached = Signal(QWidget)

    def __init__(self, field: Grid, values: Values, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._field, self._values = field, values
        self.boxes: dict[tuple[str, str], QWidget] = {}
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 1)
        layout.setHorizontalSpacing(_GAP)
        layout.setVerticalSpacing(1)
        layout.setColumnStretch(0, 1)
        widths = [_width(each) for each in field.columns]
        for place, width in enumerate(widths, 1):
            layout.setColumnMinimumWidth(place, width)
        for number, each in enumerate(field.rows):
            layout.setRowMinimumHeight(number, _ROW - 1)
            layout.addWidget(Drawing(_name(each)), number, 0)
            for place, (kind, width) in enumerate(zip(field.columns, widths, strict=True), 1):
                if cell := each.cell(kind.key):
                    box = self._box(each, cell)
                    if not isinstance(cell, Toggle):
                        box.setFixedWidth(width)
                    layout.addWidget(box, number, place, Qt.AlignmentFlag.AlignCenter)
        self.setFixedHeight(_ROW * len(field.rows))

    def first_stop(self) -> QWidget | None:
        return next(iter(self.boxes.values()), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = [each.key for each in self._field.columns]
        boxes = [self.boxes[at] for at in sorted(self.boxes, key=lambda at: keys.index(at[1]))]
        if event.key() in ENTER and self.focusWidget() in boxes[:-1]:
            box = boxes[boxes.index(self.focusWidget()) + 1]
            self.reached.emit(box)
            box.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = QColor(current_palette().line)
        with QPainter(self) as painter:
            for under in range(_ROW - 1, self.height(), _ROW):
                painter.fillRect(0, under, self.width(), 1, colour)

    def _box(self, each: GridRow, cell: Field) -> QWidget:
        box = _box(cell, self._values[each.id][cell.key], partial(self._set, each.id, cell.key))
        box.setAccessibleName(f"{each.label}, {cell.label}")
        box.setToolTip(tooltip(cell.help))
        self.boxes[each.id, cell.key] = box
        return box

    def _set(self, row_id: str, key: str, value: Answer) -> None:
        self._values = {**self._values, row_id: {**self._values[row_id], key: value}}
        self.edited.emit(self._values)


class GridDialog(WideDialog):
    def __init__(self, field: Grid, values: Values, parent: QWidget) -> None:
        super().__init__(field, parent)
        self._field = field
        self._faults = column(gap=2)
        scroll = Scroll(gap=0, margins=(0, 0, _RIGHT, 0), steady=True)
        self.arrange(
            [],
            *([label(field.help, "muted")] if field.help else []),
            column(Drawing(_heads(field)), scroll, gap=0),
            self._faults,
            hint=_HINT,
        )
        # Last, as Qt restyles all that is in a widget each time it is put inside another.
        self.lines = GridLines(field, values, scroll.inner)
        self.lines.edited.connect(self._show_standing)
        self.lines.reached.connect(scroll.ensureWidgetVisible)
        scroll.fill(self.lines)
        self._show_standing(values)
        wide = 400 + sum(_width(each) + _GAP for each in field.columns)
        size_within_screen(self, max(wide, 620), 170 + _ROW * len(field.rows))
        (self.lines.first_stop() or self.done_button).setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.focusWidget() in self.lines.boxes.values():
            self.done_button.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)

    def _show_standing(self, values: Values) -> None:
        total, faults = _standing(self._field, values)
        self.total.setText(total)
        refill(self._faults, *fault_lines(faults))


def _heads(field: Grid) -> Sketch:
    heads = (
        Box(Words(each.label, "caption", align="centre"), width=_width(each))
        for each in field.columns
    )
    return down(Box(across(None, *heads, gap=_GAP), (0, 0, _RIGHT, 4)), Rule(), gap=0)


def _name(each: GridRow) -> Sketch:
    name = Words(each.label, "name", fit="cut")
    if not each.detail:
        return name
    room = min(name.natural_width(), _LONGEST_NAME) + 2
    return across(Box(name, width=room), Words(each.detail, "small", fit="cut"))


def _standing(field: Grid, values: Values) -> tuple[str, list[str]]:
    try:
        return field.total(field.check(values)), []
    except Refusal as refusal:
        return "", [str(refusal)]


def _width(column: Field) -> int:
    words = max(Words(word, "caption").natural_width() for word in [*column.label.split(), ""])
    match column:
        case Toggle():
            return max(56, words)
        case Number():
            return max(84 + 8 * len(column.unit), words)
        case _:
            return max(190, words)


def _box(cell: Field, value: Answer, take: Callable[[Answer], None]) -> QWidget:
    match cell:
        case Number():
            number = NumberBox(cell.low, cell.high, value, cell.step)
            number.setSuffix(f" {cell.unit}" if cell.unit else "")
            number.setFixedHeight(_ROW - 7)
            number.valueChanged.connect(lambda: take(number.number()))
            return number
        case Toggle():
            tick = QCheckBox()
            tick.setChecked(value)
            tick.toggled.connect(take)
            return tick
        case Select():
            choices = choice_box(cell, value)
            choices.currentIndexChanged.connect(lambda: take(choices.currentData()))
            guard_wheel(choices)
            return choices
        case _:
            assert isinstance(cell, Text)
            text = QLineEdit(value, maxLength=cell.longest)
            text.textChanged.connect(take)
            return text


def choice_box(cell: Select, value: Answer, parent: QWidget | None = None) -> QComboBox:
    box = QComboBox(parent)
    for choice in cell.choices:
        if not choice.blocked:
            box.addItem(isolated(choice.label), choice.id)
    box.setCurrentIndex(box.findData(value))
    return box


def _in_words(each: GridRow, values: Mapping[str, Answer]) -> str:
    """The boxes that say something: a number but 0, a tick, any text, a choice but the first."""
    said = []
    for cell in each.cells:
        value = values[cell.key]
        if isinstance(cell, Select):
            said += [choice.label for choice in cell.choices[1:] if choice.id == value]
        elif value:
            said.append(cell.label if isinstance(cell, Toggle) else f"{cell.label} {value}")
    return ", ".join(said)
