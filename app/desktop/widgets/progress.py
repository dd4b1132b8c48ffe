"""The one way that the window runs long work: with a bar, and a Cancel that the work checks for."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar, QProgressDialog, QWidget

from forlorn.map.progress import Cancelled, reporting_to

T = TypeVar("T")

# Seconds of work before the bar is shown. The next report must fit in the rest of half a second.
UNNOTICED = 0.2
_FREED_AT_ONCE = 1000


@contextmanager
def working(parent: QWidget) -> Iterator[None]:
    """The block runs on the window's thread, which lives at each report. May raise `Cancelled`."""
    started = monotonic()
    bar: QProgressDialog | None = None
    stage, busy = ("Working…", 0, 0), False

    def show(doing: str, done: int, total: int) -> None:
        nonlocal bar, stage, busy
        if not busy:  # and no sooner: most answers make no report, and the pointer would flicker
            QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
            busy = True
        stage = doing, done, total = (doing, done, total) if doing else stage
        if monotonic() - started < UNNOTICED:
            return
        if bar is None:
            over = QApplication.activeModalWidget() or parent
            bar = QProgressDialog(doing, "Cancel", 0, total, over, autoReset=False)
            bar.setBar(QProgressBar(textVisible=False))
            bar.setWindowTitle("Forlorn")
            bar.setModal(True)
            bar.show()
        bar.setLabelText(doing)
        bar.setMaximum(total)
        bar.setValue(done)
        QApplication.processEvents()  # `setValue` does so only once it expects a long wait
        if bar.wasCanceled():
            raise Cancelled

    try:
        with reporting_to(show):
            yield
    finally:
        if busy:
            QApplication.restoreOverrideCursor()
        if bar is not None:
            bar.reset()
            bar.deleteLater()


def unless_cancelled(parent: QWidget, work: Callable[[], T]) -> T | None:
    with suppress(Cancelled), working(parent):
        return work()
    return None


def let_go(things: Iterable[object], *, in_cycles: bool = False) -> None:
    """Free these a few at a time, between events. A long history takes half a second at once.

    `in_cycles` says that garbage may hold them too, such as a closed dialog.
    """
    left = list(things)

    def begin() -> None:
        if in_cycles:
            gc.collect()
        free_some()

    def free_some() -> None:
        del left[-_FREED_AT_ONCE:]
        if left:
            QTimer.singleShot(0, free_some)

    if len(left) > _FREED_AT_ONCE:
        QTimer.singleShot(1000, begin)  # once whatever used them has closed
