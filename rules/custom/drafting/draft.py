"""The definition in hand, with its history."""

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from msgspec.json import encode

from forlorn.rules.custom.checks.problem import Path
from forlorn.rules.custom.drafting.names import all_names, changed, with_ids_from_names
from forlorn.rules.custom.drafting.spots import Spot, top
from forlorn.rules.custom.files import from_plain, to_plain, to_toml
from forlorn.rules.custom.schema.definition import Definition


class Edit(NamedTuple):
    definition: Definition
    path: Path


class Draft:
    """It may have mistakes, but can always be saved and opened again.

    `text` is the file that it was read from. `played` is the definition of the campaign in play
    that it is to replace.
    """

    def __init__(self, first: Definition, text: str = "", played: Definition | None = None) -> None:
        self.definition, self.played = first, played
        self.past: list[Edit] = []
        self.future: list[Edit] = []
        self._first, self._text = first, text
        self._typing: Path | None = None
        self._ids: Iterator[str] = (f"new_{number}" for number in count(1))
        self.mark_saved()

    @property
    def modified(self) -> bool:
        return encode(self.definition) != self._saved  # == would miss a table's order

    @property
    def loses_comments(self) -> bool:
        lines = self._text.splitlines()
        return any(line.lstrip().startswith("#") for line in lines) and self.text() != self._text

    def mark_saved(self, saved: bool = True) -> None:
        self._saved = encode(self.definition) if saved else b""

    def mark_written(self) -> None:
        if self.text() != self._text:
            self._text = ""
        self.mark_saved()

    def at(self, path: Path) -> Spot:
        """Or the nearest that there is."""
        whole = top(self.definition)
        return [whole, *whole.along(path)][-1]

    def new_id(self) -> str:
        """It stands in until `finished` makes one from the name."""
        return next(id for id in self._ids if id not in all_names(self.definition))

    def set(self, path: Path, value: Any, *, typing: bool = False) -> None:
        """A run of `typing` in one box is one step to undo. May raise `Refusal`."""
        new = changed(self.definition, path, value)
        if encode(new) == encode(self.definition):
            return
        from_plain(to_plain(new))
        if not typing or self._typing != path:
            self.past.append(Edit(self.definition, path))
        self.definition, self._typing = new, path if typing else None
        self.future.clear()

    def undo(self) -> Path:
        """Returns where the change was."""
        return self._step(self.past, self.future)

    def redo(self) -> Path:
        return self._step(self.future, self.past)

    def finished(self) -> Definition:
        first = self.played or self._first
        return with_ids_from_names(self.definition, first, played=self.played is not None)

    def text(self) -> str:
        same = self._text and encode(self.definition) == encode(self._first)
        return self._text if same else to_toml(self.finished())

    def _step(self, source: list[Edit], other: list[Edit]) -> Path:
        edit, self._typing = source.pop(), None
        other.append(Edit(self.definition, edit.path))
        self.definition = edit.definition
        return edit.path
