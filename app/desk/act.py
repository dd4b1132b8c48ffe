"""The one dialog for any act of the organiser."""

from PySide6.QtWidgets import QDialog, QWidget

from forlorn.app.desk.answering import Answering
from forlorn.app.widgets.layout import column, row, size_within_screen
from forlorn.app.widgets.messages import confirm
from forlorn.app.widgets.text import button
from forlorn.campaign.asking import Asked
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError

MARGINS = (20, 18, 20, 18)


def may_look(campaign: Campaign, what: str, parent: QWidget) -> bool:
    """Ask before secrets are shown, and log the look."""
    text = "This shows secrets. The log will tell all the players that the organiser looked."
    agreed = confirm(parent, f"Look at {what}?", text, "Look")
    if agreed:
        campaign.look(what)
    return agreed


class ActDialog(QDialog):
    def __init__(self, campaign: Campaign, asked: Asked, parent: QWidget) -> None:
        super().__init__(parent)
        assert asked.prompt
        self._campaign, self._id = campaign, asked.id
        self.answering = Answering(asked.prompt, campaign.view())
        self.go, cancel = button(asked.prompt.confirm, "primary", "check-bold"), button("Cancel")
        self.go.clicked.connect(self.accept)
        cancel.clicked.connect(self.reject)
        self.answering.reviewed.connect(self.go.setEnabled)
        self.setWindowTitle(asked.title)
        self.setLayout(column(self.answering, row(None, cancel, self.go), gap=12, margins=MARGINS))
        self.go.setDefault(True)
        self.answering.review()
        if self.answering.map:
            size_within_screen(self, 1120, 700)
        else:
            wanted = self.answering.panel.sizeHint()
            size_within_screen(self, max(520, wanted.width() + 60), min(720, wanted.height() + 290))
        (self.answering.panel.first_stop() or self.go).setFocus()

    def accept(self) -> None:
        try:
            self._campaign.act(self._id, self.answering.answer())
        except CampaignError as error:
            self.answering.refuse(str(error))
        else:
            super().accept()
