import pytest
from PySide6.QtCore import QStandardPaths

from forlorn.app.desktop.editor import bench
from forlorn.app.desktop.editor.window import MapEditor
from tests.app.desktop.editor.desk import Desk


@pytest.fixture
def steady(themed, tmp_path, monkeypatch):
    """Makes the editor behave the same however busy the machine is."""
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path))
    monkeypatch.setattr(bench, "_QUICK", 60)
    monkeypatch.setattr(bench, "_VAST", 60)
    monkeypatch.setattr("forlorn.app.desktop.window.screen.BOUNCE_MS", 0)


@pytest.fixture
def desk(qtbot, steady, monkeypatch):
    """A blank map in the editor."""
    editor = MapEditor()
    qtbot.addWidget(editor, before_close_func=lambda _: editor.bench.draft.mark_saved())
    editor.resize(1366, 730)
    with qtbot.waitActive(editor):
        editor.show()
        editor.activateWindow()
    return Desk(editor, monkeypatch)
