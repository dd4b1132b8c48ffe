"""Asks for a map to generate, and shows it."""

import secrets
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from forlorn.app.desktop.map_dialogs.preview import PreviewDialog
from forlorn.app.desktop.widgets.number import NumberBox
from forlorn.app.desktop.widgets.text import button, label, named, tag
from forlorn.campaign.players import MAX_PLAYERS
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.limits import MAX_TERRITORIES
from forlorn.map.model import Map
from forlorn.map.schema import MapTable
from forlorn.rules.tools.map_checks.generator import SEEDS, USUAL_PLAYERS, generate, usual_hexes

_THEMES = {"space": "A star system", "fantasy": "A fantasy realm", "city": "A city"}


def ask_for_generated(parent: QWidget, rules: RuleSet, players: int = USUAL_PLAYERS) -> Map | None:
    return GenerateDialog(parent, rules, players).ask()


class GenerateDialog(PreviewDialog):
    def __init__(self, parent: QWidget, rules: RuleSet, players: int) -> None:
        super().__init__(parent, "Generate a map")
        self._rules = rules
        self._players = NumberBox(2, MAX_PLAYERS, players)
        self._hexes = NumberBox(8, MAX_TERRITORIES, usual_hexes(players), 10)
        self._seed = NumberBox(0, SEEDS, secrets.randbelow(SEEDS))
        self._theme = named("Theme", QComboBox())
        for theme, words in _THEMES.items():
            self._theme.addItem(words, theme)
        self._theme.currentIndexChanged.connect(self.changed)
        form = QFormLayout()
        form.addRow(tag("Theme", "muted"), self._theme)
        for name, box in (("Players", self._players), ("Hexes", self._hexes), ("Seed", self._seed)):
            box.setAccessibleName(name)
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self.changed)
            form.addRow(tag(name, "muted"), box)
        self._suited = players
        self._players.valueChanged.connect(self._suit)
        self._crossings = QCheckBox("Link the lands by crossings")
        self._crossings.setChecked(not rules.map_needs.model)  # they have no ports
        self._crossings.toggled.connect(self.changed)
        another = button("Another", icon="dice-5")
        another.clicked.connect(lambda: self._seed.setValue(secrets.randbelow(SEEDS)))
        advice = f"About {usual_hexes(1)} hexes a player suits most clubs. "
        self.set_controls(
            form,
            self._crossings,
            another,
            label(f"{advice}The same numbers give the same map.", "small"),
        )

    def recipe(self) -> Callable[[], MapTable]:
        numbers = (box.number() or 0 for box in (self._hexes, self._players, self._seed))
        theme, crossings = self._theme.currentData(), self._crossings.isChecked()
        return partial(generate, self._rules, *numbers, theme=theme, crossings=crossings)

    def _suit(self, players: int) -> None:
        """The size follows the players, until it has been set by hand."""
        if self._hexes.value() == usual_hexes(self._suited) and 2 <= players <= MAX_PLAYERS:
            self._hexes.setValue(usual_hexes(players))
            self._suited = players
