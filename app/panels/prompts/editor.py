"""What every field's editor does."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from forlorn.app.panels.prompts.base import Stage
from forlorn.app.widgets.layout import column
from forlorn.app.widgets.text import label
from forlorn.campaign.prompts import Answer, Field

F = TypeVar("F", bound=Field)


class Editor(QWidget, Generic[F]):
    changed = Signal()

    control: QWidget  # what takes the keyboard

    def __init__(self, field: F, stage: Stage) -> None:
        super().__init__()
        self.field = field
        self.stage = stage
        layout = column(self.build(), gap=3)
        if field.help:
            layout.addWidget(label(field.help, "small"))
        self.setLayout(layout)
        self.setAccessibleName(field.label)
        self.control.setAccessibleName(self.control.accessibleName() or field.label)

    def build(self) -> QLayout:
        raise NotImplementedError

    def value(self) -> Answer:
        """None until it is filled in."""
        raise NotImplementedError

    def follow(self, answers: Mapping[str, Answer]) -> None:
        """Take note of the answers before this one."""

    def _titled(self, *widgets: QWidget) -> QLayout:
        return column(label(self.field.label), *widgets, gap=5)
