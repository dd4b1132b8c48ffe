"""The map for the club's wall, with the standings and the battles beside it."""

from collections.abc import Sequence

from forlorn.app.look.palette import PAPER
from forlorn.app.mapview.painter import MapPainter
from forlorn.app.printing.kit.across import GUTTER, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Stack
from forlorn.app.printing.kit.ink import SPACE, ruled, titled
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import HEADLINE, QUIET, STRONG, Text, optional
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.maps import legend
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.scores import standings_table
from forlorn.map.model import Map
from forlorn.rules.reports.board import Banner, Board, Clash
from forlorn.rules.reports.sheets import Heading, Standings

_SIDEBAR = 250


def poster_pages(
    heading: Heading, map: Map, board: Board, standings: Standings, paper: Paper, viewer: str = ""
) -> list[Page]:
    crest = marks.icon("earth", CREST)
    sheet = stationery(paper, heading, "Campaign map", map.name, crest, landscape=True)
    drawn = MapPainter(map, board, PAPER, viewer=viewer)
    key = legend(drawn)
    height = sheet.room - key.height(sheet.width - _SIDEBAR - GUTTER) - SPACE
    picture = Stack([Drawing(height, drawn.paint), key], SPACE - 1)

    battles = Stack(ruled(_battle(clash, map, board), 4) for clash in board.clashes)
    news = [
        optional(heading.outcome, HEADLINE),
        standings_table(standings, viewer),
        titled("Battles to play", battles) if board.clashes else None,
    ]
    beside, rest = Stack(news, SPACE).cut(_SIDEBAR, sheet.room)
    front = Row([picture, Cell(beside or Drawing(0), _SIDEBAR)], GUTTER)
    return sheet.pages([front, *sheet.flow(rest and Columns(rest, 4))])


def _battle(clash: Clash, map: Map, board: Board) -> Block:
    territory = map.territories[clash.territory]
    place = f"{territory.name or territory.id}, {map.bodies[territory.body].name}"
    sides = [board.banners[player] for player in clash.players if player in board.banners]
    return Row([snug(marks.disc(clash.number, 18)), Stack([Text(place, STRONG), _versus(sides)])])


def _versus(sides: Sequence[Banner]) -> Block:
    words = [
        block
        for banner in sides
        for block in (Text("v", QUIET), Row([snug(marks.emblem(banner)), Text(banner.name)], 4))
    ]
    return Wrap(words[1:], 5, 0)
