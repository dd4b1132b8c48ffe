"""The panel in which an experiment is chosen."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QVBoxLayout, QWidget

from forlorn.app.desktop.house_rules.dialog import RulesDialog
from forlorn.app.desktop.house_rules.editors import Editor, option_editor
from forlorn.app.desktop.map_dialogs.importing import choose_map_file, open_map_file
from forlorn.app.desktop.widgets.layout import (
    Scroll,
    column,
    frame,
    refill,
    row,
    rule,
    tab_in_order,
)
from forlorn.app.desktop.widgets.messages import run, show_error
from forlorn.app.desktop.widgets.number import NumberBox
from forlorn.app.desktop.widgets.text import button, label, tag
from forlorn.app.desktop.widgets.wheel import guard_wheel
from forlorn.campaign.players import MAX_PLAYERS
from forlorn.campaign.ruleset import DICE, RuleSet
from forlorn.map.files import MapError, read_map, shipped_maps
from forlorn.map.model import NO_MAP, Map
from forlorn.rules.catalogue import on_offer
from forlorn.rules.mechanics.words import count
from forlorn.rules.tools.house_rules.choices import HouseRules, usual
from forlorn.rules.tools.lab.experiment import MOST_GAMES, USUAL_GAMES, Experiment, fresh_seed


class Setup(QFrame):
    map_changed = Signal()

    def __init__(self, rules: RuleSet, map: Map | None, players: int, house: HouseRules) -> None:
        super().__init__()
        self._shipped = {name: read_map(name) for name in shipped_maps()}
        self._maps = list(self._shipped.values())
        self._usual = NO_MAP  # the rules' own, whose size may follow the number of players
        self.rule_sets, self.maps = _choice(), _choice()
        self._offered = on_offer()
        if rules not in self._offered.values():
            self._offered[rules.id] = rules
        for id, each in self._offered.items():
            self.rule_sets.addItem(each.title, id)
        self.rule_sets.setCurrentIndex(list(self._offered.values()).index(rules))
        self.maps.addItems([each.name for each in self._maps])
        self.players = NumberBox(2, MAX_PLAYERS, players)
        self.games = NumberBox(100, MOST_GAMES, USUAL_GAMES, step=100)
        self.seed = QLineEdit(placeholderText="Any", maxLength=18)
        self.seed.setValidator(QRegularExpressionValidator("[0-9]*", self))
        self._browse = button("Use a map file…", "link", "folder-open", does=self._choose_file)
        self._house_rules = button("House rules…", "link", "book-edit-outline")
        self._changed, self._options = tag("", "small"), column(gap=10)
        self._map_box = frame(column(_titled("Map", self.maps), self._browse, gap=4))
        self._lay_out()

        self._show_rules(house)
        if map is not None and rules.map:
            self.offer(map)
        self.rule_sets.currentIndexChanged.connect(self._rules_changed)
        self.maps.currentIndexChanged.connect(self.map_changed)
        self._house_rules.clicked.connect(self._edit_house_rules)

    @property
    def rules(self) -> RuleSet:
        return self._offered[self.rule_sets.currentData()]

    @property
    def map(self) -> Map:
        chosen = self._maps[self.maps.currentIndex()] if self.rules.map else NO_MAP
        return self.rules.usual_map(self.players.number() or 0) if chosen is self._usual else chosen

    def experiment(self) -> Experiment:
        return Experiment(
            rules=self.rules,
            map=self.map,
            players=self.players.number() or 0,
            games=self.games.number() or 0,
            seed=int(self.seed.text() or fresh_seed()),
            options=self._chosen().options,
            data=self._chosen().data(self.rules),
        )

    def offer(self, map: Map) -> None:
        """List a map, and choose it."""
        tables = [each.table for each in self._maps]
        if map.table not in tables:
            tables.append(map.table)
            self._maps.append(map)
            self.maps.addItem(f"Yours: {map.name}")
        self.maps.setCurrentIndex(tables.index(map.table))

    def _lay_out(self) -> None:
        numbers = {"Players": self.players, "Games": self.games, "Seed": self.seed}
        for box in numbers.values():
            box.setFixedSize(88, self.players.sizeHint().height())
        scroll = Scroll(gap=10, margins=(16, 14, 14, 12))
        scroll.fill(
            _titled("Rules", self.rule_sets),
            self._map_box,
            row(*(_titled(title, box) for title, box in numbers.items()), None, gap=6),
            rule(),
            row(tag("Options", "caption"), None, self._changed, self._house_rules),
            self._options,
        )
        self.setLayout(column(scroll))

    def _chosen(self) -> HouseRules:
        return HouseRules({name: each.value() for name, each in self.options.items()}, self._house)

    def _rules_changed(self) -> None:
        self._show_rules(HouseRules())
        self.map_changed.emit()

    def _show_rules(self, house: HouseRules) -> None:
        """A map of the user's own stays chosen."""
        self._map_box.setVisible(bool(self.rules.map))
        index = self.maps.currentIndex()
        if self.rules.map and (index < len(self._shipped) or self._maps[index] is self._usual):
            self.offer(self.rules.usual_map(self.players.number() or 0))
            self._usual = self._maps[self.maps.currentIndex()]
        self._show_options(usual(self.rules) | house)

    def _show_options(self, chosen: HouseRules) -> None:
        self._house = chosen.changes_from(usual(self.rules)).house
        offered = [option for option in self.rules.options.values() if option is not DICE]
        self.options: dict[str, Editor] = {
            option.name: option_editor(option, chosen.options[option.name], lambda: None)
            for option in offered
        }
        refill(self._options, *(_titled(o.label, self.options[o.name].widget) for o in offered))
        self._changed.setText(count(len(self._house), "change") if self._house else "")
        tab_in_order(self)

    def _edit_house_rules(self) -> None:
        dialog = RulesDialog(self.rules, usual(self.rules) | self._chosen(), self)
        if run(dialog):
            self._show_options(dialog.chosen)

    def _choose_file(self) -> None:
        try:
            if (path := choose_map_file(self)) and (map := open_map_file(self, path)):
                self.offer(map)
        except MapError as error:
            show_error(self, "The map cannot be used", str(error))


def _choice() -> QComboBox:
    box = QComboBox()
    guard_wheel(box)
    return box


def _titled(title: str, box: QWidget) -> QVBoxLayout:
    box.setAccessibleName(title)
    box.setMinimumWidth(82)  # rather than the width of its longest choice
    return column(label(title, "small"), box, gap=2)
