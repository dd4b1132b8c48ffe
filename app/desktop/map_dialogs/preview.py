"""A few settings, beside a picture of the map that they make."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QWidget

from forlorn.app.desktop.map_view.bare_board import bare_board
from forlorn.app.desktop.map_view.view import MapView
from forlorn.app.desktop.widgets.layout import Item, Scroll, column, row, size_within_screen
from forlorn.app.desktop.widgets.messages import run
from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.app.desktop.widgets.text import breakable, button, label
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.map_painter import Layer
from forlorn.map.files import MapError, finished_map
from forlorn.map.model import Bounds, Map
from forlorn.map.progress import report
from forlorn.map.schema import MapTable
from forlorn.map.words import size_of
from forlorn.rules.tools.map_checks.problems import flaws


class PreviewDialog(QDialog):
    map: Map | None = None  # what is on show, and so the result once accepted

    def __init__(self, parent: QWidget, title: str, layers: frozenset[Layer] = frozenset()) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._picture = MapView()
        self._shown: Bounds | None = None
        self._picture.set_palette(current_palette())
        self._picture.set_layers(layers | {Layer.IDS})
        self._facts, self._remarks = label("", "strong"), label("", "small")
        self._refusal = label("", tone="bad")
        self._use = button("Use this map", "primary", does=self._accept)
        cancel = button("Cancel", does=self.reject)
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._remake)
        self._side = Scroll(gap=10)
        self._side.setFixedWidth(250)
        whole = column(
            label(title, "title"),
            row(self._side, self._picture, gap=18),
            row(None, cancel, self._use),
            gap=14,
            margins=(22, 18, 22, 18),
        )
        self.setLayout(whole)
        self._use.setDefault(True)
        size_within_screen(self, 1040, 660)

    def recipe(self) -> Callable[[], MapTable]:
        """The work that the settings now ask for."""
        raise NotImplementedError

    def warnings(self) -> list[str]:
        return []

    def ask(self) -> Map | None:
        return self.map if run(self) else None

    def set_controls(self, *controls: Item) -> None:
        self._side.fill(*controls, self._refusal, self._facts, self._remarks)
        self.changed()

    def changed(self) -> None:
        self.map = None
        self._pause.start()

    def _remake(self) -> None:
        self._pause.stop()
        recipe, self.map, refusal = self.recipe(), None, ""

        def make() -> tuple[Map, list[str]]:
            map = finished_map(recipe())
            found = [flaw.text for flaw in flaws(map)]
            report()  # since drawing it will take as long again
            return map, found

        try:
            made = unless_cancelled(self, make)
        except MapError as error:
            made, refusal = None, str(error)
        self._refusal.setText(breakable(refusal))
        self._refusal.setVisible(bool(refusal))
        if made:
            self.map, found = made
            # Someone who has zoomed in on a gap wants to watch it close.
            self._picture.set_map(self.map, refit=self.map.bounds != self._shown)
            self._picture.set_board(bare_board(self.map))
            self._shown = self.map.bounds
            self._facts.setText(size_of(self.map))
            self._remarks.setText(breakable("\n\n".join([*self.warnings(), *found])))
        elif not refusal:
            self._facts.setText("Cancelled. No new map was made.")

    def _accept(self) -> None:
        self._use.setFocus()  # which commits a number that is still being typed
        if self.map is None:
            self._remake()
        if self.map:
            self.accept()
