"""Typing a PIN, and choosing one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from forlorn.app.desktop.widgets.layout import column, row
from forlorn.app.desktop.widgets.text import button, label, secret_box
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError


class PinDialog(QDialog):
    """Asks twice, since a slip of the finger would lock a player out."""

    def __init__(self, campaign: Campaign, player: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._campaign, self._player = campaign, player
        self._pin, self._again = secret_box("New PIN"), secret_box("The same again")
        self._fault = label("", "", "bad")
        keep, cancel = button("Set PIN", "primary"), button("Cancel")
        keep.clicked.connect(self.accept)
        cancel.clicked.connect(self.reject)
        self.setWindowTitle("Set a PIN")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(360)
        self.setLayout(
            column(
                label(f"A PIN for {campaign.view().name(player)}", "heading"),
                label("It is 4 to 8 digits, and the curtain asks for it.", "muted"),
                self._pin,
                self._again,
                self._fault,
                row(None, cancel, keep),
                margins=(20, 18, 20, 18),
            )
        )
        keep.setDefault(True)

    def accept(self) -> None:
        pin = self._pin.text()
        if not pin or pin != self._again.text():
            self._fault.setText("Type the same PIN in both boxes.")
            return
        try:
            self._campaign.set_pin(self._player, pin)
        except CampaignError as error:
            self._fault.setText(str(error))
        else:
            super().accept()
