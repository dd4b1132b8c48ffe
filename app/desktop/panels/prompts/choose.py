"""Choose one of several things."""

from PySide6.QtWidgets import QLayout, QWidget

from forlorn.app.desktop.map_view.view import Highlight
from forlorn.app.desktop.panels.prompts.base import PromptPanel, Unfinished
from forlorn.app.desktop.panels.prompts.choices import ChoiceTiles, tiles_per_row
from forlorn.app.desktop.widgets.layout import column
from forlorn.campaign.prompts import Choice, Choose


class ChoosePanel(PromptPanel[Choose]):
    """A choice that is somewhere on the map can be picked there too."""

    def build(self) -> QLayout:
        choices, stage = self.prompt.choices, self.stage
        self._tiles = ChoiceTiles(choices, stage.banners, tiles_per_row(choices, stage.per_row))
        if self.prompt.is_forced():
            self._tiles.choose(self.prompt.example())
        self._tiles.changed.connect(self.changed)
        return column(self._tiles)

    def choose(self, id: str) -> None:
        self._tiles.choose(id)

    def draft(self) -> str:
        if self._tiles.chosen is None:
            raise Unfinished("Choose one.")
        return self._tiles.chosen.id

    def first_stop(self) -> QWidget | None:
        return self._tiles.first_stop()

    def highlight(self) -> Highlight:
        chosen = self._tiles.chosen
        return Highlight(
            lit=frozenset(choice.territory for choice in self._open() if choice.territory),
            selected=(chosen.territory if chosen else "") or self.prompt.territory,
        )

    def pick(self, territory: str, *, extend: bool = False) -> bool:
        here = [choice for choice in self._open() if choice.territory == territory]
        if here:
            # Where several share a territory, each click takes the next.
            chosen = self._tiles.chosen
            place = here.index(chosen) + 1 if chosen in here else 0
            self._tiles.choose(here[place % len(here)].id)
        return bool(here)

    def rests_on(self, territory: str) -> bool:
        return [each for each in self._open() if each.territory == territory] == [
            self._tiles.chosen
        ]

    def why_not(self, territory: str) -> str:
        here = [choice.blocked for choice in self.prompt.choices if choice.territory == territory]
        return here[0] if here and all(here) else ""

    def _open(self) -> list[Choice]:
        return [choice for choice in self.prompt.choices if not choice.blocked]
