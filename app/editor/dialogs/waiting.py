"""Long work, with the window still alive and a way out."""

import ctypes
import gc
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

T = TypeVar("T")

_UNNOTICED = 0.6  # seconds


def patiently(parent: QWidget, doing: str, work: Callable[[], T]) -> T | None:
    """None if it is cancelled. `work` must not touch Qt, and must change nothing."""
    outcome: Future[T] = Future()

    def run() -> None:
        gc.disable()  # a collection on this thread could destroy a Qt object from the wrong one
        try:
            with suppress(SystemExit):
                outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)
        finally:
            gc.enable()

    worker = Thread(target=run, daemon=True)
    worker.start()
    worker.join(_UNNOTICED)
    if worker.is_alive():
        dialog = QProgressDialog(doing, "Cancel", 0, 0, parent)
        dialog.setWindowTitle("Forlorn")
        watch = QTimer(dialog, interval=40)
        watch.timeout.connect(lambda: None if worker.is_alive() else dialog.accept())
        watch.start()
        finished = dialog.exec()
        dialog.deleteLater()
        if not finished:
            _stop(worker)
            return None
    return outcome.result()


def _stop(worker: Thread) -> None:
    """The work is mostly in libraries that look at no flag, so interrupt it as Ctrl+C would."""
    if worker.is_alive() and worker.ident:
        thread, error = ctypes.c_ulong(worker.ident), ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
