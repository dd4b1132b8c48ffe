"""Pages and pictures with no window. Qt is imported only once one is asked for."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from forlorn.app.api.errors import ForlornError
from forlorn.app.qt_advice import missing_library
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import PUBLIC
from forlorn.campaign.view import View
from forlorn.rules import reports

PAPERS: Final = ("a4", "letter")
FORMATS: Final = (".png", ".svg", ".pdf", ".md")
NARROWEST, WIDEST = 100, 10_000

_SQLITE: Final = b"SQLite format 3\0"


def write_pack(campaign: Campaign, folder: Path, paper: str) -> list[Path]:
    if paper.lower() not in PAPERS:
        raise ForlornError(f"There is no paper “{paper}”. Choose {' or '.join(PAPERS)}.")
    if folder.exists() and not folder.is_dir():
        raise ForlornError(f"{folder} is a file. The turn pack goes in a folder.")
    _start_qt()
    from forlorn.app.printing import pack

    # Drafted elsewhere, so that a failure leaves the folder as it was.
    with TemporaryDirectory() as scratch:
        drafts = pack.write_pack(campaign, Path(scratch), paper.lower())
        for draft in drafts:
            _check_replaceable(folder / draft.name)
        folder.mkdir(parents=True, exist_ok=True)
        return [shutil.copyfile(draft, folder / draft.name) for draft in drafts]


def export(view: View, path: Path, width: int) -> None:
    _check_replaceable(path)
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise ForlornError(f"{path.name} cannot be exported: end it in {', '.join(FORMATS)}.")
    if not NARROWEST <= width <= WIDEST:
        raise ForlornError(f"A picture is {NARROWEST} to {WIDEST:,} pixels wide, not {width}.")
    if not path.parent.is_dir():
        raise ForlornError(f"There is no folder {path.parent}. Make it, or choose another.")
    _start_qt()
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, f"draft{suffix}")
        _draft(view, draft, width)
        shutil.copyfile(draft, path)


def _draft(view: View, path: Path, width: int) -> None:
    from forlorn.app.mapview.export import export_map
    from forlorn.app.printing.pack import recap_markdown, write_map_pdf

    if path.suffix == ".md":
        path.write_text(recap_markdown(view.public()), encoding="utf-8")
    elif path.suffix == ".pdf":
        write_map_pdf(view, path)
    else:
        heading = reports.heading(view)
        export_map(
            view.map,
            reports.board(view),
            path,
            viewer="" if view.seat == PUBLIC else view.seat,
            width=width,
            title=f"{heading.campaign} · {heading.turn}",
        )


def _check_replaceable(path: Path) -> None:
    if path.is_dir():
        raise ForlornError(f"{path} is a folder, so a file cannot be written in its place.")
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(_SQLITE)) == _SQLITE:
                raise ForlornError(f"{path} is a campaign, and is never overwritten.")


@cache  # which also keeps the application alive
def _start_qt() -> object:
    try:
        from PySide6.QtGui import QGuiApplication
    except ImportError as error:
        raise ForlornError(missing_library(error)) from error
    # Arguments outrank the environment, whose platform or theme may want a display.
    arguments = ["forlorn", "-platform", "offscreen", "-platformtheme", ""]
    return QGuiApplication.instance() or QGuiApplication(arguments)
