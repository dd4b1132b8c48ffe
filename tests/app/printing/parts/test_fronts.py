from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.blocks import Drawing
from forlorn.app.printing.parts.fronts import Fronts
from forlorn.map.files import parse_map
from forlorn.rules.mechanics.display.board import Banner, Board
from tests.app.printing.reading import smallest_type, text
from tests.app.printing.test_kit import flowed
from tests.map.texts import open_grid


def shown(side, owners):
    banners = {id: Banner(id, id, "#56B4E9", "shield") for id in ("ann", "bo")}
    drawn = MapPainter(parse_map(open_grid(side)), Board(banners, owners), PAPER, viewer="ann")
    block, _ = Fronts(drawn).block(818, 460, Drawing(0))
    pdf = flowed(block)
    assert smallest_type(pdf) >= 7
    return set(text(pdf).split())


def test_a_large_map_shows_the_ids_round_each_of_the_players_fronts():
    ids = shown(40, {"-18/-18": "ann", "17/17": "ann", "0/0": "bo"})
    assert {"-18/-18", "-18/-17", "17/17", "16/17"} <= ids and "0/0" not in ids


def test_a_small_map_is_shown_whole():
    assert set(parse_map(open_grid(4)).territories) <= shown(4, {"0/0": "ann"})
