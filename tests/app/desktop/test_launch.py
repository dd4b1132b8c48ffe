"""What only a process of its own can show: imports, a missing display, a missing library."""

import os
import subprocess
import sys

import pytest

from forlorn.app import api
from forlorn.app.qt_advice import NO_DISPLAY, why_no_window
from forlorn.campaign.storage.backups import backups_of
from tests.saves.test_upgrade import old_save

MAIN = "from forlorn.app.cli import main; raise SystemExit(main())"
NO_LIBEGL = """
import sys
class NoLibEGL:
    def find_spec(self, name, *_):
        if name.startswith("PySide6"):
            raise ImportError("libEGL.so.1: cannot open shared object file")
sys.meta_path.insert(0, NoLibEGL())
"""
LIST_MODULES = """
import os, sys
from PySide6.QtWidgets import QApplication
def show_and_leave(application):
    application.processEvents()
    print(*sys.modules, flush=True)
    os._exit(0)
QApplication.exec = show_and_leave
"""
SAY_PROGRESS = """
from forlorn.app.desktop import launch
from forlorn.app.desktop.widgets import progress
launch._PATIENCE = progress.UNNOTICED = 0
progress.QProgressDialog.setLabelText = lambda bar, words: print(ascii(words))
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere there is always a display")


@pytest.fixture
def run(tmp_path):
    api.new(tmp_path / "c.forlorn", ["Ann", "Юля"]).close()
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in unset}

    def run(code, *arguments, **environment):
        return subprocess.run(
            [sys.executable, "-c", code, *arguments],
            cwd=tmp_path,
            env=bare | environment,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


@on_linux
def test_with_no_display_it_says_what_to_do(run):
    ended = run(MAIN, "c.forlorn")
    assert (ended.returncode, ended.stderr) == (1, f"{NO_DISPLAY}\n")


@pytest.mark.parametrize("arguments", [[], ["export", "c.forlorn", "m.png"]])
def test_a_missing_library_is_named_with_its_cure(run, arguments):
    ended = run(NO_LIBEGL + MAIN, *arguments)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert "libEGL.so.1" in ended.stderr and "apt install libegl1" in ended.stderr


def test_reading_a_campaign_needs_neither_qt_nor_a_unicode_terminal(run):
    ended = run(NO_LIBEGL + MAIN, "status", "c.forlorn", PYTHONIOENCODING="ascii")
    assert (ended.returncode, ended.stderr) == (0, "")
    assert "Ann" in ended.stdout


def test_an_old_file_is_upgraded_under_a_progress_bar(run, tmp_path):
    old_save(tmp_path / "old.forlorn")
    ended = run(SAY_PROGRESS + LIST_MODULES + MAIN, "old.forlorn", **offscreen(tmp_path))
    assert "Upgrading the campaign" in ended.stdout
    assert backups_of(tmp_path / "old.forlorn")[0].why == "before the upgrade from format 1"


def offscreen(folder):
    return {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(folder)}


def test_a_launch_imports_nothing_that_it_does_not_need(run, tmp_path):
    api.demo(tmp_path / "d.forlorn", players=3, turns=1, seed=1).close()
    ended = run(LIST_MODULES + MAIN, "d.forlorn", **offscreen(tmp_path))
    loaded = set(ended.stdout.split())
    assert "forlorn.app.desktop.window.table" in loaded
    assert not loaded & {
        *("flask", "waitress", "jinja2", "networkx", "qtawesome", "importlib.metadata"),
        *("defusedxml", "python_calamine", "zstandard"),
        *(f"forlorn.app.desktop.{each}" for each in ("designer", "drafting", "editor", "lab")),
        *(f"forlorn.map.importing.{each}" for each in ("geojson", "tiled", "worldographer")),
        *(f"forlorn.rules.mechanics.units.lists.{each}" for each in ("battlescribe", "lines")),
        *("forlorn.rules.custom.drafting", "forlorn.rules.tools.bots"),
        *("forlorn.rules.custom.schema", "forlorn.rules.games.missions"),
        *("forlorn.app.api.campaign_file", "forlorn.app.cli.desk"),
        *("forlorn.app.desktop.start.welcome", "forlorn.rules.custom.blocks"),
    }


def test_export_needs_no_widgets_nor_a_display_whatever_the_environment_asks_for(run, tmp_path):
    unneeded = ["PySide6.QtWidgets", "networkx", "forlorn.rules.custom.schema"]
    no_widgets = f"import sys; sys.modules.update(dict.fromkeys({unneeded}))\n"
    export = ("export", "c.forlorn", "m.png", "--width", "200")
    ended = run(no_widgets + MAIN, *export, QT_QPA_PLATFORM="xcb")
    assert (ended.returncode, ended.stderr) == (0, "")
    assert (tmp_path / "m.png").is_file()


@pytest.mark.parametrize(
    ("platform", "complaint", "advice"),
    [
        ("", "could not connect to display :0", "There is no display"),
        ("", 'Could not load the Qt platform plugin "xcb"', "libxcb-cursor0"),
        ("amiga", "Could not find the Qt platform plugin", "QT_QPA_PLATFORM=amiga"),
    ],
)
def test_qts_last_words_become_advice(monkeypatch, tmp_path, platform, complaint, advice):
    monkeypatch.setattr(os, "environ", {"DISPLAY": ":0", "QT_QPA_PLATFORM": platform})
    assert advice in why_no_window([complaint], plugins=tmp_path)
