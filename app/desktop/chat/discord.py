"""One message to a Discord webhook, by its documented limits. The address is a secret."""

import math
import re
from importlib.metadata import version
from typing import Final

from msgspec import DecodeError, Struct, json
from PySide6.QtCore import QObject, QTimer, QUrl, Signal
from PySide6.QtNetwork import (
    QHttpMultiPart,
    QHttpPart,
    QNetworkAccessManager,
    QNetworkReply,
    QNetworkRequest,
)

from forlorn.campaign.errors import Refusal

LONGEST_WAIT: Final = 60  # seconds. Told to wait any longer, it gives up
MOST_TRIES: Final = 3

_WEBHOOK: Final = re.compile(
    r"(https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/\d+/[\w-]+)/?"
    r"(?:\?(thread_id=\d+))?",
    re.ASCII,
)
_NO_PREVIEWS: Final = 1 << 2  # the flag SUPPRESS_EMBEDS
_NEEDS_A_THREAD: Final = 220_001
_UNSURE: Final = "Look in the channel before you post again, in case it arrived."


class Message(Struct, frozen=True):
    text: str
    picture: bytes  # a PNG


class _Error(Struct):
    code: int = 0
    retry_after: float = 0


def endpoint(webhook: str) -> str:
    """Where to post. With `wait`, Discord says whether the message was really saved."""
    if not (found := _WEBHOOK.fullmatch(webhook.strip())):
        raise Refusal("That is not a webhook. One begins https://discord.com/api/webhooks/.")
    return "&".join(filter(None, (f"{found[1]}?wait=true", found[2])))


class Posting(QObject):
    """It runs in the event loop. Only a message that Discord turned away is ever sent again."""

    waiting = Signal(int)  # seconds, as Discord has asked
    posted = Signal()
    failed = Signal(str)
    gone = Signal()  # the webhook, which must not be used again

    def __init__(self, url: str, message: Message, parent: QObject) -> None:
        super().__init__(parent)
        self._message, self._tries = message, 0
        self._network = QNetworkAccessManager(self)
        self._network.setRedirectPolicy(QNetworkRequest.RedirectPolicy.ManualRedirectPolicy)
        self._network.setTransferTimeout(30_000)
        self._network.finished.connect(self._read)
        self._request = QNetworkRequest(QUrl(url))
        agent = f"DiscordBot (Forlorn, {version('forlorn')})"
        self._request.setHeader(QNetworkRequest.KnownHeaders.UserAgentHeader, agent)

    def send(self) -> None:
        self._tries += 1
        text, picture = self._message.text, self._message.picture
        payload = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
        body = QHttpMultiPart(QHttpMultiPart.ContentType.FormDataType, self)
        body.append(_part('name="payload_json"', "application/json", json.encode(payload)))
        body.append(_part('name="files[0]"; filename="bulletin.png"', "image/png", picture))
        self._network.post(self._request, body)

    def _read(self, reply: QNetworkReply) -> None:
        # Neither Qt's words nor the server's are shown, as either may quote the address.
        status = reply.attribute(QNetworkRequest.Attribute.HttpStatusCodeAttribute) or 0
        try:
            error = json.decode(reply.readAll().data(), type=_Error)
        except DecodeError:
            error = _Error()
        if status in (200, 204):
            self.posted.emit()
        elif status == 429:
            header = bytes(reply.rawHeader("Retry-After").data())
            self._wait(max(math.ceil(error.retry_after), int(header) if header.isdigit() else 1))
        else:
            if status in (401, 404):
                self.gone.emit()
            self.failed.emit(_in_words(status, error))

    def _wait(self, seconds: int) -> None:
        if seconds > LONGEST_WAIT or self._tries == MOST_TRIES:
            self.failed.emit(f"Discord is busy, and took nothing. Wait {seconds:,} s to try again.")
        else:
            self.waiting.emit(seconds)
            QTimer.singleShot(seconds * 1000 + 100, self, self.send)


def _part(disposition: str, kind: str, content: bytes) -> QHttpPart:
    part = QHttpPart()
    part.setRawHeader(b"Content-Disposition", f"form-data; {disposition}".encode())
    part.setRawHeader(b"Content-Type", kind.encode())
    part.setBody(content)
    return part


def _in_words(status: int, error: _Error) -> str:
    if not status:
        return f"Discord did not answer. Check the internet connection. {_UNSURE}"
    if status in (401, 404):
        return "Discord does not know that webhook, so it has been forgotten. Paste a new one."
    if status >= 500:
        return f"Discord had trouble of its own ({status}). {_UNSURE}"
    if status < 400:
        return "The message was pointed to another address, and was not sent on."
    if error.code == _NEEDS_A_THREAD:
        return "That channel is a forum. End the webhook with ?thread_id= and a post’s id."
    if status == 413:
        return "Discord found the picture too large."
    return f"Discord refused the message ({status}, code {error.code})."
