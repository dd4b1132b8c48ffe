"""The fixtures and the table for the club's wall, in a campaign that has no map."""

from forlorn.app.painting.palette import PAPER, Palette
from forlorn.app.printing.kit.across import MIDDLE, Cell, Columns, Row, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, ruled, titled
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import BODY, HEADLINE, LEAD, QUIET, RIGHT, STRONG, Text, optional
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.forms import box
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import note_tables
from forlorn.app.printing.parts.scores import standings_table
from forlorn.rules.reports.league import Game, League


def league_pages(league: League, paper: Paper, palette: Palette = PAPER) -> list[Page]:
    heading = league.heading
    crest = marks.icon("trophy-outline", CREST)
    sheet = stationery(paper, heading, "The league", "Fixtures and table", crest)
    emblems = {player: marks.emblem(banner, palette) for player, banner in league.banners.items()}
    games = [*(_game(game, palette) for game in league.games), optional(league.no_games, QUIET)]
    tables = [
        standings_table(league.standings, "", palette),
        optional(league.key, QUIET),
        Panel(titled("Fixtures", Stack(games))) if any(games) else None,
        *note_tables(league.sections, emblems).blocks,
    ]
    parts: list[Block | None] = [
        optional(heading.outcome, HEADLINE),
        Columns(Stack(tables, SPACE)),
    ]
    if league.results:
        parts += [Text("Results", HEADLINE), Columns(note_tables(league.results, emblems))]
    return sheet.pages(sheet.flow(Stack(parts, SPACE)))


def _game(game: Game, palette: Palette) -> Block:
    """With a box for each score that is still to come."""
    lines: list[Block] = [Row([Text(game.title, QUIET), snug(Text(game.state, QUIET, RIGHT))])]
    for place, side in enumerate(game.sides):
        won = side.id == game.winner
        score = box(40, 20) if not game.over else Drawing(20)
        if game.scores and game.over:
            score = Text(str(game.scores[place]), LEAD, RIGHT)
        name = Text(f"{side.called} (won)" if won else side.in_full, STRONG if won else BODY)
        lines.append(Row([snug(marks.emblem(side, palette)), name, Cell(score, 40)], 6, MIDDLE))
    return Panel(ruled(Row([snug(marks.disc(game.number, 22, palette)), Stack(lines, 3)]), 6))
