"""Long work on the window's own thread, in steps, with a progress bar and a way out."""

from collections.abc import Iterator, Sequence
from typing import Self, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

T = TypeVar("T")


class Cancelled(Exception):
    pass


class Progress(QProgressDialog):
    """On show for the length of a `with` block."""

    def __init__(self, parent: QWidget, title: str, doing: str) -> None:
        super().__init__(doing, "Cancel", 0, 0, parent, autoReset=False)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.WindowModal)

    def __enter__(self) -> Self:
        self.show()
        QApplication.processEvents()
        return self

    def __exit__(self, *_: object) -> None:
        self.reset()
        self.deleteLater()

    def through(self, steps: Sequence[T], doing: str = "") -> Iterator[T]:
        """Each step in turn. The window lives between them, and Cancel raises `Cancelled`."""
        self.setLabelText(doing or self.labelText())
        self.setMaximum(len(steps))
        for done, step in enumerate(steps):
            self._reach(done)
            yield step
        self._reach(len(steps))

    def _reach(self, done: int) -> None:
        self.setValue(done)
        QApplication.processEvents()  # `setValue` does so only once it expects a long wait
        if self.wasCanceled():
            raise Cancelled
