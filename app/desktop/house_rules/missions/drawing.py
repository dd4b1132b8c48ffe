"""The page on which a mission's diagram is drawn, with the mouse or by its numbers."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import Final

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QButtonGroup, QMenu, QWidget

from forlorn.app.desktop.drafting.controls import offer
from forlorn.app.desktop.house_rules.missions import boxes, shapes
from forlorn.app.desktop.house_rules.missions.boxes import icon_tool, titled, tool
from forlorn.app.desktop.house_rules.missions.canvas import MOVE, SHAPE, Canvas
from forlorn.app.desktop.house_rules.missions.draft import Draft
from forlorn.app.desktop.house_rules.missions.shapes import AREAS, KINDS, Thing, spots_of
from forlorn.app.desktop.widgets.layout import Item, Scroll, column, refill, row, tab_in_order
from forlorn.app.desktop.widgets.text import label, tag
from forlorn.rules.mechanics.display.diagram import Diagram
from forlorn.rules.mechanics.missions.limits import LARGEST_TABLE, SMALLEST_TABLE
from forlorn.rules.mechanics.missions.scenario import Scenario

# Each one's title, icon and help.
_TOOLS: Final = {
    MOVE: (
        "Move",
        "cursor-default",
        "Drag a thing or its corner. With Shift, a rectangle’s corner moves alone. "
        "Double-click a zone to add a corner. The arrow keys move, and Delete removes.",
    ),
    "zones": (
        "Zone",
        "vector-rectangle",
        "Drag from one corner of a deployment zone to the other.",
    ),
    SHAPE: ("Shaped zone", "vector-polygon", "Click each corner, and then the first one again."),
    "markers": ("Marker", "circle-slice-8", "Click wherever an objective marker goes."),
    "sections": ("Section", "vector-square", "Drag over a part of the table that a rule names."),
    "arrows": ("Arrow", "arrow-top-right", "Drag from its tail to its head."),
}
_EMPTY: Final = Diagram(72, 48, ())


class DrawingPage(QWidget):
    def __init__(self, draft: Draft, others: Sequence[Scenario]) -> None:
        super().__init__()
        self._draft, self._others = draft, others
        self.sides = min(draft.mission.sides, default=2)
        self.canvas = Canvas(self._diagram)
        self._help = label("", "small")
        self._help.setMinimumHeight(36)
        self._table, self._key, self._numbers = row(gap=10), column(), Scroll(gap=8, steady=True)
        self._numbers.setFixedWidth(232)
        self._tools = QButtonGroup(self)
        for id, (title, icon, _) in _TOOLS.items():
            self._tools.addButton(chip := tool(title, partial(self._take_up, id), icon))
            chip.setCheckable(True)
            chip.setChecked(id == MOVE)
        table = column(self.canvas, self._help, self._key, gap=4, grows=self.canvas)
        body = row(table, self._numbers, gap=12, grows=table)
        tools = row(*self._tools.buttons(), None, gap=6)
        self.setLayout(column(self._table, tools, body, gap=10, grows=body, margins=(0, 12, 0, 0)))
        self.canvas.drawn.connect(self._drawn)
        self.canvas.picked.connect(self._show_numbers)
        self._take_up(MOVE)
        self.remake()

    @property
    def _diagram(self) -> Diagram:
        return self._draft.mission.diagram(self.sides) or _EMPTY

    def remake(self) -> None:
        every = self._draft.mission.sides or (self.sides,)
        self.sides = self.sides if self.sides in every else every[0]
        self.canvas.show_diagram(it := self._diagram)
        low, high = SMALLEST_TABLE, LARGEST_TABLE
        length = boxes.whole("Table length", it.length, partial(self._resize, "length"), low, high)
        width = boxes.whole("Table width", it.width, partial(self._resize, "width"), low, high)
        for each in length, width:
            each.setKeyboardTracking(False)  # or typing 120 would squeeze it all into 12 first
        players = boxes.one_of("Players", self.sides, self._turn_to, {n: f"For {n}" for n in every})
        halves = boxes.tick("Half inches", self.canvas.step < 1, self._snap)
        size = tag("Table", "field"), length, tag("×"), width, tag("inches")
        refill(self._table, *[players] * (len(every) > 1), *size, None, halves, self._copier())
        key = boxes.text("Key", it.key, self._set_key, "What the marks stand for")
        refill(self._key, row(tag("Key", "field"), key))
        self._show_numbers()

    def _copier(self) -> QWidget:
        def fill(menu: QMenu) -> None:
            offer(menu, "A bare table", partial(self._start_from, _EMPTY))
            for mission in self._others:
                if diagram := mission.diagram(self.sides):
                    offer(menu, mission.name, partial(self._start_from, diagram))

        return boxes.menu("Copy from", fill)

    def _start_from(self, diagram: Diagram) -> None:
        self._set(diagram)
        self.remake()

    def _turn_to(self, sides: int) -> None:
        self.sides = sides
        self.remake()
        self._draft.edited.emit()  # the sheet on show follows

    def _take_up(self, id: str) -> None:
        self.canvas.take_up(id)
        self._help.setText(_TOOLS[id][2])

    def _snap(self, halves: bool) -> None:
        self.canvas.step = 0.5 if halves else 1

    def _set(self, diagram: Diagram, run: Hashable = None) -> None:
        self._draft.set(run, diagrams=self._draft.mission.diagrams | {self.sides: diagram})
        self.canvas.show_diagram(diagram)

    def _drawn(self, diagram: Diagram, run: Hashable) -> None:
        self._set(diagram, run)
        self._show_numbers()

    def _set_key(self, key: str) -> None:
        self._set(replace(self._diagram, key=key), "key")

    def _resize(self, side: str, inches: int) -> None:
        it = self._diagram
        size = {"length": it.length, "width": it.width}
        size[side] = min(max(inches, SMALLEST_TABLE), LARGEST_TABLE)
        self._set(shapes.resized(it, **size), "size")
        self._show_numbers() if size[side] == inches else self.remake()

    def _show_numbers(self) -> None:
        focus = QApplication.focusWidget()
        name = focus.accessibleName() if focus and self._numbers.isAncestorOf(focus) else None
        self._numbers.fill(*self._number_boxes())
        tab_in_order(self)
        if name is not None:
            shown = [x for x in self._numbers.findChildren(QWidget) if x.isVisible()]
            same = (each for each in shown if name and each.accessibleName() == name)
            next(same, self.canvas).setFocus()

    def _number_boxes(self) -> Iterator[Item]:
        it, thing = self._diagram, self.canvas.chosen
        names = {None: "Nothing chosen"} | {x: shapes.name_of(it, x) for x in shapes.things(it)}
        add = boxes.menu("Add", self._offer_kinds)
        chooser = boxes.one_of("On the table", thing, self.canvas.choose, names)
        chooser.setMinimumWidth(1)
        yield row(chooser, add, grows=chooser)
        if thing is None:
            yield label("Choose something to type its measurements.", "small")
            return
        if thing.kind != "arrows":
            letters = "Letter" if thing.kind == "markers" else "Label"
            marks = [
                boxes.text(letters, thing.on(it).label, partial(self._mark, "label"), width=84)
            ]
            ring = getattr(thing.on(it), "ring", None)
            more = [] if ring is None else [boxes.inches("Ring", ring, partial(self._mark, "ring"))]
            yield row(*map(titled, (*marks, *more)), None)
        heads = [tag(each, "small") for each in ("From the left", "From the top")]
        heads[0].setFixedWidth(84)
        yield row(*heads, None)
        spots = spots_of(it, thing)
        for n, spot in enumerate(spots):
            pair: list[Item] = [
                boxes.inches(f"Point {n + 1}, {way}", spot[axis], partial(self._move, n, axis))
                for axis, way in enumerate(("from the left", "from the top"))
            ]
            if len(spots) > 3:
                pair.append(icon_tool(f"Remove corner {n + 1}", "close", partial(self._cut, n)))
            yield row(*pair, None)
        change = self.canvas.change
        deeds = {
            "Add a corner": (
                "plus",
                lambda: change(shapes.with_corner(self._diagram, thing), thing),
            ),
            "Copy it opposite": ("sync", lambda: change(*shapes.mirrored(self._diagram, thing))),
            "Remove": ("close", lambda: change(shapes.put(self._diagram, thing), None)),
        }
        for title, (icon, does) in list(deeds.items())[thing.kind not in AREAS :]:
            yield row(tool(title, does, icon, "link"), None)

    def _offer_kinds(self, menu: QMenu) -> None:
        for kind in reversed(KINDS):
            offer(menu, KINDS[kind], partial(self._add, kind))

    def _add(self, kind: str) -> None:
        x, y = self._diagram.length // 2, self._diagram.width // 2
        ends = (x - 6, y - 6), (x + 6, y + 6)
        spots = shapes.box(*ends) if kind in AREAS else [(x, y)] if kind == "markers" else ends
        self.canvas.change(*shapes.added(self._diagram, kind, spots))

    @property
    def _chosen(self) -> Thing:
        assert self.canvas.chosen
        return self.canvas.chosen

    def _mark(self, key: str, value: object) -> None:
        marked = replace(self._chosen.on(self._diagram), **{key: value})
        self._set(shapes.put(self._diagram, self._chosen, marked), (self._chosen, key))

    def _move(self, corner: int, axis: int, inches: float) -> None:
        x, y = spots_of(self._diagram, self._chosen)[corner]
        to = (x, inches) if axis else (inches, y)
        moved = shapes.pulled(self._diagram, self._chosen, corner, to, freely=True)
        self._set(moved, (self._chosen, corner, axis))

    def _cut(self, corner: int) -> None:
        spots = [x for n, x in enumerate(spots_of(self._diagram, self._chosen)) if n != corner]
        self.canvas.change(shapes.placed(self._diagram, self._chosen, spots), self._chosen)
