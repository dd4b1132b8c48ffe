"""The pages on which a club writes features and sentences of its own."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from PySide6.QtWidgets import QLineEdit, QWidget

from forlorn.app.desktop.drafting.bench import Bench
from forlorn.app.desktop.drafting.form import Form
from forlorn.app.desktop.drafting.icons import IconPicker
from forlorn.app.desktop.drafting.pages import Page
from forlorn.app.desktop.drafting.sheet import Sheet
from forlorn.app.desktop.house_rules.editors import Editor, choice, line, number, words
from forlorn.app.desktop.widgets.layout import Item, column, frame, refill, row, rule, tab_in_order
from forlorn.app.desktop.widgets.messages import run
from forlorn.app.desktop.widgets.text import button, label
from forlorn.campaign.ruleset import RuleSet
from forlorn.rules.custom.drafting.draft import Draft
from forlorn.rules.custom.files import to_plain
from forlorn.rules.custom.lending.written import Plain, Written
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.tools.house_rules import own

_NUMBERS = {
    "income": ("RP a turn", 100),
    "points": ("VP a turn", 100),
    "units": ("Units to nominate", 10),
    "seize": ("Bonus to seize", 5),
}


def sentence_editor(
    rules: RuleSet, house: own.House, edited: Callable[[], None], refused: Callable[[str], None]
) -> Editor:
    written = rules.data[own.SENTENCES]
    assert isinstance(written, Written)
    keys = written.offer.kinds
    sheet = Sheet(lambda: Form(bench).page(Page("", "", keys, None)))
    definition = written.definition(rules, house[own.SENTENCES], own.feature_names(house))
    bench = Bench(Draft(definition), sheet, written.offer.allows)
    bench.reshaped.connect(sheet.remake)
    bench.edited.connect(edited)
    bench.refused.connect(refused)
    sheet.remake(None)
    return Editor(sheet, lambda: {k: x for k, x in to_plain(bench.definition).items() if k in keys})


class FeatureEditor(QWidget):
    def __init__(self, rules: RuleSet, features: Plain, edited: Callable[[], None]) -> None:
        super().__init__()
        self._rules, self._edited, self._known = rules, edited, set(features)
        self._cards: dict[str, dict[str, Editor]] = {}
        self._lines = column(gap=9)
        self._add = button("Add a feature", "link", "plus", does=self._add_one)
        self._add.setAutoDefault(False)
        about = label(
            "It stands where you say, and wherever a correction or a rule puts it.", "muted"
        )
        self.setLayout(column(about, self._lines, row(self._add, None), gap=10))
        self._show(features)

    def value(self) -> Plain:
        """One that was added here gets its id from its name. The others may be on the map."""
        features: Plain = {}
        for id, boxes in self._cards.items():
            given = {key: value for key, box in boxes.items() if (value := box.value())}
            if id not in self._known:
                id = _id_for(given.get("name", ""), {*self._known, *features})
            if given["scope"] == "everywhere":
                del given["scope"]
            features[id] = {"name": "", **given}
        return features

    def _show(self, features: Plain) -> None:
        self._cards = {id: self._boxes(each) for id, each in features.items()}
        cards = [frame(column(*self._card(id), gap=9)) for id in self._cards]
        refill(self._lines, *cards)
        self._add.setEnabled(len(cards) < own.MOST_FEATURES)
        tab_in_order(*cards, self._add)

    def _boxes(self, feature: Plain) -> dict[str, Editor]:
        edited = self._edited
        places = words(", ".join(feature.get("territories", ())), edited)
        boxes = {
            "name": words(feature["name"], edited),
            "icon": self._icon(feature["icon"]),
            "territories": Editor(places.widget, lambda: _listed(places.value())),
            "about": words(feature.get("about", ""), edited),
            "reminder": words(feature.get("reminder", ""), edited, long=True),
            "scope": choice(own.SCOPES, feature.get("scope", ""), edited),
        }
        for key, (_, most) in _NUMBERS.items():
            if key != "income" or "rp" in self._rules.currencies:
                boxes[key] = number(0, most, feature.get(key, 0), edited)
        return boxes

    def _icon(self, icon: str) -> Editor:
        def pick() -> None:
            nonlocal icon
            if run(picker := IconPicker(self.window())) and picker.chosen:
                icon = picker.chosen
                self._show(self.value())
                self._edited()

        chip = button("Change…", "chip", icon, does=pick)
        chip.setAutoDefault(False)
        return Editor(chip, lambda: icon)

    def _card(self, id: str) -> Iterator[Item]:
        boxes = self._cards[id]
        remove = button("Remove", "link", "close", does=partial(self._remove, id))
        remove.setAutoDefault(False)
        yield rule()
        yield row(line("Name", boxes["name"], 0), remove)
        yield line("Icon", boxes["icon"], 120)
        yield line("Territories, with commas", boxes["territories"], 0)
        yield line("On the map", boxes["about"], 0)
        yield line("On battle sheets", boxes["reminder"], 0)
        yield line("Where that holds", boxes["scope"], 0)
        yield from (line(_NUMBERS[key][0], boxes[key], 120) for key in boxes if key in _NUMBERS)

    def _add_one(self) -> None:
        self._show(self.value() | {"": {"name": "New feature", "icon": "star"}})
        name = self._cards[""]["name"].widget
        assert isinstance(name, QLineEdit)
        name.setFocus()
        name.selectAll()
        self._edited()

    def _remove(self, id: str) -> None:
        del self._cards[id]
        self._show(self.value())
        self._edited()


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


def _id_for(name: str, taken: set[str]) -> str:
    stem = "_".join(re.findall("[a-z]+", name.lower()))[:36] or "feature"
    taken = {*taken, *FEATURE_RULES.shipped().features, "none"}
    return next(id for n in count(1) if (id := f"{stem}_{n}" if n > 1 else stem) not in taken)
