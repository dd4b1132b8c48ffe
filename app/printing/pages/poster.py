"""The map for the club's wall, with the standings and the battles beside it.

A map that is too large to read on that sheet is also printed across several.
"""

from collections.abc import Callable

from PySide6.QtCore import QRectF

from forlorn.app.painting.map_painter import MapPainter, fit
from forlorn.app.painting.map_parts.chart import chart_of
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.across import GUTTER, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Stack
from forlorn.app.printing.kit.ink import SPACE, ruled, titled
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import HEADLINE, QUIET, STRONG, Text, optional
from forlorn.app.printing.pages.wall import legible_tiling, wall_pages
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.maps import legend
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.scores import standings_table
from forlorn.map.model import Map, Territory
from forlorn.rules.mechanics.display.board import Board, Clash
from forlorn.rules.mechanics.display.sheets import Heading, Standings

_MOST_SHEETS = 16  # in a pack that is printed every week. The editor makes larger posters
_ROOM = QRectF(0, 0, 900, 720)  # about what one sheet leaves for the map
_CRAMPED = 0.66  # page units to the map unit of a usual territory, whose id is then under 5 points


def poster_pages(
    heading: Heading, map: Map, board: Board, standings: Standings, paper: Paper, viewer: str = ""
) -> list[Page]:
    crest = marks.icon("earth", CREST)
    reader = [board.banners[viewer].name] if viewer else []
    sheet = stationery(
        paper, heading, "Campaign map", map.name, crest, landscape=True, private_to=reader
    )
    drawn = MapPainter(map, board, PAPER, viewer=viewer)
    key, table = legend(drawn), standings_table(standings, viewer)

    def arrange(sidebar: float, battle: Callable[[Clash, Map, Board], Block]) -> list[Block]:
        height = sheet.room - key.height(sheet.width - sidebar - GUTTER) - SPACE
        picture = Stack([Drawing(height, drawn.paint), key], SPACE - 1)
        battles = Stack(ruled(battle(clash, map, board)) for clash in board.clashes)
        news = [
            optional(heading.outcome, HEADLINE),
            table,
            titled("Battles to play", battles) if board.clashes else None,
        ]
        beside, rest = Stack(news, SPACE).cut(sidebar, sheet.room)
        front = Row([picture, Cell(beside or Drawing(0), sidebar)], GUTTER)
        return [front, *sheet.flow(rest and Columns(rest, 3))]

    return sheet.pages(min(arrange(270, _in_full), arrange(325, _in_brief), key=len))


def needs_sheets(map: Map) -> bool:
    """Would its ids be too small to read on one?"""
    chart = chart_of(map)
    return fit(chart.scene, _ROOM).m11() * chart.size < _CRAMPED


def poster_sheets(
    heading: Heading, map: Map, board: Board, paper: Paper, viewer: str = ""
) -> list[Page]:
    drawn = MapPainter(map, board, PAPER, viewer=viewer)
    title = f"Private to {board.banners[viewer].name}" if viewer else heading.campaign
    return wall_pages(
        drawn, legible_tiling(drawn, paper, _MOST_SHEETS), f"{title} · {heading.turn}"
    )


def _in_full(clash: Clash, map: Map, board: Board) -> Block:
    territory = map.territories[clash.territory]
    body = f", {map.bodies[territory.body].name}" if len(map.bodies) > 1 else ""
    place = Text(f"{_called(territory)}{body}", STRONG)
    return Row([snug(marks.disc(clash.number, 18)), Stack([place, _versus(clash, board)])])


def _in_brief(clash: Clash, _: Map, board: Board) -> Block:
    place = Cell(Text(clash.territory, STRONG), 34 if len(clash.territory) <= 4 else 90)
    return Row([snug(marks.disc(clash.number, 17)), place, _versus(clash, board)], 5)


def _called(territory: Territory) -> str:
    """With its id, which is all that the map shows."""
    return f"{territory.name} ({territory.id})" if territory.name else territory.id


def _versus(clash: Clash, board: Board) -> Block:
    sides = [board.banners[player] for player in clash.players if player in board.banners]
    words = [
        block
        for banner in sides
        for block in (Text("v", QUIET), Row([snug(marks.emblem(banner)), Text(banner.called)], 4))
    ]
    return Wrap(words[1:], 5, 0)
