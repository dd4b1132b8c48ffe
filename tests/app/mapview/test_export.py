from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from forlorn.app.mapview.export import export_map
from tests.app.mapview.boards import AWKWARD_NAME, BOARD, SYSTEM

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_png_is_as_wide_as_asked(tmp_path):
    export_map(SYSTEM, BOARD, tmp_path / "map.PNG", width=500)
    assert QImage(str(tmp_path / "map.PNG")).width() == 500


def test_an_svg_is_vectors_with_names_as_text(tmp_path):
    export_map(SYSTEM, BOARD, tmp_path / "map.svg", title="R&D <i>")
    root = ElementTree.parse(tmp_path / "map.svg").getroot()
    texts = {each.text for each in root.iterfind(".//{*}text")}
    assert {"R&D <i>", AWKWARD_NAME, "F14", "Spaceport"} <= texts
    assert root.find(".//{*}image") is None
    for text in root.iterfind(".//{*}text"):
        face = f"font-family: {text.get('font-family')}; font-weight: {text.get('font-weight')};"
        assert face in root.find(".//{*}style").text


@pytest.mark.parametrize(
    ("name", "width", "error", "message"),
    [
        ("map.gif", 800, ValueError, "must end in"),
        ("map.png", 199, ValueError, "from 200 to 16,000"),
        ("map.svg", 16_001, ValueError, "from 200 to 16,000"),
        ("missing/map.png", 800, OSError, "cannot be written"),
    ],
)
def test_a_failed_export_leaves_nothing(tmp_path, name, width, error, message):
    with pytest.raises(error, match=message):
        export_map(SYSTEM, BOARD, tmp_path / name, width=width)
    assert not list(tmp_path.iterdir())
