"""A table's rows as Qt sees them, with a blank one at the end to type into."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from forlorn.app.desktop.panels.prompts.wide_editors.dialog import Draft
from forlorn.app.desktop.widgets.text import tooltip
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.palette import mixed
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Answer, Field, Number, Rows, Select, Table, Text, Toggle
from forlorn.campaign.prompts.fields import check_under

Index = QModelIndex | QPersistentModelIndex

_Role = Qt.ItemDataRole
_TOP = QModelIndex()


class RowsModel(QAbstractTableModel):
    """After the field's columns comes one more, whose cells remove their rows."""

    def __init__(self, field: Table, draft: Draft[Rows], parent: QObject) -> None:
        super().__init__(parent)
        self.field, self.draft = field, draft
        self.rows = draft.value
        draft.changed.connect(self._catch_up)

    def column_at(self, index: Index) -> Field | None:
        columns = self.field.columns
        return columns[index.column()] if 0 <= index.column() < len(columns) else None

    def is_blank(self, index: Index) -> bool:
        return index.row() >= len(self.rows)

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows) + 1

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.field.columns) + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if (column := self.column_at(index)) is None:
            return Qt.ItemFlag.NoItemFlags
        return flags if isinstance(column, Toggle) else flags | Qt.ItemFlag.ItemIsEditable

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            number = str(section + 1) if section < len(self.rows) else "+"
            return number if role == _Role.DisplayRole else None
        column = self.column_at(self.index(0, section))
        if column and role == _Role.DisplayRole:
            return column.label
        return _alignment(column) if role == _Role.TextAlignmentRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        column, palette = self.column_at(index), current_palette()
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        if self.is_blank(index):
            invitation = f"Type here to add a {self.field.noun}" if index.column() == 0 else ""
            shown = {_Role.DisplayRole: invitation, _Role.ForegroundRole: QColor(palette.muted)}
            return shown.get(_Role(role))
        if column is None:
            return f"Remove this {self.field.noun}" if role == _Role.ToolTipRole else None
        value = self.rows[index.row()].get(column.key, column.default)
        match role:
            case _Role.EditRole:
                return value
            case _Role.DisplayRole:
                return _shown(column, value)
            case _Role.AccessibleTextRole if isinstance(column, Toggle):
                return "Yes" if value else "No"
            case _Role.ToolTipRole:
                return tooltip(_fault(column, value)) or None
            case _Role.BackgroundRole if _fault(column, value):
                return mixed(palette.card, palette.bad, 0.3)
        return None

    def toggle(self, index: Index) -> None:
        self._store([(index, not index.data(_Role.EditRole))])

    def fill(self, cells: Iterable[Index], text: str) -> None:
        columns = ((index, self.column_at(index)) for index in cells)
        self._store([(index, _typed_value(column, text)) for index, column in columns if column])

    def remove(self, places: Collection[int]) -> None:
        self.draft.set([row for place, row in enumerate(self.rows) if place not in places])

    def duplicate(self, places: Collection[int]) -> None:
        rows = []
        for place, row in enumerate(self.rows):
            rows.append(row)
            if place in places:
                rows.append({key: value for key, value in row.items() if key != "id"})
        self.draft.set(rows)

    def _store(self, values: Sequence[tuple[Index, Answer]]) -> None:
        """As one step to undo. The blank row becomes a row if it alone is given something."""
        rows = list(self.rows)
        for index, value in values:
            column = self.field.columns[index.column()]
            if self.is_blank(index):
                if len(values) > 1 or value in ("", None, column.default):
                    continue
                rows.append({each.key: each.default for each in self.field.columns})
            rows[index.row()] = {**rows[index.row()], column.key: value}
        self.draft.set(rows)

    def _catch_up(self) -> None:
        """Not by a reset, which would lose the cell that is being typed in."""
        rows, before = self.draft.value, len(self.rows)
        if len(rows) > before:
            self.beginInsertRows(_TOP, before + 1, len(rows))
            self.rows = rows
            self.endInsertRows()
        elif len(rows) < before:
            self.beginRemoveRows(_TOP, len(rows) + 1, before)
            self.rows = rows
            self.endRemoveRows()
        self.rows = rows
        self.dataChanged.emit(self.index(0, 0), self.index(len(rows), len(self.field.columns)))
        self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(rows))


def _typed_value(column: Field, text: str) -> Answer:
    """What typed words mean in a column. Words that mean nothing are kept, to be put right."""
    text = " ".join(text.split())
    if not text:
        return column.default if isinstance(column, Number | Select | Toggle) else ""
    if isinstance(column, Number) and text.isdecimal() and len(text) < 10:
        return int(text)
    if isinstance(column, Select):
        return next((each.id for each in column.choices if each.label.startswith(text)), text)
    usual = column.usual if isinstance(column, Text) else ()
    return next((each for each in usual if each.casefold() == text.casefold()), text)


def _shown(column: Field, value: Answer) -> str:
    if isinstance(column, Select):
        return next((choice.label for choice in column.choices if choice.id == value), str(value))
    return "" if value is None or isinstance(value, bool) else str(value)


def _fault(column: Field, value: Answer) -> str:
    try:
        check_under(column.label, column, value)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _alignment(column: Field | None) -> Qt.AlignmentFlag:
    if isinstance(column, Number):
        return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    if isinstance(column, Select | Toggle):
        return Qt.AlignmentFlag.AlignCenter
    return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
