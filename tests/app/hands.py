"""A user's hands and eyes: only real clicks and keys, on widgets that are on show."""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
    QScrollArea,
    QTextEdit,
    QWidget,
)

from forlorn.app.desktop.panels.prompts.roll import DieFaces
from forlorn.app.desktop.panels.prompts.wide_editors.dialog import WideDialog
from forlorn.app.desktop.panels.prompts.wide_editors.grid import GridLines
from forlorn.app.desktop.widgets.text import Fold
from forlorn.campaign.prompts import (
    Allocation,
    Grid,
    Number,
    Place,
    Seating,
    Select,
    Several,
    Table,
    Text,
    Toggle,
)

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
CTRL = Qt.KeyboardModifier.ControlModifier


def settle():
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


def click(widget, at=None, modifier=PLAIN):
    assert widget.isVisible() and widget.isEnabled()
    for scroll in widget.window().findChildren(QScrollArea):
        if scroll.isAncestorOf(widget):
            scroll.ensureWidgetVisible(widget)
    QTest.mouseClick(widget, LEFT, modifier, at or QPoint())
    settle()


def key(name, modifier=PLAIN):
    """To whatever has the keyboard."""
    QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{name}"), modifier)
    settle()


def type_keys(text):
    for letter in text:
        QTest.keyClicks(QApplication.focusWidget(), letter)
    settle()


def type_into(box, text):
    click(box)
    QTest.keyClick(box, Qt.Key.Key_A, CTRL)
    QTest.keyClick(box, Qt.Key.Key_Delete)
    QTest.keyClicks(box, text)
    settle()


def name_of(widget):
    text = widget.text().replace("&&", "&") if isinstance(widget, QAbstractButton) else ""
    return widget.accessibleName() or text


def find(parent, name, kind=QAbstractButton):
    shown = [each for each in parent.findChildren(kind) if each.isVisible()]
    found = [each for each in shown if name_of(each) == name]
    assert found, f"No “{name}” among {[name_of(each) for each in shown]}"
    return found[0]


def press(parent, name):
    click(find(parent, name))


def words(parent, *, hidden_too=False):
    """Everything that can be read in a widget."""
    found = []
    for each in (parent, *parent.findChildren(QWidget)):
        if hidden_too or each.isVisible():
            found += [each.toolTip(), name_of(each), each.accessibleDescription()]
            if isinstance(each, QLabel | QLineEdit | QAbstractButton):
                found.append(each.text())
            elif isinstance(each, QTextEdit):
                found.append(each.toPlainText())
    return "\n".join(filter(None, found)).replace("\N{ZERO WIDTH SPACE}", "")


def choose_from(menu, text):
    menu.popup(QPoint(40, 40))
    [action] = [
        a
        for a in menu.actions()
        if a.text().replace("&&", "\0").replace("&", "").replace("\0", "&") == text
    ]
    assert action.isEnabled()
    click(menu, menu.actionGeometry(action).center())


@contextmanager
def in_dialog(work):
    """Do `work` in the modal dialog that the block opens."""
    outcome = []

    def run():
        if dialog := QApplication.activeModalWidget():
            timer.stop()
            try:
                work(dialog)
                outcome.append(None)
            except Exception as error:
                outcome.append(error)
                dialog.reject()

    timer = QTimer(interval=1)
    timer.timeout.connect(run)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
    assert outcome, "No dialog opened"
    if outcome[0]:
        raise outcome[0]


@contextmanager
def message_box(button="OK"):
    """Press a button of the message box that the block opens. Yields a list of what it said."""
    said = []

    def read(box):
        said.append(box.text())
        press(box, button)

    with in_dialog(read):
        yield said


@contextmanager
def cancelling(words, after=0):
    """Cancel a progress bar that says this. Yields a list of what any message then said."""
    said = []

    def watch():
        top = QApplication.activeModalWidget()
        if isinstance(top, QProgressDialog) and words in top.labelText() and top.value() >= after:
            press(top, "Cancel")
        elif isinstance(top, QMessageBox) and top.icon() == QMessageBox.Icon.Warning:
            said.append(top.text())
            press(top, "OK")

    timer = QTimer(interval=0, timeout=watch)
    timer.start()
    try:
        yield said
    finally:
        timer.stop()


def enter_faces(panel, faces):
    for die, face in zip(panel.dice, faces, strict=True):
        if isinstance(die, DieFaces):
            click(die, die.square(face).center().toPoint())
        else:
            type_into(die, str(face))


def fill_form(panel, answer, click_hex):
    for editor in panel.editors:
        field = editor.field
        if field.key in answer and answer[field.key] != editor.answer():
            for fold in panel.findChildren(Fold):
                if not editor.isVisible() and fold.parent().isAncestorOf(editor):
                    click(fold)
                    settle()  # the layouts inside it grow a pass later
            _fill_field(editor, answer[field.key], click_hex)


def _fill_field(editor, value, click_hex):
    field, control = editor.field, editor.control
    tiles = editor.findChildren(QAbstractButton)
    ids = [choice.id for choice in getattr(field, "choices", ())]
    match field:
        case Number() | Text():
            type_into(control, str(value))
        case Toggle():
            click(control, QPoint(8, control.height() // 2))
        case Select() if isinstance(control, QComboBox):
            pick_item(control, ids.index(value))
        case Select():
            click(tiles[ids.index(value)])
        case Several():
            for id in [*(editor.value() or ()), *value]:
                click(tiles[ids.index(id)])
        case Place():
            click(control)
            click_hex(value)
        case Seating():
            _fill_seats(editor, value)
        case Grid() if editor.span > 1:
            _fill_grid(editor, field, value)
        case Table() | Grid() | Allocation():
            with opened(editor) as dialog:
                fill = {Table: fill_sheet, Grid: _fill_grid, Allocation: _fill_bins}[type(field)]
                fill(dialog, field, value)


@contextmanager
def opened(editor):
    """The dialog behind a table, a grid or an allocation. Done is pressed afterwards."""
    click(editor.control)
    [dialog] = [each for each in editor.findChildren(WideDialog) if each.isVisible()]
    dialog.activateWindow()
    settle()
    yield dialog
    press(dialog, "Done")
    editor.window().activateWindow()
    settle()


def click_cell(sheet, row, column):
    index = sheet.model().index(row, column)
    sheet.scrollTo(index)
    QTest.mouseClick(sheet.viewport(), LEFT, PLAIN, sheet.visualRect(index).center())


def type_cell(sheet, row, column, text):
    click_cell(sheet, row, column)
    if not text:
        return key("Delete")
    key("F2")
    box = QApplication.focusWidget()
    if isinstance(box, QComboBox) and not box.isEditable():
        pick_item(box, box.findData(text))
    else:
        # QTest can press only ASCII keys.
        line = box.lineEdit() if isinstance(box, QComboBox) else box
        QTest.keyClicks(box, text) if text.isascii() else line.insert(text)
    return key("Tab")


def fill_sheet(dialog, field, rows):
    """Rows that come back with their ids are corrected; all others are removed or added."""
    sheet = dialog.sheet
    kept = {row["id"] for row in rows if "id" in row}
    for place in reversed(range(len(sheet.rows.rows))):
        if sheet.rows.rows[place].get("id") not in kept:
            click_cell(sheet, place, len(field.columns))
    for row in rows:
        ids = [each.get("id", "") for each in sheet.rows.rows]
        place = ids.index(row["id"]) if row.get("id") in ids else len(ids)
        for across, column in enumerate(field.columns):
            now = sheet.rows.rows[place] if place < len(sheet.rows.rows) else {}
            value = row.get(column.key, column.default)
            if value == now.get(column.key, column.default):
                continue
            if isinstance(column, Toggle):
                click_cell(sheet, place, across)
            else:
                type_cell(sheet, place, across, str(value))


def _fill_grid(parent, field, values):
    for (row, column), box in parent.findChild(GridLines).boxes.items():
        value = values.get(row, {}).get(column)
        if value is None:
            continue
        if isinstance(box, QComboBox):
            pick_item(box, box.findData(value))
        elif isinstance(box, QAbstractButton):
            if box.isChecked() != value:
                click(box, QPoint(8, box.height() // 2))
        elif box.text() != str(value):
            type_into(box, str(value))


def _fill_seats(editor, placed):
    press(editor, "Clear")
    homes = editor.field.homes(placed)
    for player in filter(homes.get, homes):
        click(next(s for s in editor.seats if s.table == homes[player] and not s.player))
        click(next(s for s in editor.seats if s.player == player))


def _fill_bins(dialog, field, placed):
    for id, bin in field.homes(placed).items():
        drag_item(dialog, id, bin)


def pick_up(dialog, id):
    """Click an item's card in the builder. Returns the list that it is in."""
    for card in dialog.cards:
        for entry in map(card.items.item, range(card.items.count())):
            if entry.data(Qt.ItemDataRole.UserRole).id == id:
                card.items.scrollToItem(entry)
                click(card.items.viewport(), card.items.visualItemRect(entry).center())
                return card.items
    raise AssertionError(f"No item “{id}”")


def drag_item(dialog, id, bin):
    items = pick_up(dialog, id)
    [card] = [card for card in dialog.cards if card.bin.id == bin]
    drop(card, items.mimeData(items.selectedItems()))


def drop(widget, data):
    """The end of a drag: with no window system, Qt cannot carry one."""
    how = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data, LEFT, PLAIN)
    entering = QDragEnterEvent(QPointF(widget.rect().center()), *how)
    QApplication.sendEvent(widget, entering)
    assert entering.isAccepted()
    QApplication.sendEvent(widget, QDropEvent(QPointF(widget.rect().center()), *how))
    settle()


def import_list(editor, text):
    """Paste a list into a table, and take it as the preview has it."""
    QApplication.clipboard().setText(text)
    with opened(editor) as dialog:
        press(dialog, "Paste a list")
        press(dialog, "Replace mine" if editor.value() else "Use this list")


def pick_item(box, index):
    assert box.isVisible()
    QTest.keyClick(box, Qt.Key.Key_Home)
    for _ in range(index):
        QTest.keyClick(box, Qt.Key.Key_Down)
    settle()


def find_containing(parent, part):
    buttons = parent.findChildren(QAbstractButton)
    return next(each for each in buttons if each.isVisible() and part in name_of(each))


def boxes(parent):
    return parent.findChildren(QLineEdit)
