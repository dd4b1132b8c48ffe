"""Copies of a campaign, in a folder beside its file. They follow the campaign, not the name."""

import logging
import os
import re
import shutil
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from threading import Thread
from typing import Final

from msgspec import Struct

from forlorn.campaign.errors import SaveError
from forlorn.campaign.storage.connection import identity_of
from forlorn.resources.disk import DRAFTS, WriteError, create_file

MOST_BACKUPS: Final = 30

_NAME: Final = re.compile(r"([0-9]{4,9}) (.+)\.forlorn")
_FOLDER: Final = ".backups"
_MARK: Final = ".campaign-"  # and its identity: an empty file that says whose a folder is


class Snapshot(Struct, frozen=True):
    path: Path
    identity: str
    content: bytes


class Backup(Struct, frozen=True):
    number: int
    why: str  # "end of turn 2"
    time: datetime
    path: Path


def folder_of(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + _FOLDER)


def is_backup(path: Path) -> bool:
    return path.absolute().parent.suffix == _FOLDER


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first, and none of another campaign's."""
    if identity := identity_of(campaign):
        gather(campaign, identity)
    owners = ("", identity or _last_owner(campaign))
    return [each for each in _listed(folder_of(campaign)) if identity_of(each.path) in owners]


def gather(campaign: Path, identity: str) -> None:
    """After a rename: move another campaign's backups out of this one's folder, and its own in."""
    home = folder_of(campaign)
    with suppress(OSError):  # they are told apart wherever they lie
        if identity not in _marks(home):
            for mark in _marks(home):
                (home / (_MARK + mark)).unlink()
            for backup in _listed(home)[::-1]:
                if (owner := identity_of(backup.path)) not in ("", identity):
                    _move(backup, home.with_suffix(f".{owner[:8]}{_FOLDER}"), owner)
        for folder in campaign.parent.glob(f"*{_FOLDER}"):
            if folder != home and _may_have_strays(folder, identity):
                for backup in _listed(folder)[::-1]:
                    if identity_of(backup.path) == identity:
                        _move(backup, home, identity)
        if home.exists():
            _claim(home, identity)


class TurnBackups:
    """The answer that ends a turn is saved already, so a backup that fails is only a `fault`."""

    def __init__(self) -> None:
        self.fault = ""  # why the latest could not be made
        self.in_background = False  # for a window: a long campaign takes a while to write
        self._writing: Thread | None = None

    def make(self, snapshot: Snapshot, why: str) -> None:
        self.wait()
        self._writing = Thread(target=self._write, args=(snapshot, why))
        self._writing.start()
        if not self.in_background:
            self.wait()

    def wait(self) -> None:
        if self._writing:
            self._writing.join()
            self._writing = None

    def _write(self, snapshot: Snapshot, why: str) -> None:
        try:
            back_up(snapshot, why)
        except SaveError as error:
            self.fault = str(error)
            logging.getLogger(__name__).warning("The answer is saved. %s", error)
        else:
            self.fault = ""


def back_up(snapshot: Snapshot, why: str) -> None:
    folder = folder_of(snapshot.path)
    try:
        gather(snapshot.path, snapshot.identity)
        _claim(folder, snapshot.identity)
        earlier = _listed(folder)
        create_file(_next_place(folder, why), snapshot.content)
    except (OSError, WriteError) as error:
        cause = getattr(error.__cause__ or error, "strerror", error)
        raise SaveError(
            f"No backup could be made in {folder} ({cause}). "
            "Check that you may write there and that the disk has room."
        ) from error
    oldest = [each.path for each in earlier[MOST_BACKUPS - 1 :]]
    own = [path for path in oldest if identity_of(path) in ("", snapshot.identity)]
    for old in (*own, *folder.glob(DRAFTS)):
        with suppress(OSError):  # on Windows, one that is open. It goes next time
            old.unlink()


def save_copy(content: bytes, path: Path) -> None:
    try:
        create_file(path, content)
    except WriteError as error:
        raise SaveError(str(error)) from error


def copy_beside(campaign: Path, content: bytes, label: str) -> Path:
    labels = (label if attempt == 1 else f"{label} {attempt}" for attempt in count(1))
    names = (campaign.with_stem(f"{campaign.stem} ({each})") for each in labels)
    copy = next(name for name in names if not os.path.lexists(name))
    save_copy(content, copy)
    return copy


def recover(campaign: Path, backup: Backup) -> Path:
    """For a file that no longer opens: copy a backup to a new file beside it."""
    try:
        return copy_beside(campaign, backup.path.read_bytes(), "restored")
    except OSError as error:
        raise SaveError(f"{backup.path} cannot be read: {error.strerror}.") from error


def _listed(folder: Path) -> list[Backup]:
    """Newest first. Other files in the folder are left alone."""
    found = [
        Backup(int(name[1]), name[2], datetime.fromtimestamp(path.stat().st_mtime), path)
        for path in folder.glob("*.forlorn")
        if (name := _NAME.fullmatch(path.name)) and path.is_file()
    ]
    return sorted(found, key=lambda backup: backup.number, reverse=True)


def _marks(folder: Path) -> list[str]:
    return [mark.name.removeprefix(_MARK) for mark in folder.glob(f"{_MARK}*")]


def _claim(folder: Path, identity: str) -> None:
    folder.mkdir(exist_ok=True)
    if identity not in _marks(folder):
        (folder / (_MARK + identity)).touch()


def _may_have_strays(folder: Path, identity: str) -> bool:
    """Whether it may hold that campaign's backups, which no other copy of it is using."""
    marks, file = _marks(folder), folder.with_suffix("")
    if marks and identity not in marks:
        return False
    return not file.exists() or (identity_of(file) or _last_owner(file)) != identity


def _last_owner(campaign: Path) -> str:
    """The identity of a file that cannot say for itself."""
    if len(marks := _marks(folder_of(campaign))) == 1:
        return marks[0]
    # Format 1 left no mark. Its newest backup tells, unless that campaign has been renamed.
    owner = next(filter(None, (identity_of(b.path) for b in _listed(folder_of(campaign)))), "")
    others = campaign.parent.glob("*.forlorn")
    renamed = (other for other in others if not other.name.startswith(f"{campaign.stem} ("))
    return "" if campaign.exists() and owner in map(identity_of, renamed) else owner


def _next_place(folder: Path, why: str, number: int = 1) -> Path:
    number = max([number, *(backup.number + 1 for backup in _listed(folder))])
    return folder / f"{number:04} {why}.forlorn"


def _move(backup: Backup, folder: Path, owner: str) -> None:
    _claim(folder, owner)
    backup.path.rename(_next_place(folder, backup.why, backup.number))
    old = backup.path.parent
    if all(each.name.startswith(_MARK) for each in old.iterdir()):
        shutil.rmtree(old)
