"""Leads through the pages, and founds the campaign."""

from PySide6.QtWidgets import QDialog, QHBoxLayout, QStackedWidget, QWidget

from forlorn.app.desktop.start.brand import wordmark
from forlorn.app.desktop.start.wizard.map import MapPage
from forlorn.app.desktop.start.wizard.naming import NamingPage
from forlorn.app.desktop.start.wizard.options import OptionsPage
from forlorn.app.desktop.start.wizard.page import Page
from forlorn.app.desktop.start.wizard.players import PlayersPage
from forlorn.app.desktop.start.wizard.rules import RulesPage
from forlorn.app.desktop.widgets.glyphs import hex_glyph
from forlorn.app.desktop.widgets.layout import (
    column,
    frame,
    refill,
    row,
    rule,
    size_within_screen,
    tab_in_order,
)
from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.app.desktop.widgets.text import breakable, button, label, tag
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.founding import Founding
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import NO_MAP, Map
from forlorn.map.progress import report


class NewCampaignWizard(QDialog):
    campaign: Campaign  # once accepted: saved and open

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("New campaign")
        self._rules = RulesPage()
        report()  # the first time, these pages load every rule set and the graph library
        self._map = MapPage(self._rules.rules)
        self._players = PlayersPage(self._rules.rules)
        report()
        self._options = OptionsPage(self._rules.rules)
        self._naming = NamingPage()
        self._all_pages = [self._rules, self._map, self._players, self._options, self._naming]
        self._stack = QStackedWidget()
        self._steps = column(gap=14)
        self._title, self._text = label("", "title"), label("", "muted")
        self._problem = label("", tone="bad")
        self._back = button("Back", does=self._go_back)
        self._next = button("Next", "primary", does=self._go_on)
        self._cancel = button("Cancel", does=self.reject)
        self._lay_out()

        for page in self._all_pages:
            self._stack.addWidget(page)
            page.edited.connect(self._problem.hide)
            page.failed.connect(self._complain)
        self._rules.edited.connect(self._rules_changed)
        self._next.setDefault(True)
        self._turn_to(0)

    def use_map(self, map: Map | None, rules: RuleSet) -> None:
        """Begin with these rules, and a map that was checked against them, or else their own."""
        self._rules.choose(rules)
        if map:
            self._map.offer(map)
        else:
            self._turn_to(1)

    def _lay_out(self) -> None:
        side = frame(
            column(wordmark(22), self._steps, None, gap=32, margins=(22, 26, 16, 22)),
            "backdrop",
            width=180,
        )
        for each in (self._cancel, self._back, self._next):
            each.setMinimumWidth(96)
        main = column(
            column(self._title, self._text, gap=2),
            self._stack,
            self._problem,
            row(self._cancel, None, self._back, self._next),
            gap=16,
            margins=(28, 22, 28, 20),
            grows=self._stack,
        )
        self.setLayout(row(side, rule(upright=True), main, gap=0))
        self.setMinimumSize(860, 480)
        size_within_screen(self, 1020, 640)

    @property
    def _pages(self) -> list[Page]:
        return [page for page in self._all_pages if page is not self._map or self._rules.rules.map]

    @property
    def _index(self) -> int:
        return next(n for n, page in enumerate(self._pages) if page is self._stack.currentWidget())

    def _rules_changed(self) -> None:
        for page in (self._map, self._players, self._options):
            if page in self._pages:
                page.set_rules(self._rules.rules)
        self._list_steps()

    def _list_steps(self) -> None:
        refill(self._steps, *(_step(page, n, self._index) for n, page in enumerate(self._pages)))

    def _founding(self, name: str = "Unnamed") -> Founding:
        entrants = self._players.entrants()
        return Founding(
            name=name,
            rules=self._rules.rules,
            map=self._map.map_for(len(entrants)) if self._rules.rules.map else NO_MAP,
            entrants=entrants,
            options=self._options.options(),
            data=self._options.data(),
        )

    def _go_back(self) -> None:
        self._turn_to(self._index - 1)

    def _go_on(self) -> None:
        page = self._stack.currentWidget()
        try:
            if page is self._naming:
                self._create()
                return
            if page is self._map:
                self._map.check()
            elif page is not self._rules:
                self._founding().records()
        except CampaignError as error:
            self._complain(str(error))
        else:
            self._turn_to(self._index + 1)

    def _create(self) -> None:
        def found() -> Campaign:
            report("Founding the campaign…")
            campaign = Campaign.found(self._founding(self._naming.name()))
            report()
            return campaign

        if campaign := unless_cancelled(self, found):
            campaign.save_as(self._naming.path())
            self.campaign = campaign
            self.accept()

    def _complain(self, problem: str) -> None:
        self._problem.setText(breakable(problem))
        self._problem.show()

    def _turn_to(self, index: int) -> None:
        page = self._pages[index]
        if page is self._naming:
            self._naming.summarise(self._founding())
        elif page is self._players and self._map in self._pages:
            self._players.set_most(self._map.most_players())
        self._stack.setCurrentWidget(page)
        self._title.setText(page.title)
        self._text.setText(page.text)
        self._problem.hide()
        self._back.setEnabled(index > 0)
        self._next.setText("Create" if page is self._naming else "Next")
        self._list_steps()
        tab_in_order(page, self._next, self._back, self._cancel)
        page.setFocus()


def _step(page: Page, index: int, current: int) -> QHBoxLayout:
    tone = "accent" if index == current else "muted"
    icon = "check" if index < current else page.icon
    name = tag(page.step, "strong" if index == current else "name", tone)
    return row(hex_glyph(icon, None, 36, tone), name, None, gap=10)
