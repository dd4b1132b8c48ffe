"""Where files go when the user has not said."""

import os
import re
from itertools import count
from pathlib import Path
from typing import Final

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from forlorn.app.desktop.widgets.messages import run
from forlorn.app.printing.names import file_stems
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import SaveError

SUFFIX: Final = ".forlorn"

_Place = QStandardPaths.StandardLocation


def documents_folder() -> Path:
    folder = Path(QStandardPaths.writableLocation(_Place.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def data_folder() -> Path:
    """Forlorn's own folder, which may not exist yet."""
    return Path(QStandardPaths.writableLocation(_Place.GenericDataLocation), "Forlorn")


def keep_in_data_folder(campaign: Campaign, name: str) -> None:
    """For a campaign whose file nobody was asked to name."""
    folder = data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"“{name}” cannot be saved in {folder}: {error.strerror}.") from error
    campaign.save_as(fresh_path(folder, name))


def fresh_path(folder: Path, name: str, suffix: str = SUFFIX) -> Path:
    """A file for a campaign of this name that is not there yet."""
    [stem] = file_stems([name]) if any(map(str.isalnum, name)) else ["Campaign"]
    if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem, re.IGNORECASE):  # devices, to Windows
        stem += "-campaign"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def choose_place(
    parent: QWidget, title: str, kind: str, name: str, folder: Path | None
) -> Path | None:
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, "", f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    if folder:
        dialog.setDirectory(str(folder))
    dialog.selectFile(name)
    return Path(dialog.selectedFiles()[0]) if run(dialog) else None
