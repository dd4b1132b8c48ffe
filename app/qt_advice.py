"""What to tell someone whose machine cannot start Qt."""

import ctypes
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Final

DEBIAN_PACKAGES: Final = (
    "libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
)

NO_DISPLAY: Final = (
    "There is no display to open the window on. Start Forlorn from a desktop (over SSH, with "
    "ssh -X), or use the commands that need none: forlorn --help lists them."
)


def missing_library(error: Exception) -> str:
    return (
        f"Qt cannot load a system library ({error}). On Debian or Ubuntu, install them all with: "
        f"sudo apt install {DEBIAN_PACKAGES}"
    )


def why_no_window(complaints: Sequence[str], plugins: Path) -> str:
    """Make sense of what Qt said before it gave up. It blames libxcb-cursor0 for everything."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform not in ("", "xcb") and "wayland" not in platform:
        return f"Qt cannot use QT_QPA_PLATFORM={platform}. Unset it and try again."
    named = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not named or any("could not connect to display" in line for line in complaints):
        return NO_DISPLAY
    try:
        # Loading the plugin by hand is the way to learn which library it lacks.
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        return missing_library(error)
    return NO_DISPLAY
