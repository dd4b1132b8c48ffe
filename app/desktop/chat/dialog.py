"""The bulletin: its picture and its text, to copy or to post."""

from collections.abc import Callable
from typing import Final

from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QDialog, QTextEdit, QWidget

from forlorn.app.desktop.chat.discord import Message, Posting, endpoint
from forlorn.app.desktop.printing.preview import Sheet
from forlorn.app.desktop.widgets.layout import column, row, size_within_screen
from forlorn.app.desktop.widgets.text import button, label, named, secret_box, tag
from forlorn.app.desktop.widgets.theme import restyle
from forlorn.app.printing.bulletin.picture import bulletin_png
from forlorn.app.printing.bulletin.text import bulletin_markdown
from forlorn.app.web.links import Links
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.rules.tools.week.bulletin import bulletin

WEBHOOK: Final = "webhook"  # the setting
_HOW: Final = (
    "In Discord: Edit Channel › Integrations › Webhooks › Copy Webhook URL. Anyone who has it can "
    "post there, so it is kept beside the campaign’s file, and never in it."
)


class BulletinDialog(QDialog):
    def __init__(
        self, campaign: Campaign, parent: QWidget, route: Callable[[str], str] = endpoint
    ) -> None:
        view, news = campaign.view(), bulletin(campaign)  # first, as making it may be cancelled
        message = Message(bulletin_markdown(view, news), bulletin_png(view, news))
        super().__init__(parent)
        self._links = Links(campaign) if campaign.path else None  # the demo keeps no webhook
        self._route, self._message = route, message
        self._posting: Posting | None = None
        self._picture = QPixmap()
        self._picture.loadFromData(self._message.picture)

        self.text = named("The text", QTextEdit(readOnly=True))
        self.text.setMarkdown(self._message.text)
        self.text.document().setIndentWidth(18)
        self.webhook = secret_box("Webhook")
        self._forget = button("Forget it", "link", does=self._forget_it)
        self.status = label("Nobody is mentioned, and no secret is in it.", "muted")
        self.go = button("Post it", "primary", "send", self._post)
        picture = column(
            named("The picture", Sheet(self._picture)),
            None,
            row(button("Copy the picture", "", "image-outline", self._copy_picture), None),
        )
        copy = button("Copy the text", "", "content-copy", self._copy_text)
        preview = row(picture, column(self.text, row(copy, None), grows=self.text), gap=16)
        preview.setStretch(0, 2)
        preview.setStretch(1, 1)
        layout = column(
            label(f"The bulletin: {news.turn}", "title"),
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
        self.setWindowTitle("The bulletin")
        size_within_screen(self, 1220, 690)
        self._show_webhook()

    def _copy_picture(self) -> None:
        QGuiApplication.clipboard().setPixmap(self._picture)
        self._say("The picture is copied. Paste it into the club’s chat.", "good")

    def _copy_text(self) -> None:
        QGuiApplication.clipboard().setText(self._message.text)
        self._say("The text is copied. Paste it into the club’s chat.", "good")

    def _kept(self) -> str:
        return self._links.setting(WEBHOOK) if self._links else ""

    def _keep(self, webhook: str) -> None:
        if self._links:
            self._links.keep(WEBHOOK, webhook)
            self._show_webhook()

    def _show_webhook(self) -> None:
        kept = bool(self._kept())
        self.webhook.setText("")
        self.webhook.setPlaceholderText("The one from last time" if kept else "Paste it here")
        self._forget.setVisible(kept)

    def _forget_it(self) -> None:
        self._keep("")

    def _post(self) -> None:
        try:
            webhook = self.webhook.text().strip() or self._kept()
            url = self._route(webhook)
            self._keep(webhook)
        except CampaignError as error:
            self._fail(str(error))
            return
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
