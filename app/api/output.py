"""Pages and pictures with no window. Qt is imported only once one is asked for."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from forlorn.app.api.errors import ForlornError
from forlorn.app.printing.folder import deliver
from forlorn.app.qt_advice import missing_library
from forlorn.app.sharing.ledger import ledger_csv
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import PUBLIC
from forlorn.campaign.view import View
from forlorn.rules import reports

FORMATS: Final = (".png", ".svg", ".pdf", ".html", ".md", ".csv")


def write_pack(campaign: Campaign, folder: Path, paper: str) -> list[Path]:
    _start_qt()
    from forlorn.app.printing import pack

    return pack.write_pack(campaign, folder, paper.lower())


def write(campaign: Campaign, seat: str, path: Path, width: int = 1600) -> None:
    """Only a map is drawn for the seat. The rest is made to be passed round, so it is public."""
    if path.suffix.lower() == ".html":
        _check_place(path)
        _start_qt()
        from forlorn.app.sharing.chronicle import chronicle_html

        deliver(path.parent, {path.name: chronicle_html(campaign).encode()})
    else:
        export(campaign.view(seat), path, width)


def export(view: View, path: Path, width: int) -> None:
    suffix = path.suffix.lower()
    _check_place(path)
    if suffix in (".png", ".svg") and not view.rules.map:
        raise ForlornError(
            f"{view.rules.title} is played without a map, so there is no picture of it. "
            "Export to .pdf for the fixtures and the table."
        )
    if suffix == ".csv":
        deliver(path.parent, {path.name: ledger_csv(view)})
        return
    _start_qt()
    from forlorn.app.printing.pack import recap_markdown, write_map_pdf

    if suffix == ".pdf":
        write_map_pdf(view, path)
    elif suffix == ".md":
        deliver(path.parent, {path.name: recap_markdown(view).encode()})
    else:
        deliver(path.parent, {path.name: _picture(view, suffix, width)})


def _check_place(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise ForlornError(f"{path} cannot be exported to. End it in one of: {' '.join(FORMATS)}")
    if not path.parent.is_dir():
        raise ForlornError(f"There is no folder {path.parent}. Make it, or choose another.")


def _picture(view: View, suffix: str, width: int) -> bytes:
    from forlorn.app.mapview.export import export_map

    heading = reports.heading(view)
    title = f"{heading.campaign} · {heading.turn}"
    viewer = "" if view.seat == PUBLIC else view.seat
    if viewer:
        title = f"Private to {view.name(viewer)} · {title}"
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, f"map{suffix}")
        try:
            export_map(
                view.map, reports.board(view), draft, viewer=viewer, width=width, title=title
            )
        except ValueError as error:
            raise ForlornError(str(error)) from error
        return draft.read_bytes()


@cache  # which also keeps the application alive
def _start_qt() -> object:
    try:
        from PySide6.QtGui import QGuiApplication
    except ImportError as error:
        raise ForlornError(missing_library(error)) from error
    # Arguments outrank the environment, whose platform or theme may want a display.
    arguments = ["forlorn", "-platform", "offscreen", "-platformtheme", ""]
    return QGuiApplication.instance() or QGuiApplication(arguments)
