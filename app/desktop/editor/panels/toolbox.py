"""The tools, and the options of the one in hand."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout

from forlorn.app.desktop.editor.tools import Tool
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import Scroll, column, row, rule
from forlorn.app.desktop.widgets.text import label, tag, tooltip
from forlorn.app.desktop.widgets.theme import ground
from forlorn.app.desktop.widgets.tiles import Tile

_ACROSS = 4


class Toolbox(QFrame):
    chosen = Signal(object)

    def __init__(self, tools: list[Tool]) -> None:
        super().__init__()
        ground(self, "panel")
        self._tiles = {tool: _tile(tool) for tool in tools}
        self._options = {tool: tool.options() for tool in tools}
        self._hint = label("", "muted")
        grid = QGridLayout()
        grid.setSpacing(3)
        for index, (tool, tile) in enumerate(self._tiles.items()):
            tile.toggled.connect(partial(self._toggled, tool))
            grid.addWidget(tile, *divmod(index, _ACROSS))
            grid.setColumnStretch(index % _ACROSS, 1)
        below = Scroll(gap=10, margins=(14, 10, 14, 10))
        below.fill(self._hint, *self._options.values())
        for options in self._options.values():
            options.hide()
        whole = column(column(grid, margins=(10, 10, 10, 8)), rule(), below, gap=0, grows=below)
        self.setLayout(whole)
        self.setFixedWidth(268)

    def choose(self, tool: Tool) -> None:
        self._tiles[tool].setChecked(True)

    def _toggled(self, tool: Tool, chosen: bool) -> None:
        self._options[tool].setVisible(chosen)
        if chosen:
            self._hint.setText(tool.hint)
            self.chosen.emit(tool)


def _tile(tool: Tool) -> Tile:
    name = tag(tool.name, "small")
    name.setAlignment(Qt.AlignmentFlag.AlignCenter)
    content = column(
        row(None, icon_glyph(tool.icon, size=20), None), name, gap=0, margins=(2, 5, 2, 4)
    )
    tile = Tile(tool.name, content, flat=True, one_of=True)
    tile.setToolTip(tooltip(f"{tool.name} ({tool.key})"))
    tile.setAccessibleDescription(tool.hint)
    return tile
