import math

import pytest
from PySide6.QtGui import QColor, QImage, QImageReader

from forlorn.app import api
from forlorn.app.desktop.editor import picture_file
from forlorn.app.desktop.editor.picture_file import read_picture
from forlorn.app.painting.map_parts.picture import picture_frame
from forlorn.map.files import MapError, read_map


@pytest.fixture
def photo(tmp_path):
    image = QImage(400, 300, QImage.Format.Format_RGB32)
    image.fill(QColor("#FF00FF"))
    image.setText("Taken at", "12 Acacia Avenue")
    image.save(str(tmp_path / "table.png"))
    return tmp_path / "table.png"


@pytest.mark.parametrize(("far", "grid"), [((0.53, 0.8), "flat"), ((0.8, 0.24), "pointy")])
def test_two_clicks_line_the_picture_up(desk, photo, far, grid):
    def on_map(spot):
        return picture_frame(desk.bench.draft.head.picture.picture).map(*spot)

    desk.answer_with(photo)
    desk.press("Picture")
    desk.press("Choose a picture…")
    desk.press("Line up by two hexes")
    for spot in ((0.5, 0.2), far):
        desk.drag(complex(*on_map(spot)))
    hexes, ends = desk.bench.body.hex_grid, [on_map((0.5, 0.2)), on_map(far)]
    assert hexes.orientation == grid
    assert all(math.dist(end, hexes.centre(hexes.cell_at(*end))) < 2 for end in ends)
    assert math.dist(*ends) == pytest.approx(5 * hexes.spacing, abs=2)


def test_resizing_the_picture_keeps_its_shape(desk, photo):
    desk.answer_with(photo)
    desk.press("Picture")
    desk.press("Choose a picture…")
    desk.type("Size", "200")
    assert desk.bench.draft.head.picture.size == pytest.approx((200, 150), abs=0.01)


def test_the_picture_travels_into_the_map_the_save_and_the_export(desk, photo, tmp_path):
    desk.answer_with(photo)
    desk.press("Picture")
    desk.press("Choose a picture…")
    desk.press("Cover with hexes")
    desk.answer_with(tmp_path / "club.toml")
    desk.press("Save")
    photo.unlink()
    assert b"Acacia" not in read_map(tmp_path / "club.toml").picture.data
    api.new(tmp_path / "war.forlorn", ["Ann", "Bo"], map=tmp_path / "club.toml").close()
    (tmp_path / "club.toml").unlink()
    with api.open(tmp_path / "war.forlorn") as campaign:
        campaign.export(tmp_path / "map.png", width=400)
    middle = QImage(str(tmp_path / "map.png")).pixelColor(203, 165)
    assert min(middle.red(), middle.blue()) > 2 * middle.green()


@pytest.mark.parametrize(
    ("content", "message"),
    [("minutes", "cannot be read"), ('<svg xmlns="http://www.w3.org/2000/svg"/>', "is an SVG")],
)
def test_what_is_no_picture_is_refused(qapp, tmp_path, content, message):
    (tmp_path / "map.png").write_text(content)
    with pytest.raises(MapError, match=message):
        read_picture(tmp_path / "map.png", (0, 0), 100)


def test_a_scan_is_not_held_to_qt_s_limit_but_to_our_own(tmp_path, monkeypatch):
    scan = QImage(1000, 1000, QImage.Format.Format_RGB32)
    scan.fill(0xAABB88)
    scan.save(str(tmp_path / "scan.png"))
    usual = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(1)  # MB, which this scan passes as an A1 sheet does Qt's 256
    try:
        assert picture_file.read_picture(tmp_path / "scan.png", (0, 0), 50).size == (50, 50)
    finally:
        QImageReader.setAllocationLimit(usual)
    monkeypatch.setattr(picture_file, "_MEGAPIXELS", 0.5)
    with pytest.raises(MapError, match=r"limit of 0\.5 megapixels"):
        picture_file.read_picture(tmp_path / "scan.png", (0, 0), 50)
