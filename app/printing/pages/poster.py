"""The map for the club's wall, with the standings and the battles beside it.

It can also be printed across several sheets, and is if it is too large to read on one.
"""

from collections.abc import Callable

from PySide6.QtCore import QRectF

from forlorn.app.painting.map_painter import MapPainter, fit
from forlorn.app.painting.map_parts.chart import chart_of
from forlorn.app.painting.palette import Palette
from forlorn.app.printing.kit.across import GUTTER, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Stack
from forlorn.app.printing.kit.ink import SPACE, ruled, titled
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import HEADLINE, QUIET, STRONG, Text, optional
from forlorn.app.printing.pages.wall import legible_tiling, tilings, wall_pages
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.maps import legend
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.scores import standings_table
from forlorn.map.model import Map, Territory
from forlorn.rules.mechanics.display.board import Board, Clash
from forlorn.rules.mechanics.display.sheets import Heading, Standings

MOST_SHEETS = 16  # in a pack that is printed every week. The editor makes larger posters
_ROOM = QRectF(0, 0, 900, 720)  # about what one sheet leaves for the map
_CRAMPED = 0.66  # page units to the map unit of a usual territory, whose id is then under 5 points


def poster_pages(
    heading: Heading, drawn: MapPainter, standings: Standings, paper: Paper
) -> list[Page]:
    map, board, viewer = drawn.chart.map, drawn.board, drawn.pieces.viewer
    crest = marks.icon("earth", CREST)
    reader = [board.banners[viewer].name] if viewer else []
    sheet = stationery(
        paper, heading, "Campaign map", map.name, crest, landscape=True, private_to=reader
    )
    key, table = legend(drawn), standings_table(standings, viewer, drawn.palette)
    due = [clash for clash in board.clashes if not clash.played]

    def arrange(sidebar: float, battle: Callable[[Clash, MapPainter], Block]) -> list[Block]:
        height = sheet.room - key.height(sheet.width - sidebar - GUTTER) - SPACE
        picture = Stack([Drawing(height, drawn.paint), key], SPACE - 1)
        battles = Stack(ruled(battle(clash, drawn)) for clash in due)
        news = [
            optional(heading.outcome, HEADLINE),
            table,
            titled("Battles to play", battles) if due else None,
        ]
        beside, rest = Stack(news, SPACE).cut(sidebar, sheet.room)
        front = Row([picture, Cell(beside or Drawing(0), sidebar)], GUTTER)
        return [front, *sheet.flow(rest and Columns(rest, 3))]

    return sheet.pages(min(arrange(240, _in_full), arrange(325, _in_brief), key=len))


def needs_sheets(map: Map) -> bool:
    """Would its ids be too small to read on one?"""
    chart = chart_of(map)
    return fit(chart.scene, _ROOM).m11() * chart.size < _CRAMPED


def poster_sheets(heading: Heading, drawn: MapPainter, sheets: int, paper: Paper) -> list[Page]:
    """As large as so many sheets allow. With 0, on the fewest that can be read."""
    viewer = drawn.pieces.viewer
    title = f"Private to {drawn.board.banners[viewer].name}" if viewer else heading.campaign
    tiling = (
        tilings(drawn, paper, sheets)[-1] if sheets else legible_tiling(drawn, paper, MOST_SHEETS)
    )
    return wall_pages(drawn, tiling, f"{title} · {heading.turn}")


def _in_full(clash: Clash, drawn: MapPainter) -> Block:
    map = drawn.chart.map
    territory = map.territories[clash.territory]
    body = f", {map.bodies[territory.body].name}" if len(map.bodies) > 1 else ""
    place = Text(f"{_called(territory)}{body}", STRONG)
    number = marks.disc(clash.number, 18, drawn.palette)
    return Row([snug(number), Stack([place, _versus(clash, drawn.board, drawn.palette)])])


def _in_brief(clash: Clash, drawn: MapPainter) -> Block:
    place = Cell(Text(clash.territory, STRONG), 34 if len(clash.territory) <= 4 else 90)
    number = marks.disc(clash.number, 17, drawn.palette)
    return Row([snug(number), place, _versus(clash, drawn.board, drawn.palette)], 5)


def _called(territory: Territory) -> str:
    """With its id, which is all that the map shows."""
    return f"{territory.name} ({territory.id})" if territory.name else territory.id


def _versus(clash: Clash, board: Board, palette: Palette) -> Block:
    sides = [board.banners[player] for player in clash.players if player in board.banners]
    names = (Row([snug(marks.emblem(each, palette)), Text(each.called)], 4) for each in sides)
    words = [block for name in names for block in (Text("v", QUIET), name)]
    return Wrap(words[1:], 5, 0)
