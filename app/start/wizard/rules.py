"""The page that chooses a rule set."""

from functools import partial

from forlorn.app.start.help import HelpWindow
from forlorn.app.start.wizard.page import Page, choice_tile
from forlorn.app.widgets.layout import Scroll, column, row
from forlorn.app.widgets.text import button
from forlorn.campaign.ruleset import RuleSet
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS


class RulesPage(Page):
    step = "Rules"
    title = "Which rules will you play?"
    text = "Forlorn runs everything between the battles. Those you fight on the table."

    def __init__(self) -> None:
        super().__init__()
        self.rules = RULE_SETS[DEFAULT_RULES]
        tiles = []
        for rules in RULE_SETS.values():
            players = f"{rules.fewest_players} to {rules.most_players} players"
            turn = " › ".join(phase.title for phase in rules.phases)
            tile = choice_tile(rules.title, rules.summary, f"{players}  ·  {turn}")
            tile.setChecked(rules is self.rules)
            tile.toggled.connect(partial(self._choose, rules))
            tiles.append(tile)
            if rules is self.rules:
                self.setFocusProxy(tile)
        choices = Scroll()
        choices.fill(*tiles)
        read = button("Read these rules", "link", "book-open-variant")
        read.clicked.connect(self._read)
        self.setLayout(column(choices, row(read, None), None, gap=12))

    def _choose(self, rules: RuleSet, chosen: bool) -> None:
        if chosen:
            self.rules = rules
            self.edited.emit()

    def _read(self) -> None:
        HelpWindow(self.rules, self).show()
