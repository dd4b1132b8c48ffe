"""A map that can be changed, a step at a time, and changed back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from forlorn.map.limits import MapError, check_count
from forlorn.map.model import Cell, natural_order
from forlorn.map.schema import VERSION, BodyTable, MapTable, TerritoryTable

Pair = tuple[str, str]


class Plot(NamedTuple):
    """A territory, and the body that it is on."""

    body: str
    table: TerritoryTable


class _Change(NamedTuple):
    store: dict[Any, Any]
    key: Any
    before: Any  # None where the key is absent
    after: Any


@dataclass(eq=False)
class _Step:
    title: str
    changes: list[_Change] = field(default_factory=list)


def pair(a: str, b: str) -> Pair:
    return (a, b) if a < b else (b, a)


def blank_map() -> MapTable:
    return MapTable(VERSION, "New map", [BodyTable("land", "Land", [], look="ocean")])


class Draft:
    """A step keeps only what it changed, so undo costs the same on a map of any size."""

    def __init__(self, table: MapTable) -> None:
        bodies = [replace(body, territories=[]) for body in table.bodies]
        self._head = {"": replace(table, bodies=bodies, added_borders=[], cut_borders=[])}
        self.plots = {t.id: Plot(body.id, t) for body in table.bodies for t in body.territories}
        self.on_cell: dict[tuple[str, Cell], str] = {
            (body, cell): id for id, (body, each) in self.plots.items() for cell in each.cells
        }
        # True where a border was added, and False where one was cut.
        self.overrides = {pair(*each): True for each in table.added_borders}
        self.overrides |= {pair(*each): False for each in table.cut_borders}
        self.touched: set[str] = set()  # territories changed since the reader last cleared this
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._open: _Step | None = None
        self._saved: _Step | None = None

    @property
    def head(self) -> MapTable:
        """The map without its territories and borders."""
        return self._head[""]

    def body(self, id: str) -> BodyTable:
        return next(body for body in self.head.bodies if body.id == id)

    def on_body(self, id: str) -> list[TerritoryTable]:
        return [plot.table for plot in self.plots.values() if plot.body == id]

    def table(self) -> MapTable:
        """Without any body that has no territory yet."""
        if not self.plots:
            raise MapError("The map has no territories yet. Paint some hexes first.")
        members: dict[str, list[TerritoryTable]] = {body.id: [] for body in self.head.bodies}
        for id in sorted(self.plots, key=natural_order):
            members[self.plots[id].body].append(self.plots[id].table)
        bodies = [replace(body, territories=members[body.id]) for body in self.head.bodies]
        return replace(
            self.head,
            bodies=[body for body in bodies if body.territories],
            added_borders=sorted(each for each, added in self.overrides.items() if added),
            cut_borders=sorted(each for each, added in self.overrides.items() if not added),
        )

    def set_head(self, **values: Any) -> None:
        self._write(self._head, "", replace(self.head, **values))

    def put(self, body: str, territory: TerritoryTable) -> None:
        """Add a territory, or replace the one with its id."""
        former = self.plots.get(territory.id)
        check_count(len(self.plots) + (former is None))
        self._free_cells(former)
        self._write(self.plots, territory.id, Plot(body, territory))
        for cell in territory.cells:
            self._write(self.on_cell, (body, cell), territory.id)

    def remove(self, *ids: str) -> None:
        gone = set(ids)
        for id in ids:
            self._free_cells(self.plots[id])
            self._write(self.plots, id, None)
        for border in [each for each in self.overrides if not gone.isdisjoint(each)]:
            self.override(*border, None)

    def override(self, a: str, b: str, added: bool | None) -> None:
        self._write(self.overrides, pair(a, b), added)

    def begin(self, title: str) -> None:
        self.end()
        self._open = _Step(title)

    def end(self) -> None:
        """A step that came to nothing is not kept."""
        step, self._open = self._open, None
        if step and _has_effect(step):
            self._done.append(step)
            self._undone.clear()

    def abandon(self) -> None:
        step, self._open = self._open, None
        if step:
            self._revert(step)

    @contextmanager
    def step(self, title: str) -> Iterator[None]:
        """All of it, or none."""
        self.begin(title)
        try:
            yield
        except BaseException:
            self.abandon()
            raise
        self.end()

    @property
    def undo_title(self) -> str:
        return self._done[-1].title if self._done else ""

    @property
    def redo_title(self) -> str:
        return self._undone[-1].title if self._undone else ""

    def undo(self) -> None:
        self.end()
        if self._done:
            self._undone.append(self._done.pop())
            self._revert(self._undone[-1])

    def redo(self) -> None:
        self.end()
        if self._undone:
            self._done.append(self._undone.pop())
            for change in self._done[-1].changes:
                self._set(change.store, change.key, change.after)

    @property
    def modified(self) -> bool:
        return self._saved is not (self._done[-1] if self._done else None)

    def mark_saved(self, saved: bool = True) -> None:
        latest = self._done[-1] if self._done else None
        self._saved = latest if saved else _Step("")

    def _free_cells(self, plot: Plot | None) -> None:
        if plot:
            for cell in plot.table.cells:
                self._write(self.on_cell, (plot.body, cell), None)

    def _revert(self, step: _Step) -> None:
        for change in reversed(step.changes):
            self._set(change.store, change.key, change.before)

    def _write(self, store: dict[Any, Any], key: object, value: object) -> None:
        assert self._open, "Every edit is part of a step."
        if store.get(key) != value:
            self._open.changes.append(_Change(store, key, store.get(key), value))
            self._set(store, key, value)

    def _set(self, store: dict[Any, Any], key: Any, value: object) -> None:
        if value is None:
            del store[key]
        else:
            store[key] = value
        if store is self.plots:
            self.touched.add(key)


def _has_effect(step: _Step) -> bool:
    first = {(id(each.store), each.key): each for each in reversed(step.changes)}
    return any(each.store.get(each.key) != each.before for each in first.values())
