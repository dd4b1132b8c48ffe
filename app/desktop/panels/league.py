"""The table and the fixtures, in the map's place."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from forlorn.app.desktop.panels.standings import StandingsPanel
from forlorn.app.desktop.widgets.drawing import Drawing, card_of
from forlorn.app.desktop.widgets.glyphs import hex_glyph
from forlorn.app.desktop.widgets.layout import Item, Part, Scroll, column, frame, refill, row, rule
from forlorn.app.desktop.widgets.marks import Banners, Emblem, Icon
from forlorn.app.desktop.widgets.notes import note_sketch
from forlorn.app.desktop.widgets.sketch import Box, Rule, Sketch, Words, across, down
from forlorn.app.desktop.widgets.text import Fold, Line, label, tag
from forlorn.app.desktop.widgets.theme import ground
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.notes import Section
from forlorn.rules.reports.league import Game, League, Round

_SHORT = 2  # a section of so few notes stands over the fixtures, and any other under the table
_MARGINS = (12, 7, 12, 8)
_BYE = Words("Bye", "caption", fit="tag")


class LeaguePanel(QFrame):
    game_clicked = Signal(tuple)  # its players

    def __init__(self) -> None:
        super().__init__()
        ground(self, "backdrop")
        self.setAccessibleName("Table and fixtures")
        self.standings = StandingsPanel(wide=True)
        self._fixtures = Scroll(gap=6, margins=(9, 14, 18, 14))
        self._leader, self._sections, self._key = column(), column(gap=10), label("", "small")
        table = frame(column(self._leader, self.standings, gap=10, margins=(8, 12, 8, 8)), "card")
        left = Scroll(gap=6, margins=(18, 14, 9, 14))
        left.fill(label("League table", "heading"), self._key, table, self._sections)
        layout = row(left, self._fixtures, gap=0)
        layout.setStretchFactor(left, 6)
        layout.setStretchFactor(self._fixtures, 5)
        self.setLayout(layout)

    def show_league(self, league: League, viewer: str) -> None:
        self.standings.show_standings(league.standings, viewer)
        self._key.setText(league.key)
        self._key.setVisible(bool(league.key))
        refill(self._leader, *_leader(league))
        long = (each for each in league.sections if each.notes[_SHORT:])
        refill(self._sections, *(Part(Drawing, _section(s, league.banners), "card") for s in long))
        to_play = [] if league.heading.outcome else [*self._to_play(league)]
        self._fixtures.fill(*to_play, *_results(league.rounds, below=bool(to_play)))

    def _to_play(self, league: League) -> Iterator[Item | Part]:
        yield row(tag("Fixtures", "heading"), None, tag(league.heading.turn, "muted"))
        if notices := [*_notices(league)]:
            yield Part(Drawing, card_of(*notices), "card")
        yield from (Part(self._game, game) for game in league.games)
        if league.no_games:
            yield Part(Drawing, card_of(Words(league.no_games, "muted")), "card")

    def _game(self, game: Game) -> Tile:
        tile = Tile(f"Game {game.number}", Box(_fixture(game), _MARGINS))
        sides = " against ".join(side.name for side in game.sides)
        tile.setAccessibleDescription(f"{sides}\n{tile.accessibleDescription()}")
        tile.clicked.connect(partial(self._click, game))
        return tile

    def _click(self, game: Game) -> None:
        self.game_clicked.emit(tuple(side.id for side in game.sides))


def _leader(league: League) -> Iterator[Item]:
    first = [standing.banner for standing in league.standings.rows if standing.rank == 1]
    if len(first) == 1:
        caption = tag("Winner" if league.heading.outcome else "In the lead", "caption", "accent")
        words = column(None, caption, Line(first[0].name, "heading"), None, gap=0)
        yield row(hex_glyph("", first[0], 48), words, None, gap=12, margins=(6, 0, 8, 0))
        yield rule()


def _section(section: Section, banners: Banners) -> Sketch:
    notes = (note_sketch(note, banners) for note in section.notes)
    return card_of(Words(section.title, "caption"), *notes)


def _notices(league: League) -> Iterator[Sketch]:
    for section in league.sections:
        if not section.notes[_SHORT:]:
            notes = [note_sketch(note, league.banners) for note in section.notes]
            title = Box(Words(section.title, "small"), (0, 2, 0, 0), 84)
            yield across(title, down(*notes or [Words(section.empty, "muted")], gap=4), top=True)


def _fixture(game: Game) -> Sketch:
    number = Words(str(game.number), "caption", "accent", "tag")
    state = Words(game.state, "caption", "" if game.over else "accent", "tag")
    lines = [across(number, Words(game.title, "small", fit="cut"), None, state)]
    for place, side in enumerate(game.sides):
        won = side.id == game.winner
        tone = "muted" if game.over and side.id not in game.leaders else ""
        score = [Words(str(game.scores[place]), "strong", tone, "tag")] if game.scores else []
        trophy = [Icon("trophy", "accent", size=15)] if won else []
        name = Words(side.in_full, "strong" if won else "name", tone, "cut")
        lines.append(across(Emblem(side), name, *trophy, None, *score))
    return down(*lines, gap=1)


def _results(rounds: tuple[Round, ...], *, below: bool) -> Iterator[Part]:
    """The latest turn is open, and the rest are folded away."""
    if rounds:
        yield Part(Drawing, Box(Words("Results", "heading"), (0, 8 * below, 0, 0)))
    for round in rounds:
        yield Part(_round, round, open=round is rounds[0])


def _round(round: Round, *, open: bool) -> QWidget:
    lines = [part for game in round.games for part in (Rule(), _fixture(game))][1:]
    for banner in round.byes:
        bye = across(Emblem(banner), Words(banner.name, "name", fit="cut"), None, _BYE)
        lines += [Rule(), bye]
    body = Drawing(Box(down(*lines, gap=7), (12, 9, 12, 10)), "card")
    fold = Fold(round.title, body)
    whole = frame(column(fold, body, gap=4))
    fold.setChecked(open)
    return whole
