"""The mission in hand, with its history."""

from collections.abc import Hashable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from forlorn.rules.mechanics.missions.scenario import Scenario


class Draft(QObject):
    edited = Signal()
    reshaped = Signal()  # it has changed in a way that the boxes on show know nothing of

    def __init__(self, mission: Scenario, parent: QObject) -> None:
        super().__init__(parent)
        self.mission = mission
        self.past: list[Scenario] = []
        self.future: list[Scenario] = []
        self._run: Hashable = None

    def set(self, run: Hashable = None, /, **changes: Any) -> None:
        """Changes in one `run`, such as typing in a box or one drag, are one step to undo."""
        if (new := replace(self.mission, **changes)) == self.mission:
            return
        if run is None or run != self._run:
            self.past.append(self.mission)
        self.mission, self._run = new, run
        self.future.clear()
        self.edited.emit()

    def reshape(self, **changes: Any) -> None:
        self.set(**changes)
        self.reshaped.emit()

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[Scenario], other: list[Scenario]) -> None:
        if source:
            other.append(self.mission)
            self.mission, self._run = source.pop(), None
            self.edited.emit()
            self.reshaped.emit()
