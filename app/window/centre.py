"""The middle of the window: the map, or the fixtures and the table if there is none."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from forlorn.app.mapview.view import MapView
from forlorn.app.panels.league import LeaguePanel
from forlorn.app.widgets.layout import column
from forlorn.app.window.session import Session
from forlorn.rules.reports.league import league


class Centre(QFrame):
    prompt_chosen = Signal(str)
    total_clicked = Signal(str, str)  # player, currency

    def __init__(self, session: Session, map: MapView) -> None:
        super().__init__()
        self._session = session
        self.has_map = bool(session.campaign.rules.map)
        self.league = LeaguePanel()
        self.league.game_clicked.connect(self._choose_game)
        self.league.standings.total_clicked.connect(self.total_clicked)
        self.setLayout(column(map, self.league, gap=0))
        (self.league if self.has_map else map).hide()
        if self.has_map:
            map.set_map(session.campaign.map)

    def show_session(self) -> None:
        if not self.has_map:
            self.league.show_league(league(self._session.view), self._session.player)

    def _choose_game(self, players: tuple[str, ...]) -> None:
        session = self._session
        theirs = [a for a in session.prompts if a.prompt and set(a.prompt.players) == set(players)]
        if theirs:
            # Where a game has several questions, each click takes the next.
            current = session.current
            place = theirs.index(current) + 1 if current in theirs else 0
            self.prompt_chosen.emit(theirs[place % len(theirs)].id)
