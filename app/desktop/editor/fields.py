"""A form whose boxes each read one value and write it back."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from forlorn.app.desktop.widgets.text import tag
from forlorn.app.desktop.widgets.wheel import guard_wheel
from forlorn.map.schema import MAX_WORDS


class Fields(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._readers: list[tuple[QWidget, Callable[[], object]]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(6)
        self._grid.setColumnMinimumWidth(0, 68)
        self._grid.setColumnStretch(1, 1)

    def refresh(self) -> None:
        for box, read in self._readers:
            with QSignalBlocker(box):
                read()

    def text(
        self,
        name: str,
        read: Callable[[], str],
        write: Callable[[str], None],
        most: int = MAX_WORDS,
    ) -> QLineEdit:
        box = QLineEdit(maxLength=most)

        def show() -> None:
            box.setText(read())
            box.setCursorPosition(0)

        box.editingFinished.connect(partial(_finish, box, write))
        self._add(name, box, show)
        return box

    def choice(
        self,
        name: str,
        options: Mapping[Any, str],
        read: Callable[[], Any],
        write: Callable[[Any], None],
    ) -> None:
        box = QComboBox(maxVisibleItems=20)
        for value, words in options.items():
            box.addItem(words, value)

        def show() -> None:
            if box.findData(read()) < 0:  # the file has a word that the editor does not offer
                box.addItem(read(), read())
            box.setCurrentIndex(box.findData(read()))

        box.activated.connect(lambda: write(box.currentData()))
        self._add(name, box, show)

    def word(
        self, name: str, usual: Sequence[str], read: Callable[[], str], write: Callable[[str], None]
    ) -> None:
        """One of the usual words, any other, or none."""
        box = QComboBox(editable=True, maxVisibleItems=20)
        box.addItems(["", *usual])
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        line = box.lineEdit()
        assert line
        line.setMaxLength(MAX_WORDS)
        line.setPlaceholderText("Automatic")
        line.editingFinished.connect(partial(_finish, line, lambda text: write(text.lower())))
        box.textActivated.connect(write)
        self._add(name, box, lambda: box.setCurrentText(read()))

    def number(
        self,
        name: str,
        limits: tuple[float, float],
        read: Callable[[], float],
        write: Callable[[float], None],
        *,
        decimals: int = 0,
        step: float = 1,
        suffix: str = "",
    ) -> None:
        box = QDoubleSpinBox(decimals=decimals, singleStep=step, suffix=suffix)
        box.setKeyboardTracking(False)
        box.setRange(*limits)
        box.valueChanged.connect(write)
        self._add(name, box, lambda: box.setValue(read()))

    def tick(self, name: str, read: Callable[[], bool], write: Callable[[bool], None]) -> None:
        box = QCheckBox(name)
        box.toggled.connect(write)
        self._readers.append((box, lambda: box.setChecked(read())))
        self._grid.addWidget(box, self._grid.rowCount(), 0, 1, 2)

    def _add(self, name: str, box: QWidget, show: Callable[[], object]) -> None:
        line = self._grid.rowCount()
        box.setAccessibleName(name)
        guard_wheel(box)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._grid.addWidget(tag(name, "muted"), line, 0, Qt.AlignmentFlag.AlignVCenter)
        self._grid.addWidget(box, line, 1)
        self._readers.append((box, show))


def _finish(line: QLineEdit, write: Callable[[str], None]) -> None:
    if line.isModified():
        line.setModified(False)
        write(line.text().strip())
