"""The tools that put a thing on a territory with one click, and take it off with another."""

from functools import partial

from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.editor.tools.base import Tool
from forlorn.app.desktop.map_view.bare_board import START, feature_symbols
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import column, frame, row
from forlorn.app.desktop.widgets.text import Line, button
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.map.editing import territories
from forlorn.map.model import Point


class Feature(Tool):
    name, icon, key, step = "Feature", "factory", "F", "Change features"
    hint = "Click a territory to add or remove one."
    kind = ""

    def options(self) -> QWidget:
        tiles = []
        for kind, symbol in feature_symbols().items():
            content = row(icon_glyph(symbol.icon), Line(symbol.label), margins=(8, 2, 8, 2))
            tile = Tile(symbol.label, content, flat=True, one_of=True)
            tile.toggled.connect(partial(self._choose, kind))
            tiles.append(tile)
        spread = button("Spread them all for me", "link", "dice-5", does=self.bench.spread)
        panel = frame(column(spread, *tiles, gap=0))
        tiles[0].setChecked(True)
        return panel

    def press(self, at: Point) -> None:
        if id := self.bench.at(at):
            has = self.bench.draft.plots[id].table.features
            without = [kind for kind in has if kind != self.kind]
            territories.set_features(
                self.bench.draft, id, without if self.kind in has else [*has, self.kind]
            )

    def _choose(self, kind: str, chosen: bool) -> None:
        if chosen:
            self.kind = kind


class Start(Tool):
    name, icon, key, step = "Start", START.icon, "S", "Change start positions"
    hint = (
        "Click a territory to make it a start position, and again to take that away. "
        "Rules that open with a flag draft do not use them."
    )

    def press(self, at: Point) -> None:
        if id := self.bench.at(at):
            draft = self.bench.draft
            territories.change(draft, id, start=not draft.plots[id].table.start)
