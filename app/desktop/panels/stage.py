"""The wide middle of the window, where a task of more than a few lines is done."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.widgets.layout import Item, Part, Scroller, column
from forlorn.app.desktop.widgets.theme import ground
from forlorn.app.desktop.widgets.tiles import ENTER
from forlorn.campaign.prompts import Choose, Form, Place, Prompt, RollDice

COLUMN, BESIDE, WIDE = 1, 2, 3  # the room that a task has, as the fields that fit side by side

_FEW = 3  # choices or dice
_FEW_LETTERS = 220


def room_for(prompt: Prompt) -> int:
    """A task that points at the map shares the middle with it."""
    match prompt:
        case Form(fields=fields) if fields:
            return BESIDE if any(isinstance(field, Place) for field in fields) else WIDE
        case Choose(choices=choices):
            letters = sum(len(each.label + (each.blocked or each.detail)) for each in choices)
            if len(choices) > _FEW or letters > _FEW_LETTERS:
                return BESIDE if any(each.territory for each in choices) else WIDE
        case RollDice(labels=labels) if len(labels) > _FEW:
            return BESIDE
    return COLUMN


class StagePanel(QWidget):
    entered = Signal()  # Enter, which no field has used

    def __init__(self) -> None:
        super().__init__()
        ground(self, "backdrop")
        self.setAccessibleName("Stage")
        self.room = COLUMN
        self.page = Scroller(gap=10, margins=(18, 14, 18, 14), steady=True, on="backdrop")
        self.setLayout(column(self.page))

    def present(self, room: int, *items: Item | Part) -> None:
        self.room = room
        for each in self.page.fill(*items):
            if isinstance(each, QWidget):
                each.raise_()  # in this order, for the Tab key

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self.entered.emit()
        else:
            super().keyPressEvent(event)
