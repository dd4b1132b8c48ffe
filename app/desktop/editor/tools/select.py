"""The tool that picks one territory, and shows everything about it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.editor.fields import Fields
from forlorn.app.desktop.editor.tools.base import Tool
from forlorn.app.desktop.map_view.bare_board import feature_symbols
from forlorn.app.desktop.widgets.layout import column, frame
from forlorn.app.desktop.widgets.text import button, label
from forlorn.map.editing import territories
from forlorn.map.model import Point
from forlorn.map.schema import MAX_FEATURES, MAX_ID, MAX_YIELD, TerritoryTable
from forlorn.map.terrain import TERRAINS
from forlorn.map.words import some


class Select(Tool):
    name, icon, key = "Select", "cursor-default", "V"
    hint = "Click a territory to name it and set its details."

    def options(self) -> QWidget:
        self._fields = fields = Fields()
        change = self._change
        fields.text("Id", lambda: self._table.id, self._rename, MAX_ID)
        fields.text("Name", lambda: self._table.name, partial(change, "name"))
        fields.text("Part of", lambda: self._table.region, partial(change, "region"))
        fields.word("Terrain", TERRAINS, lambda: self._table.terrain, partial(change, "terrain"))
        fields.number(
            "Yield", (0, MAX_YIELD), lambda: self._table.yields, lambda n: change("yields", int(n))
        )
        kinds = {"": "None"} | {id: symbol.label for id, symbol in feature_symbols().items()}
        for slot in range(MAX_FEATURES):
            read, write = partial(self._feature, slot), partial(self._set_feature, slot)
            fields.choice(f"Feature {slot + 1}", kinds, read, write)
        fields.tick("Start position", lambda: self._table.start, partial(change, "start"))
        self._borders = label("", "small")
        self._form = frame(column(fields, self._borders))
        self._form.hide()
        self.bench.changed.connect(self._show)
        self.bench.built.connect(self._show_borders)
        naming = button("Name the unnamed", icon="rename-outline", does=self.bench.name_the_rest)
        return frame(column(self._form, naming))

    def press(self, at: Point) -> None:
        self.bench.select(self.bench.at(at))

    @property
    def _table(self) -> TerritoryTable:
        return self.bench.draft.plots[self.bench.selected].table

    def _show(self) -> None:
        self._form.setVisible(bool(self.bench.selected))
        if self.bench.selected:
            self._fields.refresh()
            self._show_borders()

    def _show_borders(self) -> None:
        map, id = self.bench.map, self.bench.selected
        if map and id in map.territories:
            self._borders.setText(f"Borders {some(map.neighbours(id), 12) or 'nothing'}.")

    def _change(self, key: str, value: Any) -> None:
        if id := self.bench.selected:
            with self.bench.edit(f"Change {id}"):
                territories.change(self.bench.draft, id, **{key: value})

    def _rename(self, new: str) -> None:
        if id := self.bench.selected:
            with self.bench.edit(f"Rename {id}"):
                territories.rename(self.bench.draft, {id: new})
                self.bench.selected = new

    def _feature(self, slot: int) -> str:
        return next(iter(self._table.features[slot:]), "")

    def _set_feature(self, slot: int, kind: str) -> None:
        has = self._table.features
        with self.bench.edit(f"Change {self._table.id}"):
            features = (*has[:slot], kind, *has[slot + 1 :])
            territories.set_features(self.bench.draft, self._table.id, features)
