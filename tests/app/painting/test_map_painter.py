import pypdfium2
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPdfWriter

from forlorn.app.painting.map_painter import DEFAULT_LAYERS, Layer, MapPainter
from forlorn.app.painting.map_parts.paths import square
from forlorn.app.painting.palette import DARK, LIGHT, PAPER
from forlorn.map.files import parse_map, read_map
from forlorn.rules.mechanics.display.board import Board, Clash
from tests.app.painting.boards import BOARD, SYSTEM, banners, forces
from tests.map.texts import QUARTERS, map_text, open_grid

pytestmark = pytest.mark.usefixtures("qapp")


def picture(board=BOARD, palette=DARK, map=SYSTEM, **options):
    image = QImage(600, 400, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        MapPainter(map, board, palette, **options).paint(painter, QRectF(image.rect()))
    return image


@pytest.mark.parametrize("layer", Layer)
def test_each_layer_shows(layer):
    assert picture(layers=DEFAULT_LAYERS ^ {layer}) != picture()


@pytest.mark.parametrize("palette", [DARK, LIGHT, PAPER])
@pytest.mark.parametrize("part", ["owners", "features", "marks", "counters", "clashes"])
def test_each_part_of_the_board_shows(palette, part):
    without = replace(BOARD, **{part: getattr(Board(), part)})
    assert picture(without, palette) != picture(BOARD, palette)


def test_a_feature_shows_under_a_tall_stack():
    stacked = replace(BOARD, counters=forces("p1", *["F26"] * 9))
    assert picture(stacked) != picture(replace(stacked, features={"F7": BOARD.features["F7"]}))


def test_paper_has_no_colour_and_marks_the_viewer():
    mine = picture(palette=PAPER, viewer="p1")
    assert mine.allGray()
    assert mine != picture(palette=PAPER, viewer="p2")


def test_twelve_players_differ_in_ink():
    everyone = banners(12)
    shots = [picture(Board(everyone, {"F1": player}), PAPER) for player in everyone]
    assert len({bytes(shot.constBits()) for shot in shots}) == 12


@pytest.mark.parametrize("text", [map_text(*QUARTERS), open_grid(1), open_grid(30, "pointy")])
def test_any_map_shows_its_holdings(text):
    map = parse_map(text)
    first = next(iter(map.territories))
    board = Board(banners(1), {first: "p1"}, counters=forces("", first))
    assert picture(board, map=map) != picture(Board(), map=map)


def test_the_legend_lists_what_is_on_the_board_and_wraps():
    painter = MapPainter(SYSTEM, BOARD, PAPER, viewer="p1")
    assert [entry.label for entry in painter.legend()] == [
        *("Spaceport", "Hazard", "Yours", "Rival", "Unclaimed", "Your battle", "Battle"),
        *("Combat", "Occupation", "Recon", "Landing craft"),
    ]
    assert painter.legend_height(300) > 2 * painter.legend_height(2000) > 0
    assert MapPainter(SYSTEM, Board(), DARK).legend_height(300) == 0


def test_a_pdf_is_all_vectors_and_text(tmp_path):
    writer = QPdfWriter(str(tmp_path / "map.pdf"))
    writer.setResolution(96)
    with QPainter(writer) as painter:
        MapPainter(SYSTEM, BOARD, PAPER, viewer="p1").paint(painter, QRectF(0, 0, 700, 450))
    with pypdfium2.PdfDocument(tmp_path / "map.pdf") as document:
        assert "F14" in document[0].get_textpage().get_text_range()
        assert not list(document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


@pytest.mark.parametrize("palette", [DARK, PAPER])
def test_a_played_battle_looks_unlike_one_that_is_to_be_played(qapp, palette):
    def picture(*, played):
        board = Board(clashes=(Clash(1, "F14", ("p1", "p2"), played=played),))
        image = QImage(600, 400, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            MapPainter(read_map("forlorn"), board, palette).paint(painter, QRectF(image.rect()))
        return image

    assert picture(played=True) == picture(played=True) != picture(played=False)


def test_an_attack_s_arrow_hides_no_counter(qapp):
    def close_up(origin):
        board = replace(BOARD, clashes=(Clash(1, "F14", ("p1", "p2"), origin),))
        art = MapPainter(SYSTEM, board, DARK)
        image = QImage(240, 240, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:  # four pixels to the unit
            art.paint_part(
                painter, square(*SYSTEM.territories["F14"].centre, 60), QRectF(image.rect())
            )
        return image

    plain, counter = close_up(""), QRect(120, 72, 50, 40)
    for origin in SYSTEM.neighbours("F14"):
        assert (attacked := close_up(origin)) != plain
        assert attacked.copy(counter) == plain.copy(counter)
