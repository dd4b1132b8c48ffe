"""The map's name, and the body in hand."""

from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QComboBox, QSizePolicy

from forlorn.app.desktop.editor.bench import Bench
from forlorn.app.desktop.editor.fields import Fields
from forlorn.app.desktop.map_view.bare_board import planet_rules
from forlorn.app.desktop.widgets.layout import Scroll, row
from forlorn.app.desktop.widgets.text import button, named, tag
from forlorn.app.painting.map_parts.chart import chart_of
from forlorn.map.editing import bodies
from forlorn.map.hexes import Orientation
from forlorn.map.model import Look, Point

_KINDS = {"flat": "Flat land", "planet": "Planet", "moon": "Moon", "asteroids": "Asteroids"}
_THEMES = {"": "Automatic", "space": "Space", "fantasy": "Fantasy", "city": "City"}
_GRIDS = {"flat": "Flat-topped", "pointy": "Pointy-topped"}


class BodiesPanel(Scroll):
    def __init__(self, bench: Bench) -> None:
        super().__init__(gap=6, margins=(14, 12, 14, 10))
        self._bench = bench
        self._which = named("Body in hand", QComboBox())
        self._which.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._which.activated.connect(lambda: bench.work_on(self._which.currentData()))
        self.add = button("Add", "link", "plus", does=self._add)
        self.add.setAccessibleName("Add a body")
        self._remove = button("Remove", "link", "delete-outline", does=self._delete)
        self._remove.setAccessibleName("Remove this body")

        self._map = whole = Fields()
        whole.text("Title", lambda: bench.draft.head.name, partial(self._set_head, "name"))
        whole.choice("Theme", _THEMES, lambda: bench.draft.head.theme or "", self._set_theme)
        storm = whole.text(
            "Storm", lambda: bench.draft.head.storm, partial(self._set_head, "storm")
        )
        storm.setPlaceholderText("None")
        self._body = fields = Fields()
        change, looks = self._change, {look: look.capitalize() for look in get_args(Look)}
        fields.text("Called", lambda: bench.body.name, partial(change, "name"))
        fields.text("Epithet", lambda: bench.body.epithet, partial(change, "epithet"))
        fields.choice("Kind", _KINDS, lambda: bench.body.kind, partial(change, "kind"))
        fields.choice("Look", looks, lambda: bench.body.look, partial(change, "look"))
        rules = {"": "None", **planet_rules()}
        fields.choice("Planet rule", rules, lambda: bench.body.rules, partial(change, "rules"))
        fields.choice("Hexes", _GRIDS, lambda: bench.body.grid, self._turn)
        heading = row(tag("Body", "caption"), None, self.add, self._remove, margins=(0, 6, 0, 0))
        self.fill(whole, heading, self._which, fields)
        bench.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        every = self._bench.draft.head.bodies
        self._which.clear()
        for body in every:
            self._which.addItem(body.name, body.id)
        self._which.setCurrentIndex(self._which.findData(self._bench.body.id))
        self._remove.setVisible(len(every) > 1)
        self._map.refresh()
        self._body.refresh()

    def _set_head(self, key: str, value: str | None) -> None:
        with self._bench.edit(f"Change the map's {key}"):
            self._bench.draft.set_head(**{key: value})

    def _set_theme(self, theme: str) -> None:
        self._set_head("theme", theme or None)

    def _change(self, key: str, value: Any) -> None:
        body = self._bench.body
        with self._bench.edit(f"Change {body.name}"):
            bodies.change_body(self._bench.draft, body.id, **{key: value})

    def _turn(self, orientation: Orientation) -> None:
        body = self._bench.body
        with self._bench.edit(f"Turn {body.name}"):
            bodies.regrid(self._bench.draft, body.id, orientation, body.hex_size)

    def _add(self) -> None:
        bench = self._bench
        with bench.edit("Add a body"):
            bench.work_on(bodies.add_body(bench.draft, self._clear_space()))
        bench.reshaped.emit()
        bench.said.emit(f"Now paint the hexes of {bench.body.name}.", False)

    def _delete(self) -> None:
        body = self._bench.body
        with self._bench.edit(f"Remove {body.name}"):
            bodies.remove_body(self._bench.draft, body.id)
            self._bench.said.emit(f"Removed {body.name}. Undo brings it back.", False)

    def _clear_space(self) -> Point:
        """To the right of everything, painted or not."""
        bench, last = self._bench, self._bench.draft.head.bodies[-1]
        step = last.hex_grid.spacing
        right = max(body.origin[0] for body in bench.draft.head.bodies) + 3 * step
        y = last.origin[1]
        if bench.map:
            scene = chart_of(bench.map).scene
            right, y = max(right, scene.right()), scene.center().y()
        return round(right + 3 * step), round(y)
