"""Pages and pictures with no window. Qt is imported only once one is asked for."""

from functools import cache
from pathlib import Path
from typing import Final

from forlorn.app.api.errors import ForlornError
from forlorn.app.qt_advice import missing_library
from forlorn.app.tuning import importing_qt
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import PUBLIC
from forlorn.campaign.view import View
from forlorn.resources.disk import write_file
from forlorn.rules import reports
from forlorn.rules.tools.house_rules.choices import in_force
from forlorn.rules.tools.house_rules.files import rules_text

FORMATS: Final = (".png", ".svg", ".pdf", ".html", ".md", ".csv", ".gif")


def write_pack(
    campaign: Campaign, folder: Path, paper: str, *, public: bool, colour: bool, sheets: int
) -> list[Path]:
    start_qt()
    from forlorn.app.printing import pack
    from forlorn.app.web.links import invitations

    links = invitations(campaign)
    return pack.write_pack(
        campaign, folder, paper.lower(), public=public, links=links, colour=colour, sheets=sheets
    )


def write(campaign: Campaign, seat: str, path: Path, width: int = 1600, paper: str = "a4") -> None:
    """Only a map is drawn for the seat. The rest is made to be passed round, so it is public."""
    view, suffix = campaign.view(seat), _kind_of(path, FORMATS)
    if suffix in (".png", ".svg") and not view.rules.map:
        raise ForlornError(
            f"{view.rules.title} is played without a map, so there is no picture of it. "
            "Export to .pdf for the fixtures and the table, or ask for the bulletin’s picture."
        )
    if suffix == ".csv":
        from forlorn.app.printing.sharing.ledger import ledger_csv

        write_file(path, ledger_csv(view))
        return
    start_qt()
    if suffix in (".png", ".svg"):
        write_file(path, _picture(view, suffix, width))
        return
    from forlorn.app.printing.bulletin.time_lapse import time_lapse
    from forlorn.app.printing.pack import write_map_pdf

    if suffix == ".pdf":
        write_map_pdf(view, path, paper.lower())
    elif suffix == ".html":
        write_chronicle(campaign, path)
    elif suffix == ".gif":
        write_file(path, time_lapse(campaign))
    else:
        write_bulletin(campaign, path)


def write_bulletin(campaign: Campaign, path: Path) -> None:
    suffix = _kind_of(path, (".md", ".png"))
    start_qt()
    from forlorn.app.printing.bulletin.picture import bulletin_png
    from forlorn.app.printing.bulletin.text import recap_markdown
    from forlorn.rules.tools.week.bulletin import bulletin

    if suffix == ".png":
        write_file(path, bulletin_png(campaign.view(), bulletin(campaign)))
    else:
        write_file(path, recap_markdown(campaign).encode())


def write_chronicle(campaign: Campaign, path: Path, paper: str = "a4") -> None:
    suffix = _kind_of(path, (".html", ".pdf"))
    start_qt()
    from forlorn.app.printing.pack import paper_called
    from forlorn.app.printing.sharing.chronicle import chronicle_html
    from forlorn.app.printing.sharing.chronicle_pdf import chronicle_pdf

    if suffix == ".pdf":
        write_file(path, chronicle_pdf(campaign, paper_called(paper.lower())))
    else:
        write_file(path, chronicle_html(campaign).encode())


def write_rules(campaign: Campaign, path: Path, paper: str) -> None:
    if _kind_of(path, (".toml", ".pdf")) == ".toml":
        content = rules_text(campaign.rules, in_force(campaign.view())).encode()
    else:
        start_qt()
        from forlorn.app.printing.pack import paper_called
        from forlorn.app.printing.rule_book.pages import RulesPack

        content = RulesPack(campaign).documents[0].content(paper_called(paper.lower()))
    write_file(path, content)


def _kind_of(path: Path, formats: tuple[str, ...]) -> str:
    if path.suffix.lower() not in formats:
        raise ForlornError(f"{path} cannot be exported to. End it in one of: {' '.join(formats)}")
    if not path.parent.is_dir():
        raise ForlornError(f"There is no folder {path.parent}. Make it, or choose another.")
    return path.suffix.lower()


def _picture(view: View, suffix: str, width: int) -> bytes:
    from forlorn.app.printing.map_picture import map_picture

    heading = reports.heading(view)
    title = f"{heading.campaign} · {heading.turn}"
    viewer = "" if view.seat == PUBLIC else view.seat
    if viewer:
        title = f"Private to {view.name(viewer)} · {title}"
    try:
        board = reports.board(view)
        return map_picture(view.map, board, suffix, viewer=viewer, width=width, title=title)
    except ValueError as error:
        raise ForlornError(str(error)) from error


@cache  # which also keeps the application alive
def start_qt() -> object:
    try:
        with importing_qt():
            from forlorn.app.printing.offscreen import application
    except ImportError as error:
        raise ForlornError(missing_library(error)) from error
    return application()
