"""The page that seats the players."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRegularExpression, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QColorDialog, QComboBox, QLineEdit, QWidget

from forlorn.app.desktop.start.wizard.page import Page
from forlorn.app.desktop.widgets.layout import Scroll, column, row, tab_in_order
from forlorn.app.desktop.widgets.text import button, tag
from forlorn.app.desktop.widgets.tiles import ENTER
from forlorn.app.desktop.widgets.wheel import guard_wheel
from forlorn.app.painting.emblems import emblem_icon
from forlorn.campaign.colours import COLOURS
from forlorn.campaign.crests import EMBLEMS
from forlorn.campaign.players import Entrant
from forlorn.campaign.ruleset import RuleSet

_USUAL_PLAYERS = 3
_COLOUR_WIDTH, _EMBLEM_WIDTH, _PIN_WIDTH, _REMOVE_WIDTH = 76, 136, 110, 34


class PlayerRow(QWidget):
    edited = Signal()

    def __init__(self, colour: str, emblem: str) -> None:
        super().__init__()
        self.name = QLineEdit()
        self.colour = QComboBox(iconSize=QSize(18, 18), maxVisibleItems=16)
        self.emblem = QComboBox(iconSize=QSize(18, 18), maxVisibleItems=16)
        self.pin = QLineEdit(placeholderText="Optional", echoMode=QLineEdit.EchoMode.Password)
        self.remove = button("", "fold", "close")
        self.pin.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]*"), self))
        self.colour.addItem("More…")
        for each in COLOURS:
            self._offer(each)
        for each in EMBLEMS:
            self.emblem.addItem(each.capitalize(), each)
        self.emblem.setCurrentIndex(EMBLEMS.index(emblem))
        self._wear(colour)

        self.colour.activated.connect(self._colour_chosen)
        self.name.textChanged.connect(self.edited)
        self.pin.textChanged.connect(self.edited)
        self.emblem.activated.connect(self.edited)
        self.setLayout(
            row(*_in_columns(self.name, self.colour, self.emblem, self.pin, self.remove))
        )

    def set_seat(self, seat: int) -> None:
        who = f"Player {seat}"
        self.name.setPlaceholderText(who)
        self.remove.setAccessibleName(f"Remove {who}")
        self.remove.setToolTip("Remove this player")
        parts = {"name": self.name, "colour": self.colour, "emblem": self.emblem, "PIN": self.pin}
        for part, widget in parts.items():
            widget.setAccessibleName(f"{who} {part}")

    def entrant(self) -> Entrant:
        name = self.name.text().strip() or self.name.placeholderText()
        return Entrant(name, self._worn, self.emblem.currentData(), self.pin.text())

    def _colour_chosen(self) -> None:
        if colour := self.colour.currentData():
            self._wear(colour)
        else:
            picked = QColorDialog.getColor(QColor(self._worn), self, "Choose a colour")
            self._wear(picked.name().upper() if picked.isValid() else self._worn)
        self.edited.emit()

    def _wear(self, colour: str) -> None:
        self._worn = colour
        if self.colour.findData(colour) < 0:
            self._offer(colour)
        self.colour.setCurrentIndex(self.colour.findData(colour))
        for index, emblem in enumerate(EMBLEMS):
            self.emblem.setItemIcon(index, emblem_icon(emblem, colour))

    def _offer(self, colour: str) -> None:
        place = self.colour.count() - 1
        self.colour.insertItem(place, emblem_icon("square", colour), "", colour)
        self.colour.setItemData(place, f"Colour {place + 1}", Qt.ItemDataRole.AccessibleTextRole)


class PlayersPage(Page):
    step = "Players"
    icon = "account-multiple"
    title = "Who is playing?"
    text = "Name each player or their army. A PIN of 4 to 8 digits keeps rivals out of a seat."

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
        self._more = button("Add a player", icon="plus", does=self._add_and_name)
        titles = (tag(title, "caption") for title in ("Name", "Colour", "Emblem", "PIN", ""))
        footer = row(self._more, self._count, None, gap=14, margins=(0, 6, 0, 0))
        self.setLayout(column(row(*_in_columns(*titles)), self._scroll, footer, None))
        self._rules = rules
        for _ in range(min(_USUAL_PLAYERS, rules.most_players)):
            self._add()
        self.set_rules(rules)

    def set_rules(self, rules: RuleSet) -> None:
        self._rules = rules
        while len(self.rows) < rules.fewest_players:
            self._add()
        self._renumber()

    def entrants(self) -> list[Entrant]:
        return [each.entrant() for each in self.rows if not self._is_unused(each)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes down the rows and adds more. In a last row with no name, it ends the list."""
        typing = next((r for r in self.rows if self.focusWidget() in (r.name, r.pin)), None)
        if event.key() not in ENTER or not typing:
            super().keyPressEvent(event)
        elif typing is not self.rows[-1]:
            self._go_to(self.rows[self.rows.index(typing) + 1])
        elif not typing.name.text().strip():
            super().keyPressEvent(event)
        elif self._more.isEnabled():
            self._add_and_name()
            self._spare = self.rows[-1]
            self._recount()

    def _is_unused(self, player: PlayerRow) -> bool:
        """Enter after the last name must not seat somebody called "Player 6"."""
        blank = not (player.name.text().strip() or player.pin.text())
        return blank and player is self._spare and len(self.rows) > self._rules.fewest_players

    def _add(self) -> None:
        self._spare = None
        seated = self.entrants()
        new = PlayerRow(
            _least_used(COLOURS, [each.colour for each in seated]),
            _least_used(EMBLEMS, [each.emblem for each in seated]),
        )
        guard_wheel(new.colour, new.emblem)
        new.edited.connect(self._recount)
        new.remove.clicked.connect(partial(self._remove, new))
        self.rows.append(new)
        self._seats.addWidget(new)
        self._renumber()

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
        count, most = len(self.entrants()), self._rules.most_players
        advice = f": remove {count - most}" if count > most else ""
        self._count.setText(f"{count} players, of at most {most}{advice}")
        self.edited.emit()


def _in_columns(name: QWidget, *others: QWidget) -> list[QWidget]:
    widths = (_COLOUR_WIDTH, _EMBLEM_WIDTH, _PIN_WIDTH, _REMOVE_WIDTH)
    for widget, width in zip(others, widths, strict=True):
        widget.setFixedWidth(width)
    return [name, *others]


def _least_used(choices: Sequence[str], used: Sequence[str]) -> str:
    return min(choices, key=used.count)
