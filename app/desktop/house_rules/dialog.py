"""The dialog in which options and house rules are changed, loaded and saved."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QListWidget, QWidget

from forlorn.app.desktop.house_rules.editors import Editor, line, option_editor, setting_editor
from forlorn.app.desktop.house_rules.redefining import redefine_from
from forlorn.app.desktop.printing.dialog import PackDialog
from forlorn.app.desktop.widgets.folders import choose_place
from forlorn.app.desktop.widgets.layout import (
    Scroll,
    column,
    refill,
    row,
    rule,
    size_within_screen,
    tab_in_order,
)
from forlorn.app.desktop.widgets.messages import confirm, run, show_error
from forlorn.app.desktop.widgets.text import breakable, button, label, named, tooltip
from forlorn.app.desktop.widgets.theme import restyle
from forlorn.app.printing.rule_book.pages import RulesPack
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError, Refusal
from forlorn.campaign.ruleset import RuleSet
from forlorn.resources.disk import WriteError, write_file
from forlorn.rules.catalogue import shipped_rules
from forlorn.rules.mechanics.missions.scenario import shelves
from forlorn.rules.mechanics.words import count
from forlorn.rules.tools.house_rules.change import CHANGE_RULES
from forlorn.rules.tools.house_rules.choices import HouseRules, in_force, settled, usual
from forlorn.rules.tools.house_rules.files import SUFFIX, read_rules, rules_text
from forlorn.rules.tools.house_rules.own import MISSIONS, SENTENCES
from forlorn.rules.tools.house_rules.settings import Setting, settings

_OPTIONS = "Options"
_WIDTHS = {"number": 120, "dice": 120}
_OVER = (0, 10, 0, 0)
_KIND = "Forlorn rules"


class RulesDialog(QDialog):
    """Edits a draft, which is `chosen` once the dialog is accepted."""

    def __init__(
        self, rules: RuleSet, start: HouseRules, parent: QWidget, fixed: HouseRules | None = None
    ) -> None:
        super().__init__(parent)
        self._fixed = fixed or HouseRules()
        self._rules, self._start, self.chosen = rules, start, start
        self._folder: Path | None = None
        self._options: dict[str, Editor] = {}
        self._house: dict[str, Editor] = {}
        in_order = sorted(settings(rules).values(), key=lambda each: each.key != MISSIONS)
        self._names = [_OPTIONS, *dict.fromkeys(each.topic for each in in_order)]
        self.topics = named("Rules", QListWidget())
        self.topics.addItems(self._names)
        self._page = Scroll(gap=9, margins=(0, 0, 10, 0))
        self._own_page = column()
        self.status = label("", "small")
        self.go = button("Use these rules", "primary", "check-bold", does=self.accept)
        self._save = button("Save to a file…", does=self._save_file)
        self._loader = self._tool("Load a file…", self._load)
        self._tools = row(self._loader, self._save)
        self._lay_out()
        self._loader.setHidden(bool(rules.source()))  # before play, a definition is chosen instead
        self.topics.currentRowChanged.connect(self._show_topic)
        self.topics.setCurrentRow(0)

    def reject(self) -> None:
        text = "They have not been applied."
        if self.chosen == self._start or confirm(self, "Discard your changes?", text, "Discard"):
            super().reject()

    def accept(self) -> None:
        self.chosen = self._checked()
        super().accept()

    def _checked(self) -> HouseRules:
        checked = self.chosen.checked(self._rules)
        checked.data(self._rules)
        return checked

    def _lay_out(self) -> None:
        self.setWindowTitle("Options and house rules")
        self.topics.setProperty("role", "entries")
        self.topics.setFixedWidth(200)
        self.topics.setWordWrap(True)
        self.topics.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._save.setAutoDefault(False)
        self._title = label("", "heading")
        restore = self._tool("Restore the usual", self._restore, "link")
        head = row(self._title, restore, grows=self._title)
        page = column(head, self._page, self._own_page, gap=12)
        body = row(self.topics, rule(upright=True), page, gap=16)
        foot = row(self._tools, None, self._tool("Cancel", self.reject), self.go)
        layout = column(body, rule(), self.status, foot, gap=10, margins=(16, 18, 20, 18))
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        size_within_screen(self, 1040, 620)

    def _tool(self, text: str, work: Callable[[], None], role: str = "") -> QWidget:
        tool = button(text, role, does=work)
        tool.setAutoDefault(False)
        return tool

    def _show_topic(self) -> None:
        self.chosen |= self._fixed
        place, draft = self.topics.currentRow(), self.chosen
        options = {} if place else self._rules.options
        house = [
            s for s in settings(self._rules).values() if place and s.topic == self._names[place]
        ]
        self._options = {
            name: option_editor(option, draft.options[name], self._edited)
            for name, option in options.items()
        }
        for name in self._fixed.options.keys() & options.keys():
            self._options[name].widget.setEnabled(False)
            self._options[name].widget.setToolTip(tooltip("Settled when the campaign began"))
        self._house = {each.key: self._editor(each) for each in house}
        lines = [line(each.label, self._options[name], 0) for name, each in options.items()]
        for group, members in groupby(house, lambda setting: setting.group):
            if group:
                lines.append(column(label(group, "caption", "accent"), rule(), margins=_OVER))
            for setting in members:
                editor = self._house[setting.key]
                lines.append(line(setting.label, editor, _WIDTHS.get(setting.kind, 0)))
                editor.widget.setAccessibleName(", ".join(setting.names))
        self._title.setText(self._names[place])
        # These bring a page of their own, which scrolls.
        whole = [self._house[key].widget for key in (SENTENCES, MISSIONS) if key in self._house]
        refill(self._own_page, *whole)
        self._page.setHidden(bool(whole))
        self._page.fill(*[] if whole else lines)
        self._page.verticalScrollBar().setValue(0)
        tab_in_order(self.topics, self._page, *whole, self._save, self.go)
        self._review()

    def _editor(self, setting: Setting) -> Editor:
        value = self.chosen.house[setting.key]
        if setting.kind != "own":
            return setting_editor(setting, value, self._edited)
        if setting.key == MISSIONS:
            from forlorn.app.desktop.house_rules.missions.library import Library

            library = Library(shelves(self._rules), value, self._edited)
            return Editor(library, library.value)
        from forlorn.app.desktop.house_rules import own  # only when it is wanted

        if setting.key == SENTENCES:
            refused = partial(self._say, tone="bad")
            return own.sentence_editor(self._rules, self.chosen.house, self._edited, refused)
        features = own.FeatureEditor(self._rules, value, self._edited)
        return Editor(features, features.value)

    def _edited(self) -> None:
        self.chosen |= HouseRules(
            {name: editor.value() for name, editor in self._options.items()},
            {key: editor.value() for key, editor in self._house.items()},
        )
        self._review()

    def _review(self) -> None:
        fault, words = "", ""
        try:
            words = self._consequences(self._checked().changes_from(self._start))
        except Refusal as refusal:
            fault = str(refusal)
        self._say(fault or words, "bad" if fault else "")
        self.go.setEnabled(not fault)
        self._save.setEnabled(not fault)
        unusual = self.chosen.changes_from(usual(self._rules))
        topics = {settings(self._rules)[key].topic for key in unusual.house}
        for place, name in enumerate(self._names):
            changed = name in topics if place else unusual.options
            self.topics.item(place).setText(f"{name} · changed" if changed else name)

    def _consequences(self, changes: HouseRules) -> str:
        return "Help and the printed rules follow whatever you change."

    def _say(self, words: str, tone: str = "") -> None:
        self.status.setText(breakable(words))
        restyle(self.status, "tone", tone)

    def _restore(self) -> None:
        every, lost = usual(self._rules), "Your own are removed, and your changes are lost."
        written = MISSIONS in self._house and self.chosen.house[MISSIONS]
        if written and not confirm(self, "Restore the usual missions?", lost, "Restore"):
            return
        self.chosen |= HouseRules(
            {name: every.options[name] for name in self._options},
            {key: every.house[key] for key in self._house},
        )
        self._show_topic()

    def _load(self) -> None:
        if loaded := choose_rules_file(self, self._rules, self._folder):
            self.chosen = loaded
            self._show_topic()

    def _save_file(self) -> None:
        name = f"house-rules{SUFFIX}"
        if path := choose_place(self, "Save these rules", _KIND, name, self._folder):
            try:
                write_file(path, rules_text(self._rules, self._checked()).encode())
            except (CampaignError, WriteError) as error:
                show_error(self, "The rules were not saved", str(error))
            else:
                self._say(f"Saved as {path}", "good")


class HouseRulesDialog(RulesDialog):
    """For a campaign that is under way."""

    def __init__(self, campaign: Campaign, parent: QWidget) -> None:
        self._campaign = campaign
        self._print = button("Print the rules…", icon="printer", does=self._print_rules)
        view = campaign.view()
        super().__init__(campaign.rules, in_force(view), parent, settled(view))
        self._folder = campaign.path and campaign.path.parent
        self._print.setAutoDefault(False)
        self._print.setToolTip(tooltip("As the campaign plays them, so apply any change first"))
        self._tools.addWidget(self._print)
        self._loader.show()
        self.go.setText("Apply from now on")

    def _load(self) -> None:
        if not self._rules.source():
            super()._load()
        elif (path := _choose_file(self, self._folder)) and redefine_from(
            path, self._campaign, self
        ):
            QDialog.accept(self)  # its options belong to the definition that has gone

    def accept(self) -> None:
        try:
            if changes := self._checked().changes_from(self._start):
                self._campaign.act(CHANGE_RULES.id, asdict(changes))
        except CampaignError as error:
            self._say(str(error), "bad")
        else:
            super().accept()

    def _review(self) -> None:
        super()._review()
        self._print.setEnabled(self.chosen == self._start)
        if self.chosen == self._start or self._campaign.view().clock.finished:
            self.go.setEnabled(False)

    def _consequences(self, changes: HouseRules) -> str:
        view = self._campaign.view()
        if view.clock.finished:
            return "The campaign is over, but its rules can be saved for the next one."
        prompt = CHANGE_RULES.ask(view)
        prompt.check(asdict(changes))
        number = count(len(changes.options) + len(changes.house), "change")
        return (
            f"{number}, which the log will tell everyone. {prompt.text}" if changes else prompt.text
        )

    def _print_rules(self) -> None:
        run(rules_printer(self._campaign, self))


def rules_printer(campaign: Campaign, parent: QWidget) -> PackDialog:
    return PackDialog(campaign, parent, pack=RulesPack(campaign))


def _choose_file(parent: QWidget, folder: Path | None) -> Path | None:
    kinds = f"{_KIND} (*{SUFFIX});;All files (*)"
    name, _ = QFileDialog.getOpenFileName(parent, "Load rules", str(folder or ""), kinds)
    return Path(name) if name else None


def choose_rules_file(parent: QWidget, rules: RuleSet, folder: Path | None) -> HouseRules | None:
    path = _choose_file(parent, folder)
    try:
        return read_rules(path, shipped_rules, rules)[1] if path else None
    except Refusal as refusal:
        show_error(parent, "Those rules were not loaded", str(refusal))
        return None
