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
_BREATH_MS: Final = 10  # with none, Qt would go on before it had dealt with any other event


class Hosting(QObject):
    """Nothing listens until `start`."""

    heard = Signal(Scene)  # the phones have played on from that scene
    displaced = Signal(Displaced)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.server: Server | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll_in_two_steps)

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
        self._keep_up()
        self._tell()

    def _poll_in_two_steps(self) -> None:
        """In a large campaign, together they would hold the window for over half a second."""
        self._keep_up()
        QTimer.singleShot(_BREATH_MS, self, self._tell)

    def _keep_up(self) -> None:
        if not self.server or isinstance(QApplication.activeModalWidget(), QProgressDialog):
            return  # long work is in hand
        with suppress(CampaignError):  # such as a busy file. The next poll tries again
            try:
                self._session.present.refresh()
            except Displaced as error:
                self.stop()
                self.displaced.emit(error)

    def _tell(self) -> None:
        """Under a dialog or a menu the campaign keeps up, and the screen waits."""
        covered = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if not self.server or covered or QApplication.mouseButtons().value:
            return
        head, before = self._shown
        if self._session.present.head != head:
            self.heard.emit(before)
            self.note_what_is_shown()
