"""The one way that the window runs long work: with a bar, and a Cancel that the work checks for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from forlorn.map.progress import Cancelled, reporting_to

T = TypeVar("T")

UNNOTICED = 0.3  # seconds of work, before the bar is shown


@contextmanager
def working(parent: QWidget) -> Iterator[None]:
    """The block runs on the window's thread, which lives at each report. May raise `Cancelled`."""
    started = monotonic()
    bar: QProgressDialog | None = None
    stage = "Working…", 0, 0

    def show(doing: str, done: int, total: int) -> None:
        nonlocal bar, stage
        stage = doing, done, total = (doing, done, total) if doing else stage
        if monotonic() - started < UNNOTICED:
            return
        if bar is None:
            over = QApplication.activeModalWidget() or parent
            bar = QProgressDialog(doing, "Cancel", 0, total, over, autoReset=False)
            bar.setWindowTitle("Forlorn")
            bar.setModal(True)
            bar.show()
        bar.setLabelText(doing)
        bar.setMaximum(total)
        bar.setValue(done)
        QApplication.processEvents()  # `setValue` does so only once it expects a long wait
        if bar.wasCanceled():
            raise Cancelled

    QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
    try:
        with reporting_to(show):
            yield
    finally:
        QApplication.restoreOverrideCursor()
        if bar is not None:
            bar.reset()
            bar.deleteLater()


def unless_cancelled(parent: QWidget, work: Callable[[], T]) -> T | None:
    with suppress(Cancelled), working(parent):
        return work()
    return None
