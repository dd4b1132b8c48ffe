"""Post the bulletin: the public picture and text, after a preview."""

from collections.abc import Callable
from typing import Final

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QTextEdit, QWidget

from forlorn.app.desktop.chat.discord import Posting, endpoint, fitted
from forlorn.app.desktop.widgets.layout import column, row, size_within_screen
from forlorn.app.desktop.widgets.text import button, label, named, secret_box, tag
from forlorn.app.desktop.widgets.theme import restyle
from forlorn.app.printing.pack import public_picture, recap_markdown
from forlorn.app.web.links import Links
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError

WEBHOOK: Final = "webhook"  # the setting
_HOW: Final = (
    "In Discord: Edit Channel › Integrations › Webhooks › Copy Webhook URL. Anyone who has it can "
    "post there, so it is kept beside the campaign’s file, and never in it."
)


class BulletinDialog(QDialog):
    def __init__(
        self, campaign: Campaign, parent: QWidget, route: Callable[[str], str] = endpoint
    ) -> None:
        super().__init__(parent)
        self._links, self._route, view = Links(campaign), route, campaign.view()
        picture = public_picture(view) if view.rules.map else b""
        self._message = fitted(recap_markdown(view), {"map.png": picture} if picture else {})
        self._posting: Posting | None = None

        self.text = named("The text", QTextEdit(readOnly=True))
        self.text.setMarkdown(self._message.text.replace("\n…", "\n\n…"))
        self.webhook = secret_box("Webhook")
        self._forget = button("Forget it", "link", does=self._forget_it)
        self.status = label("Nobody is mentioned, and no secret is in it.", "muted")
        self.go = button("Post it", "primary", "send", self._post)
        preview = row(self.text, *[_scaled(picture)] if picture else [], gap=14, grows=self.text)
        layout = column(
            label("Post the bulletin", "title"),
            preview,
            row(tag("Discord webhook"), self.webhook, self._forget, grows=self.webhook),
            label(_HOW, "small"),
            row(self.status, button("Close", does=self.reject), self.go, grows=self.status),
            gap=10,
            margins=(20, 16, 20, 16),
            grows=preview,
        )
        self.setLayout(layout)
        self.go.setDefault(True)
        self.setWindowTitle("Post the bulletin")
        size_within_screen(self, 1040, 640)
        self._show_webhook()

    def _show_webhook(self) -> None:
        kept = bool(self._links.setting(WEBHOOK))
        self.webhook.setText("")
        self.webhook.setPlaceholderText("The one from last time" if kept else "Paste it here")
        self._forget.setVisible(kept)

    def _forget_it(self) -> None:
        self._links.keep(WEBHOOK, "")
        self._show_webhook()

    def _post(self) -> None:
        try:
            webhook = self.webhook.text().strip() or self._links.setting(WEBHOOK)
            url = self._route(webhook)
            self._links.keep(WEBHOOK, webhook)
        except CampaignError as error:
            self._fail(str(error))
            return
        self._show_webhook()
        self._posting = posting = Posting(url, self._message, self)
        posting.waiting.connect(lambda s: self._say(f"Discord asks for a wait of {s} s…"))
        posting.posted.connect(lambda: self._say("Posted.", "good"))
        posting.failed.connect(self._fail)
        posting.gone.connect(self._forget_it)
        self.go.setEnabled(False)
        self._say("Posting…")
        posting.send()

    def _fail(self, reason: str) -> None:
        self._say(reason, "bad")
        self.go.setEnabled(True)

    def _say(self, words: str, tone: str = "") -> None:
        self.status.setText(words)
        restyle(self.status, "tone", tone)


def _scaled(png: bytes) -> QLabel:
    picture = QPixmap()
    picture.loadFromData(png)
    smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return named("The picture", QLabel(pixmap=picture.scaled(540, 430, *smooth)))
