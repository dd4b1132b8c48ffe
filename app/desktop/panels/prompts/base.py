"""What every prompt's panel does."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from forlorn.app.desktop.map_view.view import Highlight
from forlorn.app.desktop.widgets.marks import Banners
from forlorn.campaign.errors import Refusal
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Prompt
from forlorn.map.model import Map

P = TypeVar("P", bound=Prompt)


class Unfinished(Refusal):
    """Nothing is wrong, but there is no answer yet. The message says what to do next."""


class Stage(Struct, frozen=True):
    """What is needed to show a prompt's players and places."""

    map: Map
    banners: Banners
    per_row: int = 1  # how many fields fit side by side

    def place(self, territory: str) -> str:
        return self.map.labelled(territory)


class Alternative(Struct, frozen=True):
    """An answer that takes one click, such as declining."""

    label: str
    answer: Answer
    detail: str = ""
    blocked: bool = False


class PromptPanel(QWidget, Generic[P]):
    """Holds an answer while it is drafted. The Now panel previews and sends it."""

    changed = Signal()
    grew = Signal()  # it has made more boxes, which the Tab key must find in their places
    attended = Signal(QWidget)  # the part that takes the next click, to be scrolled to

    def __init__(self, prompt: P, stage: Stage, parent: QWidget | None = None) -> None:
        """Qt styles all its boxes again if it moves, so give a long one the parent it will have."""
        super().__init__(parent)
        self.prompt = prompt
        self.stage = stage
        self.setLayout(self.build())

    def build(self) -> QLayout:
        raise NotImplementedError

    def draft(self) -> Answer:
        """The answer so far, unchecked. Raises `Unfinished` while there is none."""
        raise NotImplementedError

    def consequences(self) -> Iterable[Note]:
        """What the draft would do."""
        with suppress(Refusal):
            return list(self.prompt.preview(self.prompt.check(self.draft())))
        return ()

    def alternatives(self) -> list[Alternative]:
        return []

    def first_stop(self) -> QWidget | None:
        """Where the keyboard starts, if not on the map or on Confirm."""
        return None

    def highlight(self) -> Highlight:
        return Highlight(selected=self.prompt.territory)

    def pick(self, territory: str, *, extend: bool = False) -> bool:
        """Take a click on the map. Says whether it was used."""
        return False

    def rests_on(self, territory: str) -> bool:
        """Whether the answer ends at this territory, so that picking it again can confirm."""
        return False

    def why_not(self, territory: str) -> str:
        """Why this territory cannot be picked, or "" if it can or none is wanted."""
        return ""
