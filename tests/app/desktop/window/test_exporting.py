import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from forlorn.app.desktop.window import exporting
from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.printing.sharing import pictures
from forlorn.rules.mechanics.battles.entry import EnterResult
from tests.app import hands
from tests.app.printing import reading


@pytest.mark.parametrize(("kind", "cancels"), [("html", True), ("book.pdf", False)])
def test_the_chronicle_shows_its_progress_and_can_be_cancelled(
    open_at, tmp_path, monkeypatch, progress_at_once, kind, cancels
):
    driver, shown, paths = open_at(EnterResult), [], []

    def picture(*_, **__):
        progress = QApplication.activeModalWidget()
        shown.append(progress.labelText())
        if cancels:
            # Posted, so that it takes effect only if the window deals with its events.
            QTimer.singleShot(0, hands.find(progress, "Cancel").click)
        return QImage(1, 1, QImage.Format.Format_Mono)

    def choose(_parent, _title, _kind, name, _folder):
        paths.append(tmp_path / name)
        return paths[0]

    monkeypatch.setattr(pictures.Atlas, "_of_the_map", picture)
    monkeypatch.setattr(exporting, "choose_place", choose)
    exporting.export_public(driver.session, kind, driver.window)
    assert shown[0] == "Drawing the land…" and (len(shown) == 1) == cancels
    if cancels:
        assert not paths[0].exists()
    else:
        assert paths[0].name == "chronicle-turn-1.pdf"
        assert "Contents" in reading.text(reading.opened(paths[0]))
    assert QApplication.activeModalWidget() is None


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_a_map_can_be_cancelled_while_it_is_being_drawn(
    open_at, tmp_path, monkeypatch, progress_at_once, kind
):
    driver, path, shown = open_at(EnterResult), tmp_path / f"map.{kind}", []

    def cancel(*_):
        shown.append((progress := QApplication.activeModalWidget()).labelText())
        QTimer.singleShot(0, hands.find(progress, "Cancel").click)

    monkeypatch.setattr(exporting, "choose_place", lambda *_: path)
    monkeypatch.setattr(MapPainter, "paint_backdrop", cancel)
    exporting.export_public(driver.session, kind, driver.window)
    assert (shown, path.exists()) == (["Making the map…"], False)
