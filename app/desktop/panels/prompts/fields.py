"""One editor for each kind of field in a form."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
)

from forlorn.app.desktop.panels.prompts.choices import ChoiceTiles, choice_tile, tiles_per_row
from forlorn.app.desktop.panels.prompts.editor import Editor
from forlorn.app.desktop.panels.prompts.seating import SeatingEditor
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import column, frame, grid, refill, row
from forlorn.app.desktop.widgets.number import NumberBox
from forlorn.app.desktop.widgets.sketch import Reserved, Sketch, Words
from forlorn.app.desktop.widgets.text import label, tag, tooltip
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.app.desktop.widgets.wheel import guard_wheel
from forlorn.app.painting.crests import crest_icon
from forlorn.campaign.prompts import (
    Allocation,
    Field,
    Grid,
    Number,
    Place,
    Seating,
    Select,
    Several,
    Table,
    Text,
    Toggle,
)
from forlorn.map.direction import isolated

_MOST_TILES = 5  # a longer Select is a drop-down


class NumberEditor(Editor[Number]):
    control: NumberBox

    def build(self) -> QLayout:
        field = self.field
        self.control = box = NumberBox(field.low, field.high, field.default, field.step)
        box.setSuffix(f" {field.unit}" if field.unit else "")
        box.setFixedWidth(104)
        box.valueChanged.connect(self.changed)
        if self.stage.per_row > 1:  # in a row of them, a name beside a box is between two boxes
            return self._titled(box)
        words = label(field.label)
        return row(words, box, grows=words)

    def value(self) -> int | None:
        return self.control.number()


class TextEditor(Editor[Text]):
    control: QLineEdit | QPlainTextEdit

    @property
    def span(self) -> int:
        return min(2, self.stage.per_row) if self.field.lines > 1 else 1

    def build(self) -> QLayout:
        field = self.field
        if field.lines > 1:
            self.control = QPlainTextEdit(field.default, tabChangesFocus=True)
            self.control.setFixedHeight(field.lines * 20 + 20)
        else:
            self.control = QLineEdit(field.default, maxLength=field.longest)
        self.control.textChanged.connect(self.changed)
        return self._titled(self.control)

    def value(self) -> str:
        box = self.control
        return box.text() if isinstance(box, QLineEdit) else box.toPlainText()


class ToggleEditor(Editor[Toggle]):
    control: QCheckBox

    def build(self) -> QLayout:
        self.control = QCheckBox()
        self.control.setChecked(self.field.default)
        self.control.toggled.connect(self.changed)
        # A check box's own text cannot wrap, so it sits in a tile that passes clicks on.
        words = label(self.field.label)
        content = row(self.control, words, gap=2, margins=(4, 4, 4, 4), grows=words)
        tile = Tile(self.field.label, content, flat=True)
        tile.takes_enter = False
        tile.setFocusProxy(self.control)
        tile.clicked.connect(self.control.toggle)
        return column(tile)

    def value(self) -> bool:
        return self.control.isChecked()


class SelectEditor(Editor[Select]):
    @property
    def span(self) -> int:
        choices = self.field.choices
        wide = self._is_tiled() and tiles_per_row(choices) < len(choices)
        return self.stage.per_row if wide else 1

    def build(self) -> QLayout:
        self._box = self._tiles() if self._is_tiled() else self._drop_down()
        remarks = tuple(Words(each.blocked or each.detail, "small") for each in self.field.choices)
        if isinstance(self._box, ChoiceTiles) or not any(each.text for each in remarks):
            return self._titled(self._box)
        # A drop-down has no room for its choice's detail, so that goes under it.
        remark = Drawing()

        def explain(index: int) -> None:
            remark.show_sketch(Reserved(remarks[index] if index >= 0 else Sketch(), remarks))

        explain(self._box.currentIndex())
        self._box.currentIndexChanged.connect(explain)
        return self._titled(self._box, remark)

    def value(self) -> str | None:
        if isinstance(self._box, QComboBox):
            index = self._box.currentIndex()
            return self.field.choices[index].id if index >= 0 else None
        return self._box.chosen.id if self._box.chosen else None

    def _is_tiled(self) -> bool:
        return self.field.spelt_out or len(self.field.choices) <= _MOST_TILES

    def _tiles(self) -> ChoiceTiles | QComboBox:
        choices = self.field.choices
        tiles = ChoiceTiles(choices, self.stage.banners, tiles_per_row(choices, self.span))
        tiles.choose(self.field.default)
        tiles.changed.connect(self.changed)
        self.control = tiles.first_stop() or tiles
        return tiles

    def _drop_down(self) -> QComboBox:
        self.control = box = QComboBox(placeholderText="Choose…", maxVisibleItems=14)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for index, choice in enumerate(self.field.choices):
            box.addItem(isolated(choice.label) + (" (unavailable)" if choice.blocked else ""))
            remark = tooltip(choice.blocked or choice.detail)
            box.setItemData(index, remark, Qt.ItemDataRole.ToolTipRole)
            if banner := self.stage.banners.get(choice.player):
                box.setItemIcon(index, crest_icon(banner))
            if choice.id == self.field.default:
                box.setCurrentIndex(index)
        box.currentIndexChanged.connect(self.changed)
        guard_wheel(box)
        return box


class SeveralEditor(Editor[Several]):
    """Where order matters, it is the order of the clicks."""

    @property
    def span(self) -> int:
        return self.stage.per_row

    def build(self) -> QLayout:
        self._chosen: list[str] = list(self.field.default or ())
        self._ticks = {choice.id: tag("", "strong", "accent") for choice in self.field.choices}
        self._tiles: dict[QAbstractButton, str] = {}
        for choice in self.field.choices:
            tile = choice_tile(choice, self.stage.banners, self._ticks[choice.id])
            tile.takes_enter = False
            tile.setChecked(choice.id in self._chosen)
            tile.toggled.connect(self._toggled)
            self._tiles[tile] = choice.id
        self.control = next((tile for tile in self._tiles if tile.isEnabled()), self)
        self._number()
        return self._titled(frame(grid(((tile, 1) for tile in self._tiles), self.span, 6)))

    def value(self) -> list[str] | None:
        return list(self._chosen) if self._chosen or not self.field.fewest else None

    def _toggled(self) -> None:
        checked = [id for tile, id in self._tiles.items() if tile.isChecked()]
        self._chosen = [id for id in dict.fromkeys(self._chosen + checked) if id in checked]
        self._number()
        self.changed.emit()

    def _number(self) -> None:
        for tick in self._ticks.values():
            tick.clear()
        for place, id in enumerate(self._chosen, 1):
            self._ticks[id].setText(str(place) if self.field.ranked else "✓")


class PlaceEditor(Editor[Place]):
    """While its tile is checked, it takes the clicks on the map."""

    control: Tile

    def build(self) -> QLayout:
        self._place: str | None = self.field.default
        self._shown = tag("", "strong", "accent")
        words = label(self.field.label, "strong")
        self._shown.setMinimumWidth(34)
        self._shown.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._pin = row(icon_glyph("map-marker", "muted"))
        content = row(self._pin, words, self._shown, margins=(8, 6, 10, 7), grows=words)
        self.control = Tile(self.field.label, content)
        self.control.setCheckable(True)
        self.set_value(self._place)
        return column(self.control)

    def value(self) -> str | None:
        return self._place

    def set_number(self, number: int) -> None:
        """The number that its territory wears on the map."""
        refill(self._pin, icon_glyph(f"numeric-{number}-circle", "accent"))

    def set_value(self, territory: str | None) -> None:
        self._place = territory
        self._shown.setText(territory or "…")
        self.control.setAccessibleDescription(territory or "Pick it on the map")


_EDITORS: dict[type[Field], type[Editor[Any]]] = {
    Number: NumberEditor,
    Text: TextEditor,
    Toggle: ToggleEditor,
    Select: SelectEditor,
    Several: SeveralEditor,
    Place: PlaceEditor,
    Seating: SeatingEditor,
}


def editor_for(kind: type[Field]) -> type[Editor[Any]]:
    if kind in _EDITORS:
        return _EDITORS[kind]
    # Only now: Qt's item views are slow to load, and most forms have none.
    from forlorn.app.desktop.panels.prompts.wide_editors.builder import AllocationEditor
    from forlorn.app.desktop.panels.prompts.wide_editors.grid import GridEditor
    from forlorn.app.desktop.panels.prompts.wide_editors.table import TableEditor

    wide: dict[type[Field], type[Editor[Any]]] = {
        Table: TableEditor,
        Grid: GridEditor,
        Allocation: AllocationEditor,
    }
    return wide[kind]
