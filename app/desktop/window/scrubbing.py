"""What the timeline's controls do, and the time-lapse."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from forlorn.app.desktop.session import Session
from forlorn.app.desktop.window.table import Table
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.past import Past

ENTRY_MS, TURN_MS = 140, 1100

Aim = Callable[[Past, int], int]  # from the stop on show to the one wanted


class Scrubber(QObject):
    moved = Signal()
    failed = Signal(CampaignError)

    def __init__(self, session: Session, table: Table) -> None:
        super().__init__(table)
        self._session, self._table = session, table
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._tick)
        table.timeline.sought.connect(self.seek)
        table.timeline.stepped.connect(self.step)
        table.timeline.leapt.connect(self.leap)
        if table.centre.has_map:
            table.timeline.play_wanted.connect(self.play_or_pause)
        table.stop_chosen.connect(self.go_to)
        table.now_wanted.connect(self.go_to_now)

    def seek(self, position: float) -> None:
        self._go(lambda past, _: _stop_at(past, position))

    def step(self, entries: int) -> None:
        self._go(lambda _, stop: stop + entries)

    def leap(self, way: int) -> None:
        self._go(partial(_end_of_turn, way=way))

    def go_to(self, stop: int) -> None:
        self._go(lambda *_: stop)

    def go_to_now(self) -> None:
        self._go(lambda past, _: len(past.stops))

    def play_or_pause(self) -> None:
        if self._clock.isActive():
            self.pause()
            return
        if not self._session.looking_back:
            self.go_to(0)
        self._play_on()

    def pause(self) -> None:
        self._clock.stop()
        self._table.timeline.show_playing(False)

    def _tick(self) -> None:
        if self._table.past.turn_by_turn:
            self.leap(1)
        else:
            self.step(1)
        self._play_on()

    def _play_on(self) -> None:
        if self._session.looking_back:
            self._clock.start(TURN_MS if self._table.past.turn_by_turn else ENTRY_MS)
            self._table.timeline.show_playing(True)

    def _go(self, aim: Aim) -> None:
        session, before = self._session, self._session.stop
        self.pause()
        try:
            past = session.past
            session.look_back(aim(past, len(past.stops) - 1 if before is None else before))
        except CampaignError as error:
            self.failed.emit(error)
            return
        if session.stop != before:
            self.moved.emit()


def _stop_at(past: Past, position: float) -> int:
    turn = max(0, math.ceil(position))
    stops = past.stops_in(turn)
    return stops.start + math.ceil((position - turn + 1) * len(stops)) - 1


def _end_of_turn(past: Past, stop: int, way: int) -> int:
    if way < 0:
        return past.stops_in(past.stops[stop].turn).start - 1
    return past.stops_in(past.stops[min(stop + 1, len(past.stops) - 1)].turn)[-1]
