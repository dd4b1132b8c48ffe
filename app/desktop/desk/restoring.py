"""Restoring a backup, or a history that was set aside."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from forlorn.app.desktop.desk.act import MARGINS
from forlorn.app.desktop.desk.listing import Listing
from forlorn.app.desktop.widgets.layout import column, row, size_within_screen
from forlorn.app.desktop.widgets.messages import confirm, show_error
from forlorn.app.desktop.widgets.progress import let_go, working
from forlorn.app.desktop.widgets.text import button, label
from forlorn.campaign.amending.restoring import restore, restore_points
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.rescue import REBUILDABLE, latest_whole_backup, offer, rebuilt
from forlorn.campaign.storage.backups import copy_beside, folder_of, recover
from forlorn.map.progress import Cancelled
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.own_words import worded


class RestoreDialog(QDialog):
    def __init__(self, campaign: Campaign, parent: QWidget) -> None:
        super().__init__(parent)
        self._campaign, self._points = campaign, restore_points(campaign)
        self.list = Listing("Backups and old histories, newest first")
        for point in self._points:
            self.list.add_row(point.title, f"{point.kind} · {point.time:%d %B %Y, %H:%M}")
        go = button("Restore…", "primary", "backup-restore", does=self._restore)
        close = button("Close", does=self.reject)
        go.setEnabled(bool(self._points))
        text = "A backup is made as each turn ends, and before a rewind or an amendment."
        text = worded(campaign.view(), text)
        if campaign.path:
            text += f"\nThey are in {folder_of(campaign.path).name}, beside the campaign."
        layout = column(
            label("Restore", "heading"),
            label(text if self._points else f"There is nothing yet. {text}", "muted"),
            *([label(campaign.backups.fault, "", "bad")] if campaign.backups.fault else []),
            self.list,
            row(None, close, go),
            margins=MARGINS,
        )
        self.setLayout(layout)
        self.setWindowTitle("Restore")
        size_within_screen(self, 560, 520)
        go.setDefault(True)
        self.list.setCurrentRow(0)

    def _restore(self) -> None:
        point = self._points[self.list.currentRow()]
        text = (
            "The present history is kept, and can be restored in its turn. "
            "PINs stay as they are, dice stand, and the log tells everyone."
        )
        if confirm(self, f"Restore “{point.title}”?", text, "Restore"):
            try:
                with working(self):
                    let_go(restore(self._campaign, point.id))
            except Cancelled:
                show_error(self, "Nothing was restored", "It was cancelled.")
            except CampaignError as error:
                show_error(self, "Nothing was restored", str(error))
            else:
                self.accept()


def offer_a_backup(path: Path, fault: str, parent: QWidget, title: str) -> Path | None:
    """Say what is wrong with a file, and offer a backup of it or else a rebuilt copy."""
    try:
        with working(parent):
            latest = latest_whole_backup(path, RULE_SETS)
            content = None if latest else rebuilt(path, RULE_SETS)
        if latest:
            if confirm(parent, title, f"{fault}\n\n{offer(latest)}", "Open a copy of the backup"):
                return recover(path, latest)
        elif not content:
            show_error(parent, title, fault)
        elif confirm(parent, title, f"{fault}\n\n{REBUILDABLE}", "Open a rebuilt copy"):
            return copy_beside(path, content, "rebuilt")
    except Cancelled:
        show_error(parent, title, fault)
    except CampaignError as error:
        show_error(parent, "No copy was made", str(error))
    return None
