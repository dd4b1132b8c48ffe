"""The middle of the window: the map or the fixtures, or a scoreboard while a score is kept."""

from functools import cached_property

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from forlorn.app.desktop.map_view.view import MapView
from forlorn.app.desktop.panels.battle_card import KEEP_SCORE
from forlorn.app.desktop.panels.big_score import ScoreScreen
from forlorn.app.desktop.panels.league import LeaguePanel
from forlorn.app.desktop.panels.results import gathered
from forlorn.app.desktop.panels.scoreboard import ScoreboardPanel
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.widgets.text import button
from forlorn.campaign.prompts import RollDice
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.course import CompanionQuestion
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from forlorn.rules.mechanics.companion.scorecard import Scorecard
from forlorn.rules.reports.league import league
from forlorn.rules.tools.one_off import is_one_off


class Centre(QStackedWidget):
    prompt_chosen = Signal(str)
    total_clicked = Signal(str, str)  # player, currency
    player_clicked = Signal(str)

    def __init__(self, session: Session, map: MapView) -> None:
        super().__init__()
        self._session, self._map = session, map
        self._battle = ""  # whose companion is on show
        self._prompt_id = ""  # that was on show with it
        self._opening = True
        self.has_map = bool(session.campaign.rules.map)
        self._enlarged = ""  # the battle on the score screen, which it follows wherever we turn
        self.addWidget(map)
        # In a long list of questions the companion is easily missed.
        self.invitation = button(KEEP_SCORE, icon="scoreboard-outline")
        self.invitation.clicked.connect(lambda: self.prompt_chosen.emit(self._invited()))
        if self.has_map:
            map.set_map(session.campaign.map)

    # Many campaigns need none of these three, so each is made when it is first shown.

    @cached_property
    def league(self) -> LeaguePanel:
        panel = LeaguePanel()
        panel.game_clicked.connect(self._choose_game)
        panel.standings.total_clicked.connect(self.total_clicked)
        panel.standings.player_clicked.connect(self.player_clicked)
        self.addWidget(panel)
        return panel

    @cached_property
    def scoreboard(self) -> ScoreboardPanel:
        panel = ScoreboardPanel()
        panel.enlarged.connect(self._enlarge)
        self.addWidget(panel)
        return panel

    @cached_property
    def score_screen(self) -> ScoreScreen:
        return ScoreScreen(self)

    @property
    def keeping_score(self) -> bool:
        return isinstance(self.currentWidget(), ScoreboardPanel)

    @property
    def shows_league(self) -> bool:
        return isinstance(self.currentWidget(), LeaguePanel)

    def show_session(self) -> None:
        """Before the Now panel, whose question this may change."""
        self._follow_companion()
        view = self._session.view
        battle = view.find(Battle, self._battle)
        if battle and (board := scoreboard(view, battle)):
            self.scoreboard.show_scoreboard(board)
            self.setCurrentWidget(self.scoreboard)
        elif self.has_map:
            self.setCurrentWidget(self._map)
        else:
            self.league.show_league(league(view), self._session.player)
            self.setCurrentWidget(self.league)
        if self._enlarged and self.score_screen.isVisible():
            self._show_afar()
        on_a_card = self._session.current in gathered(self._session.prompts, view)
        self.invitation.setVisible(bool(self._invited()) and not on_a_card)

    def _enlarge(self) -> None:
        self._enlarged = self._battle
        self._show_afar()
        self.score_screen.showMaximized()

    def _show_afar(self) -> None:
        public = self._session.campaign.view()
        battle = public.find(Battle, self._enlarged)
        if battle and (board := scoreboard(public, battle)):
            self.score_screen.show_scoreboard(board)
        else:
            self.score_screen.close()

    def _invited(self) -> str:
        """The companion's prompt for the battle whose result is being asked, if it has one."""
        step = current.step if (current := self._session.current) else None
        return next((id for id, asked in self._companions().items() if asked.result == step), "")

    def _companions(self) -> dict[str, CompanionQuestion]:
        """Their open questions, by prompt."""
        prompts = self._session.prompts
        return {a.id: a.step for a in prompts if isinstance(a.step, CompanionQuestion)}

    def _follow_companion(self) -> None:
        """Stay with a game from round to round and through its dice, until the user leaves it."""
        session = self._session
        prompts, asked = session.prompts, self._companions()
        # Only a question that is optional has to be sought out.
        offered = {asked[a.id].battle: a.id for a in prompts if a.id in asked and a.optional}
        if self._opening and offered:
            # Take up a game that was left in progress. A one-off game is all that there is to do.
            self._opening, view = False, session.view
            for battle, id in offered.items():
                if view.find(Scorecard, battle) or is_one_off(view):
                    session.choose(id)
        elif self._battle in offered and all(a.id != self._prompt_id for a in prompts):
            session.choose(offered[self._battle])
        current = session.current
        self._prompt_id = current.id if current else ""
        if current is None or current.kind != RollDice.kind:
            self._battle = asked[self._prompt_id].battle if self._prompt_id in asked else ""

    def _choose_game(self, players: tuple[str, ...]) -> None:
        session = self._session
        theirs = [a for a in session.prompts if a.prompt and set(a.prompt.players) == set(players)]
        if theirs:
            # Where a game has several questions, each click takes the next.
            current = session.current
            place = theirs.index(current) + 1 if current in theirs else 0
            self.prompt_chosen.emit(theirs[place % len(theirs)].id)
