"""The map in hand, and what all the parts of the editor need to know about it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Final, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.building import build_map
from forlorn.map.editing import territories
from forlorn.map.editing.draft import Draft
from forlorn.map.files import MapError
from forlorn.map.model import Map, Point
from forlorn.map.naming import missing_names
from forlorn.map.progress import report
from forlorn.map.schema import BodyTable, MapTable
from forlorn.map.words import counted
from forlorn.rules.tools.map_checks.generator import USUAL_PLAYERS
from forlorn.rules.tools.map_checks.problems import Problem, problems
from forlorn.rules.tools.map_checks.spreading import furnished

# In seconds of work. A quick map is rebuilt after each edit, a slower one once the hand pauses,
# and a vast one only when asked.
_QUICK: Final = 0.08
_VAST: Final = 1.0
_MANY: Final = 5000  # territories, which make a map vast on any machine
_PAUSE_MS: Final = 450
_EMPTY: Final = Problem("The map has no territories yet. Paint some hexes.", fatal=True)

T = TypeVar("T")


class Bench(QObject):
    reshaped = Signal()  # so much that the view should be fitted again
    changed = Signal()  # the draft, or what is selected in it
    built = Signal()  # `map` and `problems` have caught up with the draft
    said = Signal(str, bool)  # a remark, and whether it is a refusal

    def __init__(self, table: MapTable, rules: RuleSet, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.rules, self.players = rules, USUAL_PLAYERS
        self.map: Map | None = None  # None while there is no territory
        self._found: list[Problem] = []
        self._bodies = table.bodies  # as they were when the map was built
        self.stale = False
        self._cost = 0.0
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.rebuild)
        self.load(table)

    def load(self, table: MapTable) -> None:
        self.draft = Draft(table)
        self.map, self.stale = None, True
        self._body = table.bodies[0].id
        self.selected = ""
        self.marked: tuple[str, ...] = ()  # the territories of the problem being looked at
        self.rebuild()
        if self.stale:  # it was cancelled, and the last map must not stay on show
            self.built.emit()
        self.reshaped.emit()
        self.changed.emit()
        self.said.emit("", False)

    @property
    def body(self) -> BodyTable:
        """The one that is being worked on."""
        bodies = self.draft.head.bodies
        return next((body for body in bodies if body.id == self._body), bodies[-1])

    @property
    def vast(self) -> bool:
        return self._cost > _VAST or len(self.draft.plots) > _MANY

    @property
    def problems(self) -> list[Problem]:
        unpainted = [
            Problem(f"{body.name} has no territories yet, so it will not be saved.")
            for body in self.draft.head.bodies
            if self.map and body.id not in self.map.bodies
        ]
        return self._found + unpainted

    def work_on(self, body: str) -> None:
        if body != self._body:
            self._body = body
            self.changed.emit()

    def select(self, territory: str) -> None:
        self.selected, self.marked = territory, ()
        if territory:
            self._body = self.draft.plots[territory].body
        self.changed.emit()

    def mark(self, ids: tuple[str, ...]) -> None:
        self.marked = ids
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

    def spread(self) -> None:
        """New features and start positions, in place of any that there were."""
        with self.edit("Spread features"):
            work = partial(furnished, self.draft.table(), self.rules, self.players, Random())
            if table := unless_cancelled(self._window, work):
                for body in table.bodies:
                    for territory in body.territories:
                        self.draft.put(body.id, territory)

    def name_the_rest(self) -> None:
        """Names that suit the theme and the terrain, for the territories that have none."""
        with self.edit("Name the unnamed"):
            table = self.draft.table()
            names = self._patiently(lambda: missing_names(build_map(table)))
            for id, name in (names or {}).items():
                territories.change(self.draft, id, name=name)
            if names is not None:
                named = f"Named {counted(len(names), 'territory', 'territories')}."
                self.said.emit(named if names else "Every territory has a name already.", False)

    def hold(self) -> None:
        """A stroke is beginning, and a rebuild would make it stutter."""
        self._pause.stop()

    def settle(self) -> None:
        """The draft has changed, and the hand is off it."""
        if self.selected not in self.draft.plots:
            self.selected = ""
        self.marked, self.stale = (), True
        # A likeness can stand in for a few changed territories, but not for a changed body.
        sweeping = len(self.draft.touched) > _MANY / 2 or self._bodies != self.draft.head.bodies
        if sweeping or (self._cost < _QUICK and not self.vast):
            self.rebuild()
        elif not self.vast:
            self._pause.start()
        self.changed.emit()

    def check_against(self, rules: RuleSet, players: int) -> None:
        self.rules, self.players = rules, players
        self.settle()

    def rebuild(self) -> None:
        self._pause.stop()
        started = time.thread_time()
        try:
            if not self.draft.plots:
                self.map, self._found = None, [_EMPTY]
            elif built := self._patiently(
                partial(_built, self.draft.table(), self.rules, self.players)
            ):
                self.map, self._found = built
            else:
                return
            self.draft.touched.clear()
        except MapError as error:
            self._found = [Problem(str(error), fatal=True)]
        self.stale, self._bodies = False, self.draft.head.bodies
        self.built.emit()
        self._cost = time.thread_time() - started

    def _patiently(self, work: Callable[[], T]) -> T | None:
        if len(self.draft.plots) <= _MANY:
            return work()
        return unless_cancelled(self._window, work)


def _built(table: MapTable, rules: RuleSet, players: int) -> tuple[Map, list[Problem]]:
    map = build_map(table)
    found = problems(map, rules, players)
    report()  # since drawing it will take as long again
    return map, found
