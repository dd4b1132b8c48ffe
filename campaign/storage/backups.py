"""Copies of a campaign file, in a folder beside it."""

import logging
import re
import shutil
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Final

from forlorn.campaign.errors import SaveError

if TYPE_CHECKING:
    from forlorn.campaign.storage.save import Save

MOST_BACKUPS: Final = 30

_NAME: Final = re.compile(r"([0-9]{4,9}) (.+)\.forlorn")


@dataclass(frozen=True)
class Backup:
    number: int
    why: str  # "end of turn 2"
    time: datetime
    path: Path


def folder_of(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first. Other files in the folder are left alone."""
    found = [
        Backup(int(name[1]), name[2], datetime.fromtimestamp(path.stat().st_mtime), path)
        for path in folder_of(campaign).glob("*.forlorn")
        if (name := _NAME.fullmatch(path.name))
    ]
    return sorted(found, key=lambda backup: backup.number, reverse=True)


class TurnBackups:
    """The answer that ends a turn is saved already, so a backup that fails is only a `fault`."""

    def __init__(self) -> None:
        self.fault = ""  # why the latest could not be made
        self.in_background = False  # for a window: a long campaign takes a while to copy
        self._copying: Thread | None = None

    def make(self, save: "Save", why: str) -> None:
        self._copying = Thread(target=self._copy, args=(type(save), save.path, why))
        self._copying.start()
        if not self.in_background:
            self.wait()

    def wait(self) -> None:
        """Before any write, which must not get into the copy."""
        if self._copying:
            self._copying.join()
            self._copying = None

    def _copy(self, kind: type["Save"], path: Path, why: str) -> None:
        try:
            with closing(kind(path)) as save:  # a connection serves only its own thread
                back_up(save, why)
        except SaveError as error:
            self.fault = str(error)
            logging.getLogger(__name__).warning("The answer is saved. %s", error)
        else:
            self.fault = ""


def back_up(save: "Save", why: str) -> None:
    folder = folder_of(save.path)
    draft = folder / "unfinished.part"  # so that half a copy is never taken for a backup
    try:
        folder.mkdir(exist_ok=True)
        earlier = backups_of(save.path)
        draft.unlink(missing_ok=True)
        save.copy_to(draft)
        draft.rename(folder / f"{earlier[0].number + 1 if earlier else 1:04} {why}.forlorn")
        for old in earlier[MOST_BACKUPS - 1 :]:
            old.path.unlink()
    except (OSError, SaveError) as error:
        cause = error.strerror if isinstance(error, OSError) else error.__cause__
        raise SaveError(
            f"No backup could be made in {folder} ({cause}). "
            "Check that you may write there and that the disk has room."
        ) from error


def save_copy(save: "Save", path: Path) -> None:
    """It reads through the open connection, so it can rescue a file that has been deleted."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise SaveError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise SaveError(f"{path} cannot be made: {error.strerror}.") from None
    try:
        save.copy_to(path)
    except SaveError as error:
        path.unlink()
        raise SaveError(f"{path} cannot be made: {error.__cause__}.") from error


def recover(campaign: Path, backup: Backup) -> Path:
    """For a file that no longer opens: copy a backup to a new file beside it."""
    for attempt in range(1, 100):
        suffix = "" if attempt == 1 else f" {attempt}"
        copy = campaign.with_stem(f"{campaign.stem} (restored{suffix})")
        if not copy.exists():
            break
    try:
        with backup.path.open("rb") as source, copy.open("xb") as target:
            shutil.copyfileobj(source, target)
    except OSError as error:
        if not isinstance(error, FileExistsError):
            with suppress(OSError):
                copy.unlink()
        raise SaveError(f"{copy} cannot be made: {error.strerror}.") from error
    return copy
