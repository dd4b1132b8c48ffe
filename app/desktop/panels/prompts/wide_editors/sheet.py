"""A table that is typed into like a spreadsheet."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from forlorn.app.desktop.panels.prompts.wide_editors.dialog import Draft
from forlorn.app.desktop.panels.prompts.wide_editors.grid import choice_box
from forlorn.app.desktop.panels.prompts.wide_editors.rows import Index, RowsModel
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.desktop.widgets.tiles import ENTER
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.palette import mixed
from forlorn.campaign.prompts import Field, Rows, Select, Table, Text, Toggle

_VALUE = Qt.ItemDataRole.EditRole
_Hint = QAbstractItemDelegate.EndEditHint


class Sheet(QTableView):
    def __init__(self, field: Table, draft: Draft[Rows]) -> None:
        super().__init__()
        self.rows = RowsModel(field, draft, self)
        self.setModel(self.rows)
        self.setItemDelegate(_Cells(self))
        self.setStyleSheet(_look())
        self.setAccessibleName(field.label)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setDefaultSectionSize(29)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.verticalHeader().setFixedWidth(38)
        heads = self.horizontalHeader()
        heads.setHighlightSections(False)
        for place, width in enumerate([*map(_width, field.columns), 34]):
            heads.resizeSection(place, width)
        heads.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setCurrentIndex(self.rows.index(0, 0))

    def chosen_rows(self) -> set[int]:
        return {index.row() for index in self.selectedIndexes()}

    def finish_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, _Hint.NoHint)

    def put(self, text: str) -> None:
        """As if it were typed into each selected cell."""
        self.rows.fill(self.selectedIndexes() or [self.currentIndex()], text)

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        """Tab moves on without opening the next cell, which would swallow a pasted list."""
        super().closeEditor(editor, _Hint.NoHint)
        if hint in (_Hint.EditNextItem, _Hint.EditPreviousItem):
            action = self.CursorAction
            way = action.MoveNext if hint == _Hint.EditNextItem else action.MovePrevious
            self.setCurrentIndex(self.moveCursor(way, Qt.KeyboardModifier.NoModifier))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() in ENTER:
            self.finish_typing()
            below = min(index.row() + 1, len(self.rows.rows))
            across = 0 if below == len(self.rows.rows) else index.column()
            self.setCurrentIndex(self.rows.index(below, across))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            if len({each.column() for each in self.selectedIndexes()}) == len(
                self.rows.field.columns
            ):
                self.rows.remove(self.chosen_rows())
            else:
                self.put("")
        elif event.key() == Qt.Key.Key_Space and isinstance(self.rows.column_at(index), Toggle):
            self.rows.toggle(index)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self.finish_typing()
        super().mousePressEvent(event)
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid():
            return
        column = self.rows.column_at(index)
        if column is None:
            self.rows.remove([index.row()])
        elif isinstance(column, Toggle):
            self.rows.toggle(index)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab leaves by the blank row, and Shift+Tab by the first cell."""
        index = self.currentIndex()
        at_end = self.rows.is_blank(index) if next else (index.row(), index.column()) == (0, 0)
        if at_end and self.state() != self.State.EditingState:
            return QWidget.focusNextPrevChild(self, next)
        return super().focusNextPrevChild(next)


class _Cells(QStyledItemDelegate):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._rows, self._selection = sheet.rows, sheet.selectionModel()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Enter is the sheet's. Qt would come back later to an editor that it has closed.
        is_enter = isinstance(event, QKeyEvent) and event.key() in ENTER
        return not is_enter and super().eventFilter(watched, event)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        column, palette = self._rows.column_at(index), current_palette()
        if self._rows.is_blank(index) or not (column is None or isinstance(column, Toggle)):
            return
        ticked = index.data(_VALUE)
        icon = "checkbox-marked" if ticked else "checkbox-blank-outline" if column else "close"
        square = QRect(0, 0, 18, 18)
        square.moveCenter(option.rect.center())
        draw_icon(painter, icon, square, palette.accent if ticked else palette.muted)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._rows.column_at(index)
        if isinstance(column, Select):
            return choice_box(column, column.default, parent)
        if isinstance(column, Text) and column.usual:
            box = QComboBox(parent, editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
            box.addItems(column.usual)
            return box
        return QLineEdit(parent)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        value = index.data(_VALUE)
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(index.data() or ""))
        line = editor.lineEdit() if isinstance(editor, QComboBox) else editor
        if isinstance(line, QLineEdit):
            line.setText("" if value is None else str(value))
            line.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """What is typed goes into every selected cell of its column."""
        assert isinstance(editor, QComboBox | QLineEdit)
        text = editor.currentText() if isinstance(editor, QComboBox) else editor.text()
        cells = [
            each for each in self._selection.selectedIndexes() if each.column() == index.column()
        ]
        self._rows.fill(cells if index in cells else [index], text)


def _look() -> str:
    palette = current_palette()
    chosen = mixed(palette.card, palette.accent, 0.22).name()
    return f"""
        QTableView {{
            background: {palette.card}; border: 1px solid {palette.line}; outline: none;
            gridline-color: {palette.line};
            selection-background-color: {chosen}; selection-color: {palette.text};
        }}
        QHeaderView, QHeaderView::section, QTableCornerButton::section {{
            background: {palette.panel}; color: {palette.muted}; border: none; font-weight: 600;
        }}
        QTableView::item {{ padding: 0 5px; }}
        QHeaderView::section {{ padding: 5px 8px; }}
        QLineEdit, QComboBox {{ border-radius: 0; padding: 0 2px; }}
    """


def _width(column: Field) -> int:
    return min(150, 40 + 5 * column.longest) if isinstance(column, Text) else 76
