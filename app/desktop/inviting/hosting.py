"""The window as host: it serves the phones, and shows what they do."""

from contextlib import suppress
from typing import TYPE_CHECKING, Final

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QProgressDialog

from forlorn.app.desktop.session import Session
from forlorn.app.web.links import INVITED_TO, Links
from forlorn.campaign.errors import CampaignError, Displaced
from forlorn.map.progress import report
from forlorn.rules.reports.reveal import Scene, scene

if TYPE_CHECKING:
    from forlorn.app.web.server import Server

_POLL_MS: Final = 400


class Hosting(QObject):
    """Nothing listens until `start`."""

    heard = Signal(Scene)  # the phones have played on from that scene
    displaced = Signal(Displaced)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.server: Server | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self.poll)

    def start(self, host: str, port: int) -> None:
        from forlorn.app.web.server import Server  # only now, to keep launch quick

        report("Drawing the map for the phones…")
        campaign = self._session.present
        Links(campaign).paths()  # first, in case their file cannot be made
        self.server = Server(campaign, host, port)
        self._session.shared = True
        self.note_what_is_shown()
        self._timer.start()
        Links(campaign).keep(INVITED_TO, self.server.url)

    def stop(self) -> None:
        self._timer.stop()
        if self.server:
            self.server.close()
        self.server, self._session.shared = None, False

    def note_what_is_shown(self) -> None:
        if self.server:
            campaign = self._session.present
            self._shown = campaign.head, scene(campaign.view())

    def poll(self) -> None:
        """Under a dialog or a menu the campaign keeps up, and the screen waits."""
        campaign, dialog = self._session.present, QApplication.activeModalWidget()
        if not self.server or isinstance(dialog, QProgressDialog):  # or long work is in hand
            return
        with suppress(CampaignError):  # such as a busy file. The next poll tries again
            try:
                campaign.refresh()
            except Displaced as error:
                self.stop()
                self.displaced.emit(error)
                return
        head, before = self._shown
        busy = dialog or QApplication.activePopupWidget() or QApplication.mouseButtons().value
        if campaign.head != head and not busy:
            self.heard.emit(before)
            self.note_what_is_shown()
