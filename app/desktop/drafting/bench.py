"""What every control of the designer shares: the draft, and what is unfolded."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from forlorn.campaign.errors import Refusal
from forlorn.rules.custom.checks.problem import Path
from forlorn.rules.custom.drafting.draft import Draft
from forlorn.rules.custom.drafting.spots import Spot, moved, without
from forlorn.rules.custom.schema.definition import Definition

# Narrows what is offered: by a kind of name and an id, or by count, is or do and a part's tag.
Allows = Callable[[str, str], bool]


class Bench(QObject):
    loaded = Signal()
    edited = Signal()
    reshaped = Signal(object)  # the page must be made again, with the keyboard at this path
    refused = Signal(str)

    def __init__(self, draft: Draft, parent: QObject, allows: Allows = lambda *_: True) -> None:
        super().__init__(parent)
        self.draft, self.allows = draft, allows
        self.open_cards: set[Path] = set()
        self.open_folds: set[Path] = set()

    @property
    def definition(self) -> Definition:
        return self.draft.definition

    def load(self, draft: Draft) -> None:
        self.draft, self.open_cards, self.open_folds = draft, set(), set()
        self.loaded.emit()

    def type(self, path: Path, value: Any) -> None:
        """The box that is being typed in stays as it is."""
        self._set(path, value, typing=True)

    def set(self, path: Path, value: Any, focus: Path | None = None) -> None:
        self._set(path, value, typing=False)
        self.reshaped.emit(focus or path)

    def remove(self, item: Spot) -> None:
        items = self._now(item.path[:-1])
        self.open_cards.discard(item.path)
        self.set(item.path[:-1], without(items, item.key))

    def move(self, item: Spot, by: int) -> None:
        items = self._now(item.path[:-1])
        place = item.key if isinstance(item.key, int) else list(items).index(item.key)
        path = (*item.path[:-1], place + by) if isinstance(item.key, int) else item.path
        if item.path in self.open_cards:
            self.open_cards = self.open_cards - {item.path} | {path}
        self.set(item.path[:-1], moved(items, place, place + by), path)

    def open_card(self, path: Path) -> None:
        """One at a time, with those that it lies in."""
        self.open_cards = {path[:length] for length in range(1, len(path) + 1)}

    def current(self, spot: Spot) -> Any:
        """A spot was made with its page, and so knows nothing that has been typed since."""
        return self._now(spot.path)

    def _now(self, path: Path) -> Any:
        return self.draft.at(path).value

    def _set(self, path: Path, value: Any, *, typing: bool) -> None:
        try:
            self.draft.set(path, value, typing=typing)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
        else:
            self.edited.emit()
