"""Checks a file that has just been opened, in the window's idle moments."""

from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from forlorn.campaign.audit import inspection, sqlite_fault
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import SaveError, Unavailable
from forlorn.campaign.rescue import not_whole

_SLICE_MS = 4
_PAUSE_MS = 8


class Checkup(QObject):
    """Opening reads only the present, so that it costs the same in any turn. This is the rest."""

    damage_found = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._timer = QTimer(self, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._carry_on)
        self._reader = ThreadPoolExecutor(max_workers=1)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, campaign: Campaign) -> None:
        if campaign.path:
            self._campaign, self._path = campaign, campaign.path
            self._sqlite_fault = self._reader.submit(sqlite_fault, campaign.path)
            self._begin()
            self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _begin(self) -> None:
        self._head, self._inspection = self._campaign.head, inspection(self._campaign)

    def _carry_on(self) -> None:
        if not self._sqlite_fault.done():
            return
        if self._campaign.head != self._head:  # half of the old and half of the new would not fit
            self._begin()
        try:
            damage = self._slice()
        except Unavailable:  # the next answer will say so, if it lasts
            self.stop()
            return
        except SaveError as error:
            damage = str(error)
        if damage:
            self.stop()
            self.damage_found.emit(damage)

    def _slice(self) -> str:
        if fault := self._sqlite_fault.result():
            return not_whole(self._path, [fault])
        clock = QElapsedTimer()
        clock.start()
        for fault in self._inspection:
            if fault and self._campaign.journal.head() == self._head:
                return not_whole(self._path, [fault])
            if fault or clock.hasExpired(_SLICE_MS):
                return ""
        self.stop()
        return ""
