"""Putting files in a folder: all of them, or none."""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from uuid import uuid4

from forlorn.campaign.errors import CampaignError

_SQLITE = b"SQLite format 3\0"


def deliver(folder: Path, files: Mapping[str, bytes], remove: Iterable[Path] = ()) -> list[Path]:
    """Write files by name, making the folder if need be. A failure leaves it as it was."""
    targets = [folder / name for name in files]
    try:
        with ExitStack() as undo:
            _make_folder(folder, undo)
            for target in targets:
                _check_replaceable(target)
            _swap(folder, files, [*filter(Path.exists, targets), *remove])
            undo.pop_all()
    except OSError as error:
        raise CampaignError(
            f"Nothing was saved in {folder}: {error.strerror or error}. "
            "Close any of its files that are open, or choose another folder."
        ) from error
    return targets


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for step in (*reversed(folder.parents), folder):
        if not step.exists():
            step.mkdir()
            undo.callback(step.rmdir)
        elif not step.is_dir():
            raise CampaignError(f"{step} is a file, not a folder. Choose a folder to save in.")


def _check_replaceable(target: Path) -> None:
    if target.is_dir():
        raise CampaignError(f"{target} is a folder. Move it, or save somewhere else.")
    if target.is_file():
        with target.open("rb") as file:
            if file.read(len(_SQLITE)) == _SQLITE:
                raise CampaignError(
                    f"{target} is a campaign, and is never overwritten. Save somewhere else."
                )


def _swap(folder: Path, files: Mapping[str, bytes], old: Iterable[Path]) -> None:
    """Old files are set aside first: Windows refuses to move one that a viewer has open."""
    with _scratch_in(folder) as scratch, ExitStack() as undo:
        for name, content in files.items():
            Path(scratch, name).write_bytes(content)
        for index, path in enumerate(old):
            aside = path.replace(Path(scratch, f"{index}.old"))
            undo.callback(aside.replace, path)
        for name in files:
            undo.callback(Path(scratch, name).replace(folder / name).unlink)
        undo.pop_all()


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """On Windows a file made in a `TemporaryDirectory` stays private to its owner once moved."""
    scratch = folder / f".forlorn-{uuid4().hex}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
