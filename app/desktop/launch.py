"""Opens the window, or says why it cannot."""

import os
import signal
import sys
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from forlorn.app.api.errors import ForlornError, plain_errors
from forlorn.app.qt_advice import missing_library, why_no_window
from forlorn.app.tuning import importing, importing_qt
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import SaveError
from forlorn.campaign.rescue import latest_whole_backup, rebuilt
from forlorn.map.progress import Cancelled, reporting_to
from forlorn.rules.catalogue import RULE_SETS

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_PATIENCE = 0.4  # seconds, for reading a file with no window to be seen


def open_window(path: Path | None) -> int:
    """Run until the window is closed, and return the exit status."""
    with plain_errors(), importing():  # its rule set
        campaign = _open(path) if path else None
    with importing(), importing_qt():
        try:
            application = _start_application()
        except ImportError as error:
            raise ForlornError(missing_library(error)) from error
    with importing():
        from forlorn.app.desktop.start.brand import app_icon
        from forlorn.app.desktop.start.crash import CrashReporter
        from forlorn.app.desktop.window.menus import window_with_menus

    application.setWindowIcon(app_icon())
    window = window_with_menus()
    sys.excepthook = reporter = CrashReporter()
    try:
        if path and campaign:
            window.show_file(campaign, path)
        elif path:
            window.open_path(path)  # which shows progress, or what is wrong
    except Exception as error:
        reporter(type(error), error, error.__traceback__)
    window.show()
    # Qt's event loop keeps Python from noticing Ctrl+C. Every answer is saved already.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return application.exec()


def _open(path: Path) -> Campaign | None:
    """None leaves it to the window, which can show the progress of an upgrade or a vast map.

    A file that does not open is worth a window if there is a way back to offer, or if it was
    double-clicked: the bundle may have no terminal to say why in.
    """
    try:
        with reporting_to(partial(_give_up_at, monotonic() + _PATIENCE)):
            return Campaign.open(path, RULE_SETS)
    except Cancelled:
        return None
    except SaveError:
        if (
            hasattr(sys, "frozen")
            or latest_whole_backup(path, RULE_SETS)
            or rebuilt(path, RULE_SETS)
        ):
            return None
        raise


def _give_up_at(deadline: float, _doing: str, _done: int, _total: int) -> None:
    if monotonic() > deadline:
        raise Cancelled


def _start_application() -> "QApplication":
    from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    complaints: list[str] = []

    def listen(kind: QtMsgType, _context: object, message: str) -> None:
        complaints.append(message)
        if kind == QtMsgType.QtFatalMsg:
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            print(why_no_window(complaints, plugins), file=sys.stderr, flush=True)
            # Qt aborts as soon as this returns, and no exception can pass through it.
            os._exit(1)

    qInstallMessageHandler(listen)
    application = QApplication(["forlorn"])
    qInstallMessageHandler(None)
    application.setOrganizationName("Forlorn")
    application.setApplicationName("Forlorn")
    application.setDesktopFileName("forlorn")  # how Wayland finds the window's icon
    return application
