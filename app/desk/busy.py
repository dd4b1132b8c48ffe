"""Says that the window is working, while a history is read or replayed."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QProgressDialog

from forlorn.campaign.errors import CampaignError

UNNOTICED = 0.5  # seconds


class Cancelled(CampaignError):
    def __init__(self) -> None:
        super().__init__("The replay was cancelled. Nothing has changed.")


@contextmanager
def busy() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


class Progress:
    """Watches replays. One that is slow gets a bar, and a button that raises `Cancelled`."""

    def __init__(self) -> None:
        self._doing = ""
        self._since = 0.0
        self._bar: QProgressDialog | None = None

    @contextmanager
    def showing(self, doing: str = "Playing the later answers again…") -> Iterator[None]:
        self._doing, self._since = doing, monotonic()
        try:
            with busy():
                yield
        finally:
            if self._bar is not None:
                self._bar.hide()
                self._bar.deleteLater()
            self._doing, self._bar = "", None

    def __call__(self, left: int) -> None:
        if not (self._doing and left) or monotonic() - self._since < UNNOTICED:
            return
        if self._bar is None:
            parent = QApplication.activeModalWidget()
            self._bar = QProgressDialog(self._doing, "Cancel", 0, left, parent)
            self._bar.setWindowTitle("Forlorn")
            self._bar.setModal(True)
            self._bar.show()
        self._bar.setValue(self._bar.maximum() - left)
        QApplication.processEvents()
        if self._bar.wasCanceled():
            raise Cancelled
