"""The page that seats the players."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from forlorn.app.desktop.start.wizard.page import Page
from forlorn.app.desktop.widgets.crest_maker import CrestMaker, entrant_of, swatch
from forlorn.app.desktop.widgets.layout import Scroll, column, row, tab_in_order
from forlorn.app.desktop.widgets.messages import run
from forlorn.app.desktop.widgets.text import button, label, tag
from forlorn.app.desktop.widgets.tiles import ENTER
from forlorn.app.painting.crests import crest_icon
from forlorn.campaign.colours import COLOURS, likeness
from forlorn.campaign.crests import EMBLEMS, usual_crest
from forlorn.campaign.players import Entrant
from forlorn.campaign.ruleset import RuleSet
from forlorn.rules.mechanics.display.board import Banner

_USUAL_PLAYERS = 3
_CREST_WIDTH, _PIN_WIDTH, _REMOVE_WIDTH = 52, 110, 34


class PlayerRow(QWidget):
    edited = Signal()

    def __init__(self, banner: Banner) -> None:
        super().__init__()
        self.name, self.person = QLineEdit(), QLineEdit(placeholderText="Optional")
        self.crest = swatch("Change the colour and crest", 30)
        self.pin = QLineEdit(placeholderText="Optional", echoMode=QLineEdit.EchoMode.Password)
        self.remove = button("", "fold", "close")
        self.pin.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]*"), self))
        self.wear(banner)
        for box in (self.name, self.person, self.pin):
            box.textChanged.connect(self.edited)
        self.setLayout(row(*_in_columns(self.name, self.person, self.crest, self.pin, self.remove)))

    def set_seat(self, seat: int) -> None:
        who = f"Player {seat}"
        self.name.setPlaceholderText(who)
        self.remove.setAccessibleName(f"Remove {who}")
        self.remove.setToolTip("Remove this player")
        parts = {"name": self.name, "person": self.person, "crest": self.crest, "PIN": self.pin}
        for part, widget in parts.items():
            widget.setAccessibleName(f"{who} {part}")

    def banner(self) -> Banner:
        return replace(self._worn, name=self.name.text().strip(), person=self.person.text().strip())

    def entrant(self) -> Entrant:
        """With no faction named, they go by their own name."""
        banner = self.banner()
        if not banner.name:
            banner = replace(banner, name=banner.person or self.name.placeholderText(), person="")
        return entrant_of(banner, self.pin.text())

    def wear(self, banner: Banner) -> None:
        self._worn = banner
        self.name.setText(banner.name)
        self.person.setText(banner.person)
        self.crest.setIcon(crest_icon(banner))
        self.edited.emit()


class PlayersPage(Page):
    step = "Players"
    icon = "account-multiple"
    title = "Who is playing?"
    text = "Click a crest to change it. A PIN of 4 to 8 digits keeps rivals out of a seat."

    def __init__(self, rules: RuleSet) -> None:
        super().__init__()
        self.rows: list[PlayerRow] = []
        self._spare: PlayerRow | None = None  # the row that Enter made last
        self._seats = column(gap=6)
        self._scroll = Scroll(margins=(0, 0, 0, 2))
        self._scroll.fill(self._seats)
        # A new row has no place to scroll to until the list has grown.
        self._scroll.verticalScrollBar().rangeChanged.connect(self._keep_focus_in_sight)
        self._count = tag("", "muted")
        self.warning = label("", tone="bad")
        self._more = button("Add a player", icon="plus", does=self._add_and_name)
        titles = (tag(title, "caption") for title in ("Faction", "Played by", "Crest", "PIN", ""))
        footer = row(self._more, self._count, None, gap=14, margins=(0, 6, 0, 0))
        self.setLayout(column(row(*_in_columns(*titles)), self._scroll, footer, self.warning, None))
        self._rules, self._most = rules, rules.most_players
        for _ in range(min(_USUAL_PLAYERS, rules.most_players)):
            self._add()
        self.set_rules(rules)

    def set_rules(self, rules: RuleSet) -> None:
        self._rules = rules
        while len(self.rows) < rules.fewest_players:
            self._add()
        self.set_most(rules.most_players)

    def set_most(self, players: int) -> None:
        """A map may seat fewer than the rules allow."""
        self._most = players
        self._renumber()

    def entrants(self) -> list[Entrant]:
        return [each.entrant() for each in self.rows if not self._is_unused(each)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes down the rows and adds more. In a last row with no name, it ends the list."""
        typing = next(
            (r for r in self.rows if self.focusWidget() in (r.name, r.person, r.pin)), None
        )
        if event.key() not in ENTER or not typing:
            super().keyPressEvent(event)
        elif typing is not self.rows[-1]:
            self._go_to(self.rows[self.rows.index(typing) + 1])
        elif not (typing.name.text() + typing.person.text()).strip():
            super().keyPressEvent(event)
        elif self._more.isEnabled():
            self._add_and_name()
            self._spare = self.rows[-1]
            self._recount()

    def _is_unused(self, player: PlayerRow) -> bool:
        """Enter after the last name must not seat somebody called "Player 6"."""
        blank = not any(box.text().strip() for box in (player.name, player.person, player.pin))
        return blank and player is self._spare and len(self.rows) > self._rules.fewest_players

    def _add(self) -> None:
        self._spare = None
        seated = self.entrants()
        colour = _least_used(COLOURS, [each.colour for each in seated])
        emblem = _least_used(EMBLEMS, [each.emblem for each in seated])
        new = PlayerRow(Banner("", "", colour, emblem, usual_crest(EMBLEMS.index(emblem))))
        new.crest.clicked.connect(partial(self._make_crest, new))
        new.edited.connect(self._recount)
        new.remove.clicked.connect(partial(self._remove, new))
        self.rows.append(new)
        self._seats.addWidget(new)
        self._renumber()

    def _make_crest(self, player: PlayerRow) -> None:
        others = (each.entrant() for each in self.rows if each is not player)
        run(CrestMaker(player.banner(), {b.name: b.colour for b in others}, player.wear, self))

    def _add_and_name(self) -> None:
        self._add()
        self._go_to(self.rows[-1])

    def _go_to(self, player: PlayerRow) -> None:
        player.name.setFocus()
        self._keep_focus_in_sight()

    def _keep_focus_in_sight(self) -> None:
        if (focused := self.focusWidget()) and self._scroll.isAncestorOf(focused):
            self._scroll.ensureWidgetVisible(focused)

    def _remove(self, player: PlayerRow) -> None:
        self.rows.remove(player)
        player.hide()
        player.deleteLater()
        self._renumber()

    def _renumber(self) -> None:
        count, rules = len(self.rows), self._rules
        for seat, each in enumerate(self.rows, 1):
            each.set_seat(seat)
            each.remove.setEnabled(count > rules.fewest_players)
        self._more.setEnabled(count < rules.most_players)
        self.setFocusProxy(self.rows[0].name)
        tab_in_order(*self.rows, self._more)
        self._recount()

    def _recount(self) -> None:
        count, most = len(self.entrants()), self._most
        where = " on this map" if most < self._rules.most_players else ""
        advice = f": remove {count - most}" if count > most else ""
        if where and advice:
            advice += ", or go back for a larger one"
        self._count.setText(f"{count} players, of at most {most}{where}{advice}")
        self.warning.setText(likeness({each.name: each.colour for each in self.entrants()}))
        self.edited.emit()


def _in_columns(name: QWidget, person: QWidget, *others: QWidget) -> list[QWidget]:
    widths = (_CREST_WIDTH, _PIN_WIDTH, _REMOVE_WIDTH)
    for widget, width in zip(others, widths, strict=True):
        widget.setFixedWidth(width)
    return [name, person, *others]


def _least_used(choices: Sequence[str], used: Sequence[str]) -> str:
    return min(choices, key=used.count)
