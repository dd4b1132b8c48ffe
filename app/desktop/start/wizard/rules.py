"""The page that chooses a rule set."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFileDialog

from forlorn.app.desktop.start.help import HelpWindow
from forlorn.app.desktop.start.wizard.page import Page
from forlorn.app.desktop.widgets.layout import Scroll, card, column, refill, row
from forlorn.app.desktop.widgets.text import button, label, tag
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.errors import Refusal
from forlorn.campaign.ruleset import RuleSet
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS, on_offer, rule_set

_PADDING = (14, 9, 14, 10)


class RulesPage(Page):
    step = "Rules"
    icon = "book-open-variant"
    title = "Which rules will you play?"
    text = "Forlorn runs everything between the battles. Those you fight on the table."

    def __init__(self) -> None:
        super().__init__()
        self.rules = RULE_SETS[DEFAULT_RULES]
        self._offered = list(on_offer().values())
        self._choices = Scroll(gap=6)
        self._list_rules(self.rules)
        design = button("Design your own…", "link", "pencil-ruler", does=self._design)
        browse = button("Use your club's own…", "link", "folder-open", does=self._browse)
        read = button("Read these rules", "link", "book-open-variant", does=self._read)
        self._phases = column(gap=9)
        turn = card(tag("Each turn", "caption"), self._phases, None, row(read, None))
        turn.setFixedWidth(180)
        self.setLayout(
            row(column(self._choices, row(design, browse, None, gap=20), gap=6), turn, gap=16)
        )
        self._list_phases()

    def choose(self, rules: RuleSet) -> None:
        """They are added to the list if they are a club's own."""
        self._offered += [rules] * (rules not in self._offered)
        self._list_rules(rules)
        self._choose(rules, True)

    def _list_rules(self, chosen: RuleSet) -> None:
        tiles = {rules: _tile(rules) for rules in self._offered}
        shipped, own = [*tiles.values()][: len(RULE_SETS)], [*tiles.values()][len(RULE_SETS) :]
        self._choices.fill(*shipped, tag("For any game, and yours to change", "caption"), *own)
        tiles[chosen].setChecked(True)
        self.setFocusProxy(tiles[chosen])
        QTimer.singleShot(
            0, tiles[chosen], partial(self._choices.ensureWidgetVisible, tiles[chosen])
        )
        for rules, tile in tiles.items():
            tile.toggled.connect(partial(self._choose, rules))

    def _browse(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Open a definition", "", "Definitions (*.toml)")
        try:
            if path:
                self.choose(rule_set(path))
        except Refusal as refusal:
            self.failed.emit(str(refusal))

    def _design(self) -> None:
        from forlorn.app.desktop.designer.window import open_over  # only when it is wanted

        def take(rules: RuleSet) -> None:
            if designer.close():  # which offers to save them: the wizard may yet be cancelled
                self.choose(rules)

        designer = open_over(self, getattr(self.rules, "definition", None), "Use these rules")
        designer.ready.connect(take)

    def _choose(self, rules: RuleSet, chosen: bool) -> None:
        if chosen:
            self.rules = rules
            self._list_phases()
            self.edited.emit()

    def _list_phases(self) -> None:
        lines = (
            row(tag(str(number), "strong", "accent"), tag(phase.title, "name"), None, gap=12)
            for number, phase in enumerate(self.rules.phases, 1)
        )
        refill(self._phases, *lines)

    def _read(self) -> None:
        book = HelpWindow(self.rules, self)
        book.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        book.show_topic()


def _tile(rules: RuleSet) -> Tile:
    """Two lines, so that all of them fit on the page together."""
    players = f"{rules.fewest_players} to {rules.most_players} players"
    facts = tag(f"{'On a map' if rules.map else 'No map'} · {players}", "small")
    head = row(tag(rules.title, "strong"), None, facts)
    words = column(head, label(rules.summary, "muted"), gap=2, margins=_PADDING)
    tile = Tile(rules.title, words, one_of=True)
    tile.setAccessibleDescription(rules.summary)
    return tile
