import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from forlorn.app.desktop.window import exporting
from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.printing.sharing import pictures
from forlorn.rules.mechanics.battles.entry import EnterResult
from tests.app import hands


@pytest.mark.parametrize("cancels", [False, True])
def test_the_chronicle_shows_its_progress_and_can_be_cancelled(
    open_at, tmp_path, monkeypatch, progress_at_once, cancels
):
    driver, path, shown = open_at(EnterResult), tmp_path / "story.html", []

    def picture(*_):
        progress = QApplication.activeModalWidget()
        shown.append((progress.labelText(), progress.value(), progress.maximum()))
        if cancels and len(shown) == 2:
            # Posted, so that it takes effect only if the window deals with its events.
            QTimer.singleShot(0, hands.find(progress, "Cancel").click)
        return ""

    monkeypatch.setattr(pictures, "_picture", picture)
    monkeypatch.setattr(exporting, "choose_place", lambda *_: path)
    exporting.export_public(driver.session, "html", driver.window)
    assert shown[1] == ("Drawing each turn…", 0, driver.session.view.turn + 1)
    assert (("Drawing each turn…", 1, shown[1][2]) in shown) == path.exists() == (not cancels)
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
