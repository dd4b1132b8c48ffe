"""The two plain dialogs: something went wrong, and are you sure."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from forlorn.app.desktop.widgets.text import breakable, literal
from forlorn.map.direction import isolated


def run(dialog: QDialog) -> bool:
    """Whether it was accepted. It can still be read until the event loop next turns."""
    accepted = dialog.exec()
    dialog.deleteLater()
    return bool(accepted)


def show_error(parent: QWidget | None, title: str, text: str) -> None:
    run(_box(parent, title, text, QMessageBox.Icon.Warning))


def confirm(parent: QWidget | None, title: str, text: str, action: str) -> bool:
    """`action` names the button that goes ahead. Enter and Escape both cancel."""
    box = _box(parent, title, text, QMessageBox.Icon.Question)
    go = box.addButton(literal(action), QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    run(box)
    return box.clickedButton() is go


def may_drop_changes(parent: QWidget, name: str, save: Callable[[], bool]) -> bool:
    """Offers to save them first. `save` says whether it did."""
    buttons = QMessageBox.StandardButton
    text = f"Save the changes to “{name}”?"
    box = _box(parent, "Unsaved changes", text, QMessageBox.Icon.Question)
    box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
    box.button(buttons.Discard).setText("Don’t save")
    answer = box.exec()
    box.deleteLater()
    return save() if answer == buttons.Save else answer == buttons.Discard


def _box(parent: QWidget | None, title: str, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(parent)
    box.setIcon(icon)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(isolated(f"{title}\n\n{breakable(text)}"))
    return box
