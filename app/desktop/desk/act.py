"""The one dialog for any act of the organiser, and for an old question put again."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from forlorn.app.desktop.desk.answering import Answering
from forlorn.app.desktop.widgets.layout import column, row, size_within_screen
from forlorn.app.desktop.widgets.messages import confirm
from forlorn.app.desktop.widgets.text import button
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.prompts import Answer, Prompt
from forlorn.campaign.view import View
from forlorn.map.progress import Cancelled

MARGINS = (20, 18, 20, 18)
_AROUND, _A_NOTE = 230, 48  # the heights of the heading and buttons, and of a line of the preview


def may_look(campaign: Campaign, what: str, parent: QWidget) -> bool:
    """Ask before secrets are shown, and log the look."""
    text = "This can show secrets. The log will tell all the players that the organiser looked."
    agreed = confirm(parent, f"Look at {what}?", text, "Look")
    if agreed:
        campaign.look(what)
    return agreed


class AnswerDialog(QDialog):
    """It hands the answer to `take`, and stays open if that refuses."""

    def __init__(
        self, prompt: Prompt, view: View, take: Callable[[Answer], object], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._take = take
        self.answering = Answering(prompt, view)
        self.go = button(prompt.confirm, "primary", "check-bold")
        cancel = button("Cancel", does=self.reject)
        self.go.clicked.connect(lambda: self._send(self.answering.answer()))
        self.answering.reviewed.connect(self.go.setEnabled)
        self.answering.shortcut_taken.connect(self._send)
        self.setWindowTitle(prompt.title)
        self.setLayout(column(self.answering, row(None, cancel, self.go), gap=12, margins=MARGINS))
        self.go.setDefault(True)
        self.answering.review()
        if self.answering.map:
            size_within_screen(self, 1120, 700)
        else:
            notes = len(list(prompt.preview(prompt.check(prompt.example()))))
            height = self.answering.panel.sizeHint().height() + _AROUND + _A_NOTE * notes
            size_within_screen(self, 520, min(720, height))
        (self.answering.panel.first_stop() or self.go).setFocus()

    def _send(self, answer: Answer) -> None:
        try:
            self._take(answer)
        except Cancelled:
            self.answering.refuse("Cancelled. Nothing has changed.")
        except CampaignError as error:
            self.answering.refuse(str(error))
        else:
            self.accept()
