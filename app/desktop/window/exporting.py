"""File › Export map, Share, and Save a copy."""

from PySide6.QtWidgets import QWidget

from forlorn.app.api import output
from forlorn.app.api.errors import ForlornError, plain_errors
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.widgets.folders import choose_place
from forlorn.app.desktop.widgets.messages import show_error
from forlorn.app.desktop.widgets.progress import working
from forlorn.campaign.errors import SaveError
from forlorn.campaign.records import PUBLIC
from forlorn.campaign.storage.backups import save_copy
from forlorn.campaign.storage.save import Save
from forlorn.map.progress import Cancelled, report

KINDS = {"png": "PNG picture", "svg": "SVG drawing", "pdf": "PDF page"}
SHARED = {
    "html": "Chronicle, as a web page",
    "book.pdf": "Chronicle, as a PDF",
    "md": "Bulletin, as Markdown",
    "gif": "Time-lapse, as a GIF",
    "csv": "Ledger, for a spreadsheet",
}
_SUBJECTS = {
    "html": "chronicle",
    "book.pdf": "chronicle",
    "md": "bulletin",
    "gif": "time-lapse",
    "csv": "ledger",
}


def export_public(session: Session, kind: str, parent: QWidget) -> None:
    """As far as the timeline shows, and public whoever is seated: it is made to be passed round."""
    subject, title = _SUBJECTS.get(kind, "map"), (KINDS | SHARED)[kind]
    name = f"{subject}-turn-{session.view.turn}.{kind.removeprefix('book.')}"
    folder = session.present.path and session.present.path.parent
    if path := choose_place(parent, f"Export the public {subject}", title, name, folder):
        try:
            with working(parent), plain_errors():
                report(f"Making the {subject}…")
                if kind == "book.pdf":
                    output.write_chronicle(session.campaign, path, _usual_paper())
                else:
                    output.write(session.campaign, PUBLIC, path)
        except Cancelled:
            pass  # nothing is written until all of it is made
        except ForlornError as error:
            show_error(parent, f"The {subject} was not exported", str(error))


def _usual_paper() -> str:
    from forlorn.app.desktop.printing.dialog import paper_choice  # only now, to keep launch quick

    return str(paper_choice().currentData())


def copy_campaign(session: Session, parent: QWidget) -> None:
    """The whole file, secrets and all."""
    if not isinstance(save := session.present.journal, Save):
        return
    name = f"{save.path.stem} (copy){save.path.suffix}"
    if path := choose_place(parent, "Save a copy", "Forlorn campaign", name, save.path.parent):
        try:
            save_copy(save.snapshot().content, path)
        except SaveError as error:
            show_error(parent, "No copy was saved", str(error))
