"""File › Export map."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from forlorn.app.mapview.export import export_map
from forlorn.app.printing.pack import write_map_pdf
from forlorn.app.widgets.messages import show_error
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.rules import reports

KINDS = {"png": "PNG picture", "svg": "SVG drawing", "pdf": "PDF page"}


def export_public_map(campaign: Campaign, kind: str, parent: QWidget) -> None:
    """Always the public map, whoever is seated: an export is made to be passed round."""
    view = campaign.view()
    dialog = QFileDialog(parent, "Export the public map", "", f"{KINDS[kind]} (*.{kind})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(kind)
    if campaign.path:
        dialog.setDirectory(str(campaign.path.parent))
    dialog.selectFile(f"map-turn-{view.turn}.{kind}")
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return
    path, heading = Path(dialog.selectedFiles()[0]), reports.heading(view)
    try:
        if path.suffix.lower() == ".pdf":
            write_map_pdf(view, path)
        else:
            title = f"{heading.campaign} · {heading.turn}"
            export_map(view.map, reports.board(view), path, title=title)
    except (CampaignError, OSError, ValueError) as error:
        show_error(parent, "The map was not exported", str(error))
