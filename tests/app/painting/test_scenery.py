"""The land, its names and its owners, as they are painted."""

import re
from xml.etree import ElementTree

import pypdfium2
import pytest
import shapely
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPdfWriter

from forlorn.app.painting.map_painter import MapPainter, fit
from forlorn.app.painting.map_parts.chart import HEX_LINE, chart_of
from forlorn.app.painting.map_parts.lettering import label
from forlorn.app.painting.palette import COLOUR_PAPER, DARK, PAPER
from forlorn.app.painting.scenery.ways import ways_of
from forlorn.app.printing.map_picture import map_picture
from forlorn.map.files import parse_map
from forlorn.map.model import Map, Picture
from forlorn.map.terrain import TERRAINS, UNKNOWN
from forlorn.rules.mechanics.display.board import Board, Line
from tests.app.painting.boards import BOARD, SYSTEM, banners
from tests.map.texts import map_text

pytestmark = pytest.mark.usefixtures("qapp")

FRAME = QRectF(0, 0, 320, 320)


def valley(middle="plains", theme="fantasy"):
    """Five hexes by five, with the middle one called M."""
    ground = {(2, 2): middle, (2, 1): "mountains", (0, 0): "city", (4, 4): "city"}
    rows = [
        f'id = "{"M" if (x, y) == (2, 2) else f"H{x}{y}"}", hex = [{x}, {y}], '
        f'terrain = "{ground.get((x, y), "plains")}"'
        for x in range(5)
        for y in range(5)
    ]
    return parse_map(map_text(*rows, head=f'theme = "{theme}"', body='look = "ocean"'))


def picture(map, board=None, palette=DARK):
    image = QImage(FRAME.size().toSize(), QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        MapPainter(map, board or Board(), palette, layers=frozenset()).paint(painter, FRAME)
    return image


@pytest.mark.parametrize(
    ("theme", "palette"), [("fantasy", DARK), ("space", COLOUR_PAPER), ("city", PAPER)]
)
def test_every_terrain_looks_unlike_the_rest(theme, palette):
    map = valley(theme=theme)
    shots = [picture(map, Board(terrain={"M": each}), palette) for each in (*TERRAINS, UNKNOWN)]
    assert len({bytes(shot.constBits()) for shot in shots}) == len(shots)


def test_the_same_map_has_the_same_scenery():
    assert picture(valley()) == picture(valley()) != picture(valley("forest"))


@pytest.mark.parametrize("palette", [DARK, PAPER])
@pytest.mark.parametrize("hidden", ["water", "mountains", "city"])
def test_unexplored_ground_shows_nothing_of_what_it_is(palette, hidden):
    mist = Board(terrain={"M": UNKNOWN})
    assert picture(valley(hidden), mist, palette) == picture(valley(), mist, palette)


def test_where_rivers_have_rules_no_other_is_drawn():
    map = valley()
    course = ways_of(chart_of(map).worlds[0]).course
    far_corner = Line("The Ouse", "river", ("H04", "H14"))
    plain, ruled = picture(map), picture(map, Board(lines=(far_corner,)))
    camera = fit(chart_of(map).scene, FRAME)

    def river_blue(image):
        corners = shapely.get_coordinates(shapely.intersection(course, map.outline(["H21", "H20"])))
        pixels = (image.pixelColor(*map_to(x, y)) for x, y in corners)
        return sum(each.blue() > each.red() + 40 for each in pixels)

    def map_to(x, y):
        return [round(each) for each in camera.map(x, y)]

    assert river_blue(plain) > 0 == river_blue(ruled)


def test_a_clubs_picture_keeps_its_colours_under_a_light_tint():
    image, file = QImage(8, 8, QImage.Format.Format_RGB32), QBuffer()
    image.fill("#F0C040")
    image.save(file, "png")
    plain = valley("forest")
    own = Picture(data=bytes(file.data().data()), centre=(90, 110), size=(400, 400))
    map = Map("", plain.bodies.values(), plain.territories.values(), [], picture=own)
    beside = fit(chart_of(map).scene, FRAME).map(chart_of(map).centre("M")).toPoint()
    assert picture(map).pixelColor(beside) == QColor("#F0C040")
    held = picture(map, Board(banners(1), {"M": "p1"})).pixelColor(beside)
    assert 0 < max(abs(a - b) for a, b in zip(held.getRgb(), (240, 192, 64), strict=False)) < 26


def test_black_and_white_leaves_the_page_light():
    everything = replace(BOARD, owners=dict.fromkeys(SYSTEM.territories, "p1"))
    shades = picture(SYSTEM, everything, PAPER).convertToFormat(QImage.Format.Format_Grayscale8)
    assert sum(shade < 128 for shade in bytes(shades.constBits())) < 0.05 * 320 * 320


def test_a_name_shows_when_there_is_room_and_the_id_stays():
    def words(name, least):
        return [each.text for each in label(name, "F15", HEX_LINE, least, strict=True)]

    assert words("Vharn", 7) == ["Vharn", "F15"]
    assert words("Vharn", 12) == words("", 7) == ["F15"]
    assert words("Saint Orsolo’s Landing", 4) == ["Saint Orsolo’s", "Landing", "F15"]
    for each in label("W" * 60, "F15", HEX_LINE, 4, strict=True):
        assert each.width <= HEX_LINE


@pytest.mark.parametrize("palette", [PAPER, COLOUR_PAPER])
def test_a_printed_close_up_is_vector_and_has_each_name_once(tmp_path, palette):
    writer = QPdfWriter(str(tmp_path / "map.pdf"))
    writer.setResolution(96)
    with QPainter(writer) as painter:
        drawn = MapPainter(SYSTEM, BOARD, palette)
        drawn.paint_close_up(painter, drawn.around(["F15"]), FRAME, ringed="F15")
    with pypdfium2.PdfDocument(tmp_path / "map.pdf") as document:
        text = document[0].get_textpage().get_text_range()
        assert text.count(SYSTEM.territories["F15"].name) == 1
        assert not list(document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def test_an_svg_defines_each_drawing_once():
    svg = map_picture(valley("forest"), Board(), ".svg")
    tree = ElementTree.fromstring(svg)
    used = [each.get("{http://www.w3.org/1999/xlink}href") for each in tree.findall(".//{*}use")]
    assert len(used) > 5 * len(set(used))
    assert set(used) <= {f"#{each.get('id')}" for each in tree.iter()}
    assert not tree.findall(".//{*}image")
    assert len(re.sub(rb"@font-face.*", b"", svg)) < 300_000
