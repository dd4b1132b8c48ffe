"""A few boxes for each of many things, such as every unit's casualties."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLayout, QLineEdit, QWidget

from forlorn.app.desktop.panels.prompts.wide_editors.dialog import (
    WideDialog,
    WideEditor,
    fault_lines,
)
from forlorn.app.desktop.widgets.layout import (
    Item,
    Scroll,
    column,
    refill,
    row,
    rule,
    size_within_screen,
)
from forlorn.app.desktop.widgets.number import NumberBox
from forlorn.app.desktop.widgets.text import Line, label, tag, tooltip
from forlorn.app.desktop.widgets.tiles import ENTER
from forlorn.app.desktop.widgets.wheel import guard_wheel
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Answer, Field, Grid, GridRow, Number, Select, Text, Toggle
from forlorn.map.direction import isolated

Values = Mapping[str, Mapping[str, Answer]]

_MOST_SUMMED_UP = 5
_ROW = 38
_CENTRE = Qt.AlignmentFlag.AlignCenter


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
        sheet = self.dialog()
        self.control = sheet.lay_flat()
        return column(sheet)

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
        dialog.edited.connect(self._take)
        return dialog

    def _take(self, values: Values) -> None:
        self._values = values
        self.changed.emit()


class GridDialog(WideDialog):
    edited = Signal(object)

    def __init__(self, field: Grid, values: Values, parent: QWidget) -> None:
        super().__init__(field, parent)
        self._field, self._values = field, values
        self.boxes: dict[tuple[str, str], QWidget] = {}
        self._faults = column(gap=2)
        widths = {each.key: _width(each) for each in field.columns}
        heads = [label(each.label, "caption") for each in field.columns]
        for head, width in zip(heads, widths.values(), strict=True):
            head.setFixedWidth(width)
            head.setAlignment(_CENTRE)
        self._scroll = Scroll(gap=0, margins=(0, 0, 4, 0))
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.arrange(
            [],
            *([label(field.help, "muted")] if field.help else []),
            column(row(None, *heads, margins=(0, 0, 14, 4)), rule(), self._scroll, gap=0),
            self._faults,
            hint="Tab goes across, Enter goes down, and Space ticks.",
        )
        # Last, as Qt restyles all that is in a widget each time it is put inside another.
        self._scroll.fill(*(part for each in field.rows for part in self._line(each, widths)))
        self._show_standing()
        wide = 400 + sum(width + 8 for width in widths.values())
        size_within_screen(self, max(wide, 620), 170 + _ROW * len(field.rows))
        next(iter(self.boxes.values()), self.done_button).setFocus(Qt.FocusReason.TabFocusReason)

    def lay_flat(self) -> QWidget:
        """Become part of the form, at full height. Returns where the keyboard starts."""
        self.setWindowFlags(Qt.WindowType.Widget)
        self.done_button.setDisabled(True)
        self.done_button.hide()
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setViewportMargins(0, 0, 10, 0)  # where the headings allow for a bar
        refill(self._faults)
        self._scroll.setFixedHeight(_ROW * len(self._field.rows) + 2)
        return next(iter(self.boxes.values()), self)

    def reject(self) -> None:
        if self.isWindow():
            super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here = next((at for at, box in self.boxes.items() if box is self.focusWidget()), None)
        if event.key() not in ENTER or here is None:
            return super().keyPressEvent(event)
        keys = [each.key for each in self._field.columns]
        downwards = sorted(self.boxes, key=lambda at: keys.index(at[1]))
        later = [self.boxes[at] for at in downwards[downwards.index(here) + 1 :]]
        if later:
            self._scroll.ensureWidgetVisible(later[0])
        elif not self.isWindow():
            return event.ignore()  # on to the form, which it confirms
        return [*later, self.done_button][0].setFocus(Qt.FocusReason.TabFocusReason)

    def _line(self, each: GridRow, widths: Mapping[str, int]) -> list[Item]:
        line = QGridLayout()
        line.setHorizontalSpacing(8)
        line.setRowMinimumHeight(0, _ROW - 1)
        line.addLayout(row(Line(each.label, "name"), Line(each.detail, "small"), None), 0, 0)
        line.setColumnStretch(0, 1)
        for place, (key, width) in enumerate(widths.items(), 1):
            holder = QWidget(self._scroll.inner)
            holder.setFixedWidth(width)
            line.addWidget(holder, 0, place)
            if cell := each.cell(key):
                box = _box(cell, self._values[each.id][key], partial(self._set, each.id, key))
                box.setAccessibleName(f"{each.label}, {cell.label}")
                box.setToolTip(tooltip(cell.help))
                self.boxes[each.id, key] = box
                holder.setLayout(row(None, box, None) if isinstance(cell, Toggle) else row(box))
        return [line, rule()]

    def _set(self, row_id: str, key: str, value: Answer) -> None:
        self._values = {**self._values, row_id: {**self._values[row_id], key: value}}
        self._show_standing()
        self.edited.emit(self._values)

    def _show_standing(self) -> None:
        total, faults = _standing(self._field, self._values)
        self.total.setText(total)
        if self.isWindow():  # in a form they would move the next field, and Confirm tells of them
            refill(self._faults, *fault_lines(faults))


def _standing(field: Grid, values: Values) -> tuple[str, list[str]]:
    try:
        return field.total(field.check(values)), []
    except Refusal as refusal:
        return "", [str(refusal)]


def _width(column: Field) -> int:
    words = max(tag(word, "caption").sizeHint().width() for word in [*column.label.split(), ""])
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
            guard_wheel(number)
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
