import pypdfium2
import pytest
from PySide6.QtWidgets import QComboBox, QProgressDialog, QSlider

from forlorn.app.desktop.editor import bench
from forlorn.app.printing.pages import wall
from forlorn.map.files import finished_map, read_map, shipped_maps
from tests.app.hands import find, in_dialog, message_box, press, words
from tests.map.importing.foreign import borders, geojson, layer, tmx
from tests.map.importing.test_geojson import ROUND, quarters


@pytest.mark.parametrize("name", shipped_maps())
def test_a_shipped_map_opens_and_is_saved_elsewhere_unchanged(desk, tmp_path, name):
    desk.editor.document.open_shipped(name)
    assert desk.bench.problems == []
    desk.answer_with(tmp_path / "copy")
    desk.press("Save")
    shipped, copy = read_map(name), read_map(tmp_path / "copy.toml")
    assert (copy.territories, copy.bodies) == (shipped.territories, shipped.bodies)
    assert borders(copy) == borders(shipped)


def test_a_new_map_is_not_checked_against_rules_for_one_map_alone(desk):
    desk.editor.document.open_shipped("locations")
    assert "Five locations needs" in desk.words
    desk.keys("N")
    assert "Forlorn needs" in desk.words


def test_closing_with_unsaved_edits_asks_first(desk, tmp_path):
    desk.drag((0, 0))
    with message_box("Cancel") as said:
        desk.editor.close()
    assert "Save the changes" in said[0] and desk.editor.isVisible()
    desk.answer_with("")
    with message_box("Save"):
        desk.editor.close()
    assert desk.editor.isVisible()
    desk.answer_with(tmp_path / "club.toml")
    with message_box("Save"):
        desk.editor.close()
    assert not desk.editor.isVisible() and len(read_map(tmp_path / "club.toml").territories) == 1


def test_a_map_with_no_title_takes_its_file_s(desk, tmp_path):
    desk.drag((0, 0))
    desk.answer_with(tmp_path / "red_sands.toml")
    desk.press("Save")
    assert read_map(tmp_path / "red_sands.toml").name == "Red sands"
    assert not desk.editor.isWindowModified()
    desk.keys("N")
    assert "Saved as" not in desk.words


def test_a_bare_map_is_given_features_by_one_click(desk):
    desk.pick("Brush", "61 hexes")
    desk.drag((0, 0))
    assert "no features" in desk.words
    desk.press("Feature")
    desk.press("Spread them all for me")
    assert desk.bench.problems == []


def test_work_that_is_undone_to_where_it_was_saved_is_not_asked_about(desk):
    desk.drag((0, 0))
    assert desk.editor.isWindowModified()
    desk.press("Undo")
    assert desk.editor.close()


def test_a_bad_file_or_a_failed_save_keeps_the_work(desk, tmp_path):
    desk.drag((0, 0), (0, 1))
    (tmp_path / "town.tmx").write_text(tmx(layer("1,1,1,1")).replace("hexagonal", "isometric"))
    desk.answer_with(tmp_path / "town.tmx")
    with message_box() as said:
        desk.press("Open…")
    assert "isometric, not hexagonal" in said[0]
    desk.answer_with(tmp_path / "gone" / "club.toml")
    with message_box() as said:
        desk.press("Save")
    assert "cannot be saved" in said[0]
    assert len(desk.map.territories) == 2 and desk.editor.isWindowModified()


def test_the_tolerance_has_a_live_preview(desk, tmp_path, qtbot):
    def widen(dialog):
        qtbot.waitUntil(lambda: "4 territories, 0 borders" in words(dialog))
        find(dialog, "Tolerance", QSlider).setValue(20)
        qtbot.waitUntil(lambda: "4 territories, 4 borders" in words(dialog))
        press(dialog, "Use this map")

    (tmp_path / "drawn.geojson").write_text(geojson(*quarters(0.04)))
    desk.answer_with(tmp_path / "drawn.geojson")
    with in_dialog(widen):
        desk.press("Open…")
    assert borders(desk.map) == ROUND
    assert desk.editor.document.path is None and desk.editor.isWindowModified()


def test_a_poster_has_every_id_on_some_sheet(desk, tmp_path):
    def choose(dialog):
        sizes = find(dialog, "Size", QComboBox)
        sizes.setCurrentIndex(2)
        chosen.append(int(sizes.currentText().split()[0]))
        press(dialog, "Save PDF…")

    chosen = []
    desk.editor.document.open_shipped("forlorn")
    desk.answer_with(tmp_path / "wall.pdf")
    with in_dialog(choose):
        desk.keys("P")
    pages = [
        page.get_textpage().get_text_range()
        for page in pypdfium2.PdfDocument(tmp_path / "wall.pdf")
    ]
    assert len(pages) == chosen[0] > 2
    assert set(desk.map.territories) <= set(" ".join(pages).split())


def test_a_cancelled_poster_stops_and_saves_nothing(desk, tmp_path, monkeypatch, request):
    def choose(dialog):
        find(dialog, "Size", QComboBox).setCurrentIndex(3)
        request.getfixturevalue("progress_at_once")
        press(dialog, "Save PDF…")

    def draw(*_):
        drawn.append(desk.editor.findChild(QProgressDialog))
        drawn[-1].canceled.emit()

    drawn = []
    monkeypatch.setattr(wall, "_draw_part", draw)
    desk.drag((0, 0), (3, 3))
    desk.answer_with(tmp_path / "wall.pdf")
    with in_dialog(choose):
        desk.keys("P")
    assert len(drawn) == 1 and not (tmp_path / "wall.pdf").exists()


def test_a_vast_map_is_checked_on_request_and_saved_with_every_edit(desk, monkeypatch):
    monkeypatch.setattr(bench, "_VAST", -1)
    desk.drag((0, 0), (0, 2))
    assert desk.map is None and len(finished_map(desk.bench.draft.table()).territories) == 3
    desk.press("Check now")
    assert len(desk.map.territories) == 3 and "Check now" not in desk.words


def test_cancelled_work_stops_and_changes_nothing(desk, monkeypatch, request):
    desk.drag((0, 0), (3, 3))
    before, seen = desk.bench.draft.table(), []
    request.getfixturevalue("progress_at_once")

    def cancelled(bar):
        seen.append(bar.labelText())
        return bar.labelText() == "Spreading features…"

    monkeypatch.setattr(QProgressDialog, "wasCanceled", cancelled)
    desk.bench.spread()
    assert seen.index("Spreading features…") == len(seen) - 1 > 0
    assert desk.bench.draft.table() == before
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda _: False)
    desk.bench.spread()
    assert desk.bench.draft.table() != before
