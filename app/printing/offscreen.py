"""Qt with no window, for scripts that draw."""

import sys

from PySide6.QtGui import QGuiApplication


def application() -> object:
    # Off screen, Qt finds the system's fonts on Linux and macOS, but none on Windows, whose own
    # platform needs no display. Arguments outrank the environment, which may want one.
    platform = "windows" if sys.platform == "win32" else "offscreen"
    arguments = ["forlorn", "-platform", platform, "-platformtheme", ""]
    return QGuiApplication.instance() or QGuiApplication(arguments)
