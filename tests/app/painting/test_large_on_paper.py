from PySide6.QtCore import QRectF, QSizeF

from forlorn.app.printing.kit.blocks import Drawing
from forlorn.app.printing.kit.page import Page
from forlorn.app.printing.parts.maps import own_map
from forlorn.map.files import parse_map
from forlorn.rules.mechanics.display.board import Banner, Board
from tests.app.printing.reading import printed, text
from tests.map.texts import open_grid


def test_a_briefing_on_a_large_map_shows_the_ids_round_each_of_the_players_fronts(qapp):
    banners = {id: Banner(id, id, "#56B4E9", "shield") for id in ("ann", "bo")}
    board = Board(banners, {"-18/-18": "ann", "17/17": "ann", "0/0": "bo"})
    drawn = own_map(parse_map(open_grid(40)), board, "ann")
    page = Page(QSizeF(900, 1280), [(Drawing(350, drawn.paint), QRectF(40, 40, 820, 350))])
    ids = set(text(printed([page])).split())
    assert {"-18/-18", "-18/-17", "17/17", "16/17"} <= ids and "0/0" not in ids
