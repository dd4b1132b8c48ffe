"""The fixtures and the table, in the map's place."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from forlorn.app.desktop.panels.standings import StandingsPanel
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.glyphs import hex_glyph
from forlorn.app.desktop.widgets.layout import Item, Scroll, card, column, frame, refill, row, rule
from forlorn.app.desktop.widgets.marks import Emblem, Icon, marks
from forlorn.app.desktop.widgets.notes import note_card
from forlorn.app.desktop.widgets.sketch import Box, Rule, Words, across, down
from forlorn.app.desktop.widgets.text import Line, label, tag
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.notes import Section
from forlorn.rules.reports.league import Game, League


class LeaguePanel(QFrame):
    game_clicked = Signal(tuple)  # its players

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "backdrop")
        self.setAccessibleName("Fixtures and table")
        self.standings = StandingsPanel()
        self._fixtures = Scroll(gap=10, margins=(24, 20, 12, 20))
        self._leader, self._results = column(), column(gap=10)
        table = frame(column(self._leader, self.standings, gap=10, margins=(8, 12, 8, 8)), "card")
        right = Scroll(gap=10, margins=(12, 20, 24, 20))
        right.fill(label("League table", "title"), table, self._results)
        left = column(self._fixtures, grows=self._fixtures)
        layout = row(left, right, gap=0, grows=left)
        layout.setStretchFactor(right, 1)
        self.setLayout(layout)

    def show_league(self, league: League, viewer: str) -> None:
        self.standings.show_standings(league.standings, viewer)
        refill(self._leader, *_leader(league))
        past = [item for turn in league.results for item in _results(turn, league)]
        title = [Drawing(Box(Words("Results", "title"), (0, 10, 0, 0)))] if past else []
        # Once nothing is left to play, the results take the fixtures' room.
        over = bool(league.heading.outcome and league.no_games and past)
        refill(self._results, *([] if over else [*title, *past]))
        self._fixtures.fill(
            *([label("Results", "title"), *past] if over else self._to_play(league))
        )

    def _to_play(self, league: League) -> Iterator[Item]:
        yield row(tag("Fixtures", "title"), None, tag(league.heading.turn, "muted"))
        yield from map(self._game, league.games)
        for section in league.sections:
            yield column(label(section.title, "caption"), margins=(2, 6, 0, 0))
            notes = section.notes
            yield note_card(notes, league.banners) if notes else card(label(section.empty, "muted"))
        if league.no_games:
            yield card(label(league.no_games, "muted"))

    def _game(self, game: Game) -> Tile:
        state = Words(game.state, "caption", "" if game.over else "accent", "tag")
        number = Words(str(game.number), "strong", "accent", "tag")
        lines = [across(number, Words(game.title, "muted", fit="cut"), state), Rule()]
        for place, side in enumerate(game.sides):
            won = side.id == game.winner
            tone = "muted" if game.winner and not won else ""
            score = [Words(str(game.scores[place]), "heading", tone, "tag")] if game.scores else []
            trophy = [Icon("trophy", "accent")] if won else []
            name = Words(side.name, "strong" if won else "name", tone, "cut")
            lines.append(across(Emblem(side, size=22), name, *trophy, None, *score))
        content = Box(down(*lines, gap=5), (14, 9, 14, 10))
        tile = Tile(f"Game {game.number}", content)
        tile.setAccessibleDescription(" against ".join(side.name for side in game.sides))
        tile.clicked.connect(partial(self._click, game))
        return tile

    def _click(self, game: Game) -> None:
        self.game_clicked.emit(tuple(side.id for side in game.sides))


def _leader(league: League) -> Iterator[Item]:
    first = [standing.banner for standing in league.standings.rows if standing.rank == 1]
    if len(first) == 1:
        caption = tag("Winner" if league.heading.outcome else "In the lead", "caption", "accent")
        words = column(None, caption, Line(first[0].name, "heading"), None, gap=0)
        yield row(hex_glyph("", first[0], 56), words, None, gap=12, margins=(6, 0, 8, 0))
        yield rule()


def _results(turn: Section, league: League) -> Iterator[Drawing]:
    lines = []
    for note in turn.notes:
        words = down(Words(note.title), *([Words(note.text, "small")] if note.text else []), gap=0)
        pictures = marks(league.banners, note.player, note.icon, "muted")
        lines.append(across(*pictures, words, top=True))
    yield Drawing(Box(down(Words(turn.title, "caption"), *lines, gap=4), (2, 0, 0, 2)))
