"""The map in hand, and what all the parts of the editor need to know about it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from PySide6.QtCore import QObject, QTimer, Signal

from forlorn.campaign.ruleset import RuleSet
from forlorn.map.building import build_map
from forlorn.map.editing.draft import Draft
from forlorn.map.files import MapError
from forlorn.map.model import Map, Point
from forlorn.map.schema import BodyTable, MapTable
from forlorn.rules.cartography.generator import USUAL_PLAYERS
from forlorn.rules.cartography.problems import Problem, problems

# In seconds of work. A quick map is rebuilt after each edit, a slower one once the hand pauses,
# and a vast one only when asked.
_QUICK: Final = 0.08
_VAST: Final = 1.0
_PAUSE_MS: Final = 450


class Bench(QObject):
    loaded = Signal()  # another map altogether
    changed = Signal()  # the draft, or what is selected in it
    built = Signal()  # `map` and `problems` have caught up with the draft
    said = Signal(str, bool)  # a remark, and whether it is a refusal

    def __init__(self, table: MapTable, rules: RuleSet, parent: QObject) -> None:
        super().__init__(parent)
        self.rules, self.players = rules, USUAL_PLAYERS
        self.map: Map | None = None  # None while there is no territory
        self.problems: list[Problem] = []
        self.stale = False
        self._cost = 0.0
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.rebuild)
        self.load(table)

    def load(self, table: MapTable) -> None:
        self.draft = Draft(table)
        self._body = table.bodies[0].id
        self.selected = ""
        self.marked: tuple[str, ...] = ()  # the territories of the problem being looked at
        self.rebuild()
        self.loaded.emit()
        self.changed.emit()

    @property
    def body(self) -> BodyTable:
        """The one that is being worked on."""
        bodies = self.draft.head.bodies
        return next((body for body in bodies if body.id == self._body), bodies[-1])

    @property
    def vast(self) -> bool:
        return self._cost > _VAST

    def work_on(self, body: str) -> None:
        if body != self._body:
            self._body = body
            self.changed.emit()

    def select(self, territory: str) -> None:
        self.selected, self.marked = territory, ()
        if territory:
            self._body = self.draft.plots[territory].body
        self.changed.emit()

    def mark(self, territories: tuple[str, ...]) -> None:
        self.marked = territories
        self.changed.emit()

    def at(self, point: Point) -> str:
        """The territory at a point, or an empty string."""
        draft = self.draft
        for body in (self.body, *draft.head.bodies):
            if found := draft.on_cell.get((body.id, body.hex_grid.cell_at(*point))):
                return found
        found = self.map.at(*point) if self.map else None
        return found if found in draft.plots and draft.plots[found].table.polygon else ""

    @contextmanager
    def edit(self, title: str) -> Iterator[None]:
        """One step that can be undone. A refusal is reported, and changes nothing."""
        try:
            with self.draft.step(title):
                yield
        except MapError as error:
            self.said.emit(str(error), True)
        self.settle()

    def undo(self) -> None:
        self.draft.undo()
        self.settle()

    def redo(self) -> None:
        self.draft.redo()
        self.settle()

    def hold(self) -> None:
        """A stroke is beginning, and a rebuild would make it stutter."""
        self._pause.stop()

    def settle(self) -> None:
        """The draft has changed, and the hand is off it."""
        if self.selected not in self.draft.plots:
            self.selected = ""
        self.marked, self.stale = (), True
        if self._cost < _QUICK:
            self.rebuild()
        elif not self.vast:
            self._pause.start()
        self.changed.emit()

    def check_against(self, rules: RuleSet, players: int) -> None:
        self.rules, self.players = rules, players
        self.problems = self._problems()
        self.built.emit()

    def rebuild(self) -> None:
        self._pause.stop()
        started = time.thread_time()
        try:
            self.map = build_map(self.draft.table()) if self.draft.plots else None
        except MapError as error:
            self.problems = [Problem(str(error), fatal=True)]
        else:
            self.draft.touched.clear()
            self.problems = self._problems()
        self.stale = False
        self.built.emit()
        self._cost = time.thread_time() - started

    def _problems(self) -> list[Problem]:
        if self.map is None:
            return [Problem("The map has no territories yet. Paint some hexes.", fatal=True)]
        empty = [
            Problem(f"{body.name} has no territories yet, so it will not be saved.")
            for body in self.draft.head.bodies
            if body.id not in self.map.bodies
        ]
        return [*problems(self.map, self.rules, self.players), *empty]
