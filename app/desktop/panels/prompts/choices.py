"""Choices as tiles, for prompts and for the fields of a form."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import grid, row
from forlorn.app.desktop.widgets.marks import Banners, marks
from forlorn.app.desktop.widgets.sketch import Box, Words, across, down
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.prompts import Choice

_LETTERS_ACROSS = 30  # how many fit on one line of a field, shared among its tiles
_MARGINS = (10, 6, 8, 7)


def choice_tile(choice: Choice, banners: Banners, tick: QWidget | None = None) -> Tile:
    tone = "muted" if choice.blocked else ""
    words = [Words(choice.label, "strong", tone)]
    if remark := choice.blocked or choice.detail:
        words.append(Words(remark, "small"))
    pictures = marks(banners, choice.player, choice.icon, tone)
    sketch = across(*pictures, down(*words, gap=1), gap=7, top=True)
    if tick:
        content = row(drawing := Drawing(sketch), gap=7, margins=_MARGINS, grows=drawing)
        if remark:
            drawing.setAlignment(Qt.AlignmentFlag.AlignTop)
        tick.setFixedWidth(18)
        content.addWidget(tick, alignment=Qt.AlignmentFlag.AlignTop)
    tile = Tile(choice.label, content if tick else Box(sketch, _MARGINS))
    tile.at_top = bool(remark)
    tile.setAccessibleDescription(remark)
    tile.setCheckable(True)
    tile.setEnabled(not choice.blocked)
    return tile


class ChoiceTiles(QWidget):
    """One of several. Short choices share a row."""

    changed = Signal()

    def __init__(self, choices: Sequence[Choice], banners: Banners, per_row: int = 0) -> None:
        super().__init__()
        self._choices = choices
        self._group = QButtonGroup(self)
        tiles = [choice_tile(choice, banners) for choice in choices]
        for index, tile in enumerate(tiles):
            self._group.addButton(tile, index)
        self.setLayout(grid(((tile, 1) for tile in tiles), per_row or tiles_per_row(choices), 6))
        self._group.idToggled.connect(self._toggled)

    @property
    def chosen(self) -> Choice | None:
        index = self._group.checkedId()
        return self._choices[index] if index >= 0 else None

    def choose(self, id: str | None) -> None:
        for choice, tile in zip(self._choices, self._group.buttons(), strict=True):
            if choice.id == id and not choice.blocked:
                tile.setChecked(True)

    def clear(self) -> None:
        if tile := self._group.checkedButton():
            self._group.setExclusive(False)
            tile.setChecked(False)
            self._group.setExclusive(True)

    def first_stop(self) -> QWidget | None:
        usable = (tile for tile in self._group.buttons() if tile.isEnabled())
        return self._group.checkedButton() or next(usable, None)

    def _toggled(self, _: int, checked: bool) -> None:
        if checked:
            self.changed.emit()


def tiles_per_row(choices: Sequence[Choice], fields: int = 1) -> int:
    """How many tiles share a row that has room for so many fields."""
    if any(choice.detail or choice.blocked or choice.player or choice.icon for choice in choices):
        return 2 if fields > 2 and len(choices) in (2, 4) else fields
    widest = max((len(choice.label) for choice in choices), default=0) + 3
    return max(fields, min(len(choices), fields * _LETTERS_ACROSS // widest))
