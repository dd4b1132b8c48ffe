"""The page of options, made from whatever the rule set offers."""

from PySide6.QtWidgets import QComboBox, QSpinBox

from forlorn.app.start.wizard.page import Page
from forlorn.app.widgets.layout import Item, Scroll, column, row, rule
from forlorn.app.widgets.number import NumberBox
from forlorn.app.widgets.text import label
from forlorn.app.widgets.wheel import guard_wheel
from forlorn.campaign.ruleset import Option, RuleSet


class OptionsPage(Page):
    step = "Options"
    icon = "tune-variant"
    title = "How will you play it?"
    text = "The defaults suit a first campaign."

    def __init__(self, rules: RuleSet) -> None:
        super().__init__()
        self._scroll = Scroll(gap=7, margins=(0, 0, 6, 0))
        self.setLayout(column(self._scroll))
        self.set_rules(rules)

    def set_rules(self, rules: RuleSet) -> None:
        self._editors = {name: _editor(option) for name, option in rules.options.items()}
        lines: list[Item] = []
        for name, editor in self._editors.items():
            editor.setAccessibleName(rules.options[name].label)
            editor.setFixedWidth(340)
            lines += [rule(), row(label(rules.options[name].label, "name"), editor, gap=16)]
        guard_wheel(*self._editors.values())
        self._scroll.fill(*lines[1:])
        self.setFocusProxy(next(iter(self._editors.values())))

    def options(self) -> dict[str, int | str]:
        return {
            name: editor.value() if isinstance(editor, QSpinBox) else editor.currentData()
            for name, editor in self._editors.items()
        }


def _editor(option: Option) -> QComboBox | QSpinBox:
    if not option.choices:
        return NumberBox(option.low, option.high, int(option.default))
    choices = QComboBox()
    for value, text in option.choices.items():
        choices.addItem(text, value)
    choices.setCurrentIndex(choices.findData(option.default))
    return choices
