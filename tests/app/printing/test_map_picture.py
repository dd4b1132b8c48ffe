from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from forlorn.app.printing.map_picture import map_picture
from tests.app.painting.boards import AWKWARD_NAME, BOARD, SYSTEM

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_png_is_as_wide_as_asked():
    assert QImage.fromData(map_picture(SYSTEM, BOARD, ".png", width=500)).width() == 500


def test_an_svg_is_vectors_with_names_as_text():
    root = ElementTree.fromstring(map_picture(SYSTEM, BOARD, ".svg", title="R&D <i>"))
    texts = {each.text for each in root.iterfind(".//{*}text")}
    assert {"R&D <i>", AWKWARD_NAME, "F14", "Spaceport"} <= texts
    assert root.find(".//{*}image") is None
    for text in root.iterfind(".//{*}text"):
        face = f"font-family: {text.get('font-family')}; font-weight: {text.get('font-weight')};"
        assert face in root.find(".//{*}style").text


@pytest.mark.parametrize(("suffix", "width"), [(".png", 199), (".svg", 16_001)])
def test_a_width_past_the_limits_is_refused(suffix, width):
    with pytest.raises(ValueError, match="from 200 to 16,000"):
        map_picture(SYSTEM, BOARD, suffix, width=width)
