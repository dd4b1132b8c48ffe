"""What happens when the window meets a fault of Forlorn's own."""

import platform
import traceback
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from forlorn.app.desktop.widgets.folders import data_folder
from forlorn.app.desktop.widgets.messages import show_error


class CrashReporter:
    """For `sys.excepthook`. The user gets plain words, and a file gets the traceback."""

    def __init__(self) -> None:
        self._reported: set[str] = set()

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        # A fault in painting comes back with every frame, and one dialog for it is enough.
        if details in self._reported:
            return
        self._reported.add(details)
        text = (
            "Forlorn could not finish that. Every answer that it accepted is saved. "
            f"If this happens again, close Forlorn and open the campaign afresh.\n\n{_log(details)}"
        )
        # Later, since no dialog can open in the middle of painting.
        QTimer.singleShot(0, lambda: self._tell(details, text))

    def _tell(self, details: str, text: str) -> None:
        show_error(QApplication.activeWindow(), "Something went wrong", text)
        # The same click may fail again, and should not then fail silently.
        QTimer.singleShot(1000, lambda: self._reported.discard(details))


def _log(details: str) -> str:
    """Write the details down, and say where."""
    from importlib.metadata import version  # only now: it is slow to import

    path = data_folder() / "errors.log"
    header = (
        f"{datetime.now():%Y-%m-%d %H:%M:%S} Forlorn {version('forlorn')} {platform.platform()}"
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{header}\n{details}\n")
    except OSError as error:
        return f"The details could not be written to {path}: {error.strerror}."
    return f"To report it, send this file:\n{path}"
