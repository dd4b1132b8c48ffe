"""All of a rule set's missions: which are in the pool, and the way to each one's editor."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, groupby

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from forlorn.app.desktop.house_rules.missions.boxes import tool
from forlorn.app.desktop.house_rules.missions.dialog import MissionDialog
from forlorn.app.desktop.house_rules.missions.forms import HELD
from forlorn.app.desktop.house_rules.missions.shapes import first_diagram
from forlorn.app.desktop.widgets.layout import column, row
from forlorn.app.desktop.widgets.lettering import role_font
from forlorn.app.desktop.widgets.messages import confirm, run
from forlorn.app.desktop.widgets.text import label, named
from forlorn.rules.custom.drafting.names import id_from
from forlorn.rules.mechanics.missions.checking import MOST_OWN, RESERVED
from forlorn.rules.mechanics.missions.limits import LONGEST_NAME
from forlorn.rules.mechanics.missions.scenario import (
    BLANK,
    KEYS,
    Plain,
    Rule,
    Scenario,
    Shelf,
    Written,
    every_mission,
    keys_for,
    seats_in,
    shelf_of,
)
from forlorn.rules.mechanics.words import count as counted
from forlorn.rules.mechanics.words import listed

_ID = Qt.ItemDataRole.UserRole
_OURS, _NEW = "Our own", "new"
_DEPLOY = (
    "Roll off. From the winner down, each chooses a zone and deploys there. The winner goes first."
)
_HOLD = "You hold a marker if you have a unit within 3″ of it, and no enemy is that close."


class Library(QWidget):
    def __init__(
        self, shelves: Sequence[Shelf], written: Written, edited: Callable[[], None]
    ) -> None:
        super().__init__()
        self._shelves, self._written, self._edited = shelves, dict(written), edited
        self.list = named("Missions", QListWidget())
        self.list.setProperty("role", "entries")
        self.list.ensurePolished()  # or its first rows are laid out without their padding
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._tally = label("", "muted")
        self._new = tool("New mission…", self.write, "plus", "")
        self._edit = tool("Edit…", self.edit, "pencil", "")
        self._copy = tool("Copy…", self.copy, "content-copy", "")
        self._drop = tool("Remove", self.drop, "close", "")
        self._ticks = [
            tool(title, partial(self._tick_shelf, on), role="link")
            for title, on in (("Tick this group", True), ("Untick this group", False))
        ]
        tools = column(self._new, self._edit, self._copy, self._drop, *self._ticks, None)
        body = row(self.list, tools, gap=12, grows=self.list)
        self.setLayout(column(self._tally, body, grows=body))
        self.list.currentItemChanged.connect(self._dress_tools)
        self.list.itemChanged.connect(self._ticked)
        self.list.itemDoubleClicked.connect(lambda: self.edit())
        self._show("")

    def value(self) -> dict[str, Plain]:
        return dict(self._written)

    def write(self) -> None:
        sides = seats_in(self._shelves)[0]
        mission = Scenario(
            name=self._free_name("New mission"),
            sides=(sides,),
            setup=(Rule("Deployment", _DEPLOY),),
            objectives=(Rule("Holding", _HOLD),),
            scoring=(HELD,),
            diagrams={sides: first_diagram(sides)},
        )
        self._open("", mission)

    def edit(self) -> None:
        if self._chosen:
            self._open(self._chosen, self._missions[self._chosen])

    def copy(self) -> None:
        it, keys = self._missions[self._chosen], keys_for(self._shelves, _NEW)
        dropped = {key: getattr(BLANK, key) for key in KEYS if key not in keys}
        name = self._free_name(it.name[: LONGEST_NAME - 4])
        it = replace(it, name=name, in_pool=True, scoring=it.scoring or (HELD,), **dropped)
        sides = tuple(each for each in it.sides if each in seats_in(self._shelves))
        self._open("", replace(it, sides=sides))

    def drop(self) -> None:
        id = self._chosen
        own, name = not shelf_of(self._shelves, id), self._missions[id].name
        verb, text = (
            ("Remove", "All of it is lost.") if own else ("Restore", "Your changes are lost.")
        )
        if confirm(self, f"{verb} {name}?", text, verb):
            kept = {key: x for key, x in self._written[id].items() if key == "in_pool" and not own}
            self._keep(id, kept)

    @property
    def _chosen(self) -> str:
        item = self.list.currentItem()
        return (item and item.data(_ID)) or ""

    def _free_name(self, stem: str) -> str:
        taken = {each.name for each in self._missions.values()}
        return next(x for n in count(1) if (x := f"{stem} {n}" if n > 1 else stem) not in taken)

    def _open(self, id: str, mission: Scenario) -> None:
        others = [each for other, each in self._missions.items() if other != id]
        dialog = MissionDialog(self.window(), self._shelves, id or _NEW, mission, others)
        if run(dialog):
            taken = {*self._missions, *RESERVED}
            self._keep(id or id_from(dialog.changes["name"], taken, "mission"), dialog.changes)

    def _keep(self, id: str, changes: Plain) -> None:
        self._put(id, changes)
        self._show(id)
        self._edited()

    def _put(self, id: str, changes: Plain) -> None:
        self._written = {key: each for key, each in (self._written | {id: changes}).items() if each}
        self._missions = every_mission(self._shelves, self._written)

    def _pool(self, id: str, ticked: bool) -> None:
        changes = {key: each for key, each in self._written.get(id, {}).items() if key != "in_pool"}
        self._put(id, changes if ticked else {"in_pool": False} | changes)

    def _ticked(self, item: QListWidgetItem) -> None:
        self._pool(item.data(_ID), item.checkState() == Qt.CheckState.Checked)
        self._count()
        self._edited()

    def _tick_shelf(self, ticked: bool) -> None:
        chosen = self._chosen
        for id in self._missions:
            if shelf_of(self._shelves, id) is shelf_of(self._shelves, chosen):
                self._pool(id, ticked)
        self._show(chosen)
        self._edited()

    def _is_pooled(self, id: str) -> bool:
        shelf = shelf_of(self._shelves, id)
        return not shelf or bool(shelf.seats)

    def _heading(self, id: str) -> str:
        shelf = shelf_of(self._shelves, id)
        return shelf.title if shelf else _OURS

    def _show(self, chosen: str) -> None:
        self._missions = every_mission(self._shelves, self._written)
        headings = [_OURS, *(x.title for x in sorted(self._shelves, key=lambda x: not x.seats))]
        ids = sorted(self._missions, key=lambda id: headings.index(self._heading(id)))
        place = self.list.verticalScrollBar().value()
        self.list.blockSignals(True)
        self.list.clear()
        for heading, group in groupby(ids, self._heading):
            item = QListWidgetItem(heading, self.list)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setFont(role_font("caption"))
            for id in group:
                self.list.addItem(item := self._item(id))
                if id == (chosen if chosen in ids else ids[0]):
                    self.list.verticalScrollBar().setValue(place)
                    self.list.setCurrentItem(item)
        self.list.blockSignals(False)
        self._dress_tools()
        self._count()

    def _item(self, id: str) -> QListWidgetItem:
        it, shelf = self._missions[id], shelf_of(self._shelves, id)
        parts = [f"{id}. {it.name}" if id.isdecimal() else it.name]
        if it.sides != (shelf.seats or it.sides if shelf else (2,)):
            parts.append(f"for {listed(map(str, it.sides), 'or')}")
        if shelf and self._is_changed(id):
            parts.append("changed")
        item = QListWidgetItem(" · ".join(parts))
        item.setData(_ID, id)
        if self._is_pooled(id):
            item.setCheckState(Qt.CheckState.Checked if it.in_pool else Qt.CheckState.Unchecked)
        return item

    def _is_changed(self, id: str) -> bool:
        return bool(self._written.get(id, {}).keys() - {"in_pool"})

    def _count(self) -> None:
        pooled = sum(it.in_pool and self._is_pooled(id) for id, it in self._missions.items())
        words = (
            f"The pool has {counted(pooled, 'mission')}. "
            "A battle is given one that is ticked, and that is for its number of players."
        )
        self._tally.setText(words if self._missions else "There are none yet.")

    def _dress_tools(self) -> None:
        id = self._chosen
        room = sum(not shelf_of(self._shelves, each) for each in self._written) < MOST_OWN
        self._new.setEnabled(room)
        self._edit.setEnabled(bool(id))
        self._copy.setEnabled(room and bool(id))
        self._drop.setEnabled(self._is_changed(id))
        self._drop.setText("Restore" if shelf_of(self._shelves, id) else "Remove")
        for each in self._ticks:
            each.setHidden(not (id and self._is_pooled(id)))
