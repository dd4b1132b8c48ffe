"""Asks for a one-off game's mission and players."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QWidget

from forlorn.app.desktop.widgets.folders import keep_in_data_folder
from forlorn.app.desktop.widgets.layout import column, row
from forlorn.app.desktop.widgets.text import breakable, button, label, named, tag
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.ruleset import DICE, OneOff
from forlorn.rules.catalogue import one_offs
from forlorn.rules.tools.one_off import found_one_off


class OneOffDialog(QDialog):
    campaign: Campaign  # once accepted

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("One-off game")
        self._games = list(one_offs())
        self._game = named("Game", QComboBox(maxVisibleItems=len(self._games)))
        self._game.addItems([game.title for game in self._games])
        self._summary = label("", "muted")
        self._summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._summary.setMinimumHeight(58)
        seats = range(1, max(max(game.players) for game in self._games) + 1)
        self._names = [QLineEdit() for _ in seats]
        self._dice = named(DICE.label, QComboBox())
        for value, text in DICE.choices.items():
            self._dice.addItem(text, value)
        self._problem = label("", tone="bad")
        self._lay_out()

        self._game.currentIndexChanged.connect(self._show_game)
        for seat, name in enumerate(self._names, 1):
            name.setAccessibleName(f"Player {seat}")
            name.textChanged.connect(self._problem.hide)
        self._show_game()

    def accept(self) -> None:
        game = self._chosen
        typed = [name.text().strip() for name in self._names[: max(game.players)]]
        names = [
            name or f"Player {seat}"
            for seat, name in enumerate(typed, 1)
            if name or seat <= min(game.players)
        ]
        try:
            self.campaign = found_one_off(game, names, self._dice.currentData())
            keep_in_data_folder(self.campaign, game.title)
        except CampaignError as error:
            self._problem.setText(breakable(str(error)))
            self._problem.show()
        else:
            super().accept()

    @property
    def _chosen(self) -> OneOff:
        return self._games[self._game.currentIndex()]

    def _lay_out(self) -> None:
        play = button("Play", "primary", does=self.accept)
        cancel = button("Cancel", does=self.reject)
        for each in (play, cancel):
            each.setMinimumWidth(96)
        advice = label("It is saved as you play, and listed with your recent campaigns.", "muted")
        layout = column(
            column(label("A one-off game", "title"), advice, gap=2),
            column(tag("Game", "caption"), self._game, self._summary, gap=6),
            column(tag("Players", "caption"), *self._names, gap=6),
            column(tag(DICE.label, "caption"), self._dice, gap=6),
            self._problem,
            None,
            row(cancel, None, play),
            gap=16,
            margins=(28, 22, 28, 20),
        )
        self.setLayout(layout)
        self.setMinimumWidth(480)
        play.setDefault(True)

    def _show_game(self) -> None:
        game = self._chosen
        self._summary.setText(game.summary)
        self._problem.hide()
        for seat, name in enumerate(self._names, 1):
            name.setVisible(seat <= max(game.players))
            name.setPlaceholderText(f"Player {seat}" if seat <= min(game.players) else "Optional")
