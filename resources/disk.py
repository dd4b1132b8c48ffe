"""The one way to write a file: whole, synced, and only then renamed into place."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Final
from uuid import uuid4

# How each kind of file is known. The first that fits counts, and one that fits none is kept.
_KINDS: Final = {
    "a campaign": rb"SQLite format 3\0",
    "a PDF": rb"%PDF-",
    "a PNG picture": rb"\x89PNG\r\n",
    "an SVG drawing": rb"(<[?!][^>]*+>\s*+)*+<svg\b",
    "a chronicle": rb"(?is)<!doctype html>.{0,999}: a chronicle</title>",
    "a ledger": rb'"?turn"?[,;]"?player"?[,;]"?currency\b',
    "a bulletin": rb"# .+: .*\b(Turn \d|[Ss]et-up|Campaign over|\r?\n## (?s:.*)\n### The table )",
    "a GIF": rb"GIF8[79]a",
    "a rules file": rb"""(?ms).*^format *= *["']forlorn-rules""",
    "a definition": rb"""(?ms).*^format *= *["']forlorn-campaign""",
    "a map": rb"(?ms).*^[ \t]*+(\[\[ *bodies *\]\]|bodies *=)",
}
DRAFTS: Final = ".forlorn-*"  # which a process that is killed can leave behind
_HEAD: Final = 100_000  # bytes that are looked at


class WriteError(Exception):
    """Nothing was written, and what was there is as it was. The message is fit to show."""


def write_file(path: Path, content: bytes) -> None:
    """It may replace only a file of its own kind."""
    with _plainly(f"{path} cannot be saved"):
        _check_replaceable(path, content)
        with _draft_beside(path) as draft:
            draft.write_bytes(content)
            _settle(draft, path)
            draft.replace(path)
        _sync_folder(path.parent)


def create_file(path: Path, content: bytes) -> None:
    """It replaces nothing."""
    with _plainly(f"{path} cannot be made"), _draft_beside(path) as draft:
        draft.write_bytes(content)
        _sync(draft)
        try:
            os.link(draft, path)  # unlike a rename, it fails if the name has just been taken
        except OSError:
            if os.path.lexists(path):
                raise WriteError(f"{path} already exists. Choose another name.") from None
            draft.rename(path)  # this disk has no links
        _sync_folder(path.parent)


def write_files(
    folder: Path, files: Mapping[str, bytes], remove: Iterable[Path] = ()
) -> list[Path]:
    """Write all of them, or none. A name may hold folders, which are made if need be."""
    from concurrent.futures import ThreadPoolExecutor  # which would slow the launch

    targets = {folder / name: content for name, content in files.items()}
    with _plainly(f"Nothing was saved in {folder}"), ExitStack() as undo, ExitStack() as tidy:
        drafts = {}
        for path, content in targets.items():
            _make_folder(path.parent, undo)
            _check_replaceable(path, content)
            drafts[path] = tidy.enter_context(_draft_beside(path))
            drafts[path].write_bytes(content)
        with ThreadPoolExecutor() as pool:  # a disk syncs many files at once almost as fast as one
            list(pool.map(_settle, drafts.values(), drafts))
        # Old files are set aside first: Windows refuses to move one that a viewer has open.
        with ExitStack() as swap:
            for path in (*filter(os.path.lexists, targets), *remove):
                aside = path.replace(tidy.enter_context(_draft_beside(path)))
                swap.callback(aside.replace, path)
            for path, draft in drafts.items():
                swap.callback(draft.replace(path).unlink)
            swap.pop_all()
        undo.pop_all()
        for parent in {folder.parent, folder, *(path.parent for path in targets)}:
            _sync_folder(parent)
    return list(targets)


def _kind_of(content: bytes) -> str:
    head = content[:_HEAD].removeprefix(b"\xef\xbb\xbf").lstrip()
    return next((kind for kind, sign in _KINDS.items() if re.match(sign, head)), "")


def _check_replaceable(path: Path, content: bytes) -> None:
    if not path.exists():
        return
    if not path.is_file():
        what = "a folder" if path.is_dir() else "not a file"
        raise WriteError(f"{path} is {what}. Move it, or save somewhere else.")
    with path.open("rb") as file:
        head = file.read(_HEAD)
    old, new = _kind_of(head), _kind_of(content)
    if head and (not old or old != new):
        what = f"is {old}" if old else "holds something else"
        raise WriteError(
            f"{path} {what}, and is never overwritten by {new or 'another kind of file'}. "
            "Move it, or save somewhere else."
        )


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for step in (*reversed(folder.parents), folder):
        if not step.exists():
            step.mkdir()
            undo.callback(step.rmdir)
        elif not step.is_dir():
            raise WriteError(f"{step} is a file, not a folder. Choose a folder to save in.")


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    """Not from `tempfile`, whose files stay private to their owner once they are moved."""
    draft = path.parent / DRAFTS.replace("*", uuid4().hex)
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _settle(draft: Path, path: Path) -> None:
    _sync(draft)
    with suppress(OSError):  # there is no old file, or this disk has no permissions
        shutil.copymode(path, draft)


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file)
        if sys.platform == "darwin":  # where fsync stops at the drive's own cache
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and some shares cannot sync one
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _plainly(failure: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise WriteError(f"{failure}: its folder does not exist.") from error
    except OSError as error:
        raise WriteError(
            f"{failure}: {error.strerror or error}. "
            "Close any program that has it open, or choose another place."
        ) from error
