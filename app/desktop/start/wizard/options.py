"""The page of options, made from whatever the rule set offers."""

from forlorn.app.desktop.house_rules.dialog import RulesDialog, choose_rules_file
from forlorn.app.desktop.house_rules.editors import Editor, option_editor
from forlorn.app.desktop.start.wizard.page import Page
from forlorn.app.desktop.widgets.layout import Item, Scroll, column, row, rule
from forlorn.app.desktop.widgets.messages import run
from forlorn.app.desktop.widgets.text import button, label
from forlorn.campaign.ruleset import DICE, RuleSet
from forlorn.rules.mechanics.expansion.draft import START
from forlorn.rules.mechanics.orders.sealing import ORDERS_GIVEN
from forlorn.rules.mechanics.turns.calendar import TURNS
from forlorn.rules.mechanics.words import count
from forlorn.rules.tools.house_rules.choices import Body, HouseRules, usual

# These shape every club night, so they are seen without scrolling.
_FIRST = (TURNS.name, START.name, ORDERS_GIVEN.name, DICE.name)


class OptionsPage(Page):
    step = "Options"
    icon = "tune-variant"
    title = "How will you play it?"
    text = "The defaults suit a first campaign."

    def __init__(self, rules: RuleSet) -> None:
        super().__init__()
        self._scroll = Scroll(gap=7, margins=(0, 0, 6, 0))
        load = button("Load a rules file…", icon="folder-open-outline", does=self._load)
        edit = button("House rules…", icon="book-edit-outline", does=self._edit)
        self._summary = label("", "muted")
        foot = row(load, edit, self._summary, grows=self._summary)
        self.setLayout(column(self._scroll, foot, grows=self._scroll))
        self.set_rules(rules)

    def set_rules(self, rules: RuleSet) -> None:
        self._rules = rules
        self._show(usual(rules))

    def options(self) -> dict[str, int | str]:
        return {name: editor.value() for name, editor in self._editors.items()}

    def data(self) -> dict[str, Body]:
        return HouseRules(house=self._house).data(self._rules)

    def _show(self, chosen: HouseRules) -> None:
        self._house = chosen.changes_from(usual(self._rules)).house
        self._editors: dict[str, Editor] = {}
        lines: list[Item] = []
        offered = self._rules.options
        first = {name: offered[name] for name in _FIRST if name in offered}
        for name, option in (first | offered).items():
            editor = option_editor(option, chosen.options[name], self.edited.emit)
            editor.widget.setAccessibleName(option.label)
            editor.widget.setFixedWidth(340)
            self._editors[name] = editor
            lines += [rule(), row(label(option.label, "name"), editor.widget, gap=16)]
        self._scroll.fill(*lines[1:])
        changed = f"{count(len(self._house), 'house rule')} changed"
        self._summary.setText(changed if self._house else "")
        self.setFocusProxy(next(iter(self._editors.values())).widget)

    def _load(self) -> None:
        if loaded := choose_rules_file(self, self._rules, None):
            self._show(loaded)

    def _edit(self) -> None:
        start = usual(self._rules) | HouseRules(self.options(), self._house)
        dialog = RulesDialog(self._rules, start, self)
        if run(dialog):
            self._show(dialog.chosen)
