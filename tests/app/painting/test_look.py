from itertools import combinations

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QImage, QPainter, QRawFont

from forlorn.app.painting.crests import crest_icon
from forlorn.app.painting.dice import draw_die
from forlorn.app.painting.emblems import emblem_path
from forlorn.app.painting.fonts import SANS, SERIF, sans, serif
from forlorn.app.painting.icons import fitted, icon, icon_path
from forlorn.campaign.crests import EMBLEMS
from forlorn.rules.mechanics.display.board import NEUTRAL

pytestmark = pytest.mark.usefixtures("qapp")


def darkness(side, draw):
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        draw(painter, QRectF(image.rect()))
    return [image.pixelColor(x, y).blackF() for x in range(side) for y in range(side)]


def test_the_bundled_fonts_are_used_and_cover_cyrillic():
    for font, family in ((sans(12), SANS), (serif(12, QFont.Weight.Bold), SERIF)):
        face = QRawFont.fromFont(font)
        assert face.familyName() == family
        assert face.supportsCharacter(ord("Ж"))


def fill(painter, emblem, rect):
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(fitted(emblem_path(emblem), rect), Qt.GlobalColor.black)


def test_emblems_differ_at_eight_pixels():
    shots = {
        name: darkness(8, lambda painter, rect, name=name: fill(painter, name, rect))
        for name in EMBLEMS
    }
    for a, b in combinations(EMBLEMS, 2):
        assert sum(abs(x - y) for x, y in zip(shots[a], shots[b], strict=True)) > 6, (a, b)


def test_an_icon_is_an_outline_in_the_unit_square():
    assert QRectF(0, 0, 1, 1).contains(icon_path("rocket-launch").boundingRect())
    assert icon_path("rocket-launch") != icon_path("tank")
    assert icon("tank", "red").availableSizes() == crest_icon(NEUTRAL).availableSizes() != []


def test_an_unknown_icon_is_a_question_mark():
    assert icon_path("no-such-icon") == icon_path("help-circle-outline")


def test_a_die_has_as_many_pips_as_its_face():
    def ink(face):
        return sum(darkness(60, lambda pen, rect: draw_die(pen, face, rect, "white", "black")))

    assert [round(ink(face) / ink(1)) for face in range(1, 7)] == [1, 2, 3, 4, 5, 6]
