"""What every field's editor does."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGraphicsOpacityEffect, QLayout, QWidget

from forlorn.app.desktop.panels.prompts.base import Stage
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import column, refill
from forlorn.app.desktop.widgets.sketch import Words
from forlorn.campaign.prompts import Answer, Field

F = TypeVar("F", bound=Field)


class Editor(QWidget, Generic[F]):
    changed = Signal()

    control: QWidget  # what takes the keyboard

    def __init__(self, field: F, stage: Stage) -> None:
        super().__init__()
        self.field = field
        self.stage = stage
        self.furnished = False
        self._followed: list[Answer] = []  # empty at first, so that what was filled in stays

    @property
    def span(self) -> int:
        """How many of the form's columns it takes."""
        return 1

    def set_asked(self, asked: bool) -> None:
        """A field that does not apply keeps its place, faded, so that no other ever moves."""
        if asked == self.testAttribute(Qt.WidgetAttribute.WA_ForceDisabled):
            self.setEnabled(asked)
            self.setGraphicsEffect(fade := QGraphicsOpacityEffect(self, opacity=0.35))
            fade.setEnabled(not asked)

    def furnish(self) -> None:
        """Make its boxes. A form waits until they are wanted, as many never are."""
        field = self.field
        if not self.furnished:
            self._body = column(gap=3)
            self.setLayout(column(self._body, None, gap=0))
        refill(
            self._body, self.build(), *([Drawing(Words(field.help, "small"))] if field.help else [])
        )
        self.furnished = True
        self.setAccessibleName(field.label)
        self.control.setAccessibleName(self.control.accessibleName() or field.label)

    def answer(self) -> Answer:
        return self.value() if self.furnished else self.field.default

    def build(self) -> QLayout:
        raise NotImplementedError

    def value(self) -> Answer:
        """None until it is filled in."""
        raise NotImplementedError

    def follow(self, answers: Mapping[str, Answer]) -> None:
        """Take note of the answers before this one."""
        if self.field.follows:
            before, self._followed = self._followed, [answers.get(self.field.follows[0])]
            if before and before != self._followed:
                self.field = self.field.given(answers)
                self.furnish()

    def _titled(self, *widgets: QWidget) -> QLayout:
        return column(Drawing(Words(self.field.label)), *widgets, gap=5)
