from pathlib import Path

import pytest

from forlorn.app.desktop.start import crash
from forlorn.app.desktop.start.about import AboutDialog
from forlorn.app.desktop.start.demo import create_demo
from forlorn.app.desktop.start.welcome import Welcome
from forlorn.app.desktop.widgets.folders import fresh_path
from forlorn.campaign.errors import SaveError
from forlorn.rules import reports
from tests.app.desktop.start.finding import click
from tests.app.hands import words


def test_each_way_in_is_one_click(qtbot):
    welcome, recent = Welcome(), Path("club", "R&D <b>.forlorn")
    qtbot.addWidget(welcome)
    welcome.set_recent([recent])
    welcome.show()
    heard = []
    welcome.new_requested.connect(lambda: heard.append("new"))
    welcome.open_requested.connect(lambda: heard.append("open"))
    welcome.demo_requested.connect(lambda: heard.append("demo"))
    welcome.one_off_requested.connect(lambda: heard.append("one-off"))
    welcome.editor_requested.connect(lambda: heard.append("editor"))
    welcome.recent_chosen.connect(heard.append)
    click(welcome, "New campaign", "Open a campaign", "Explore the demo", "R&D <b>")
    click(welcome, "Play a one-off game", "Map editor")
    assert heard == ["new", "open", "demo", recent, "one-off", "editor"]


def test_each_demo_has_battles_waiting_and_a_file_of_its_own():
    with create_demo() as first, create_demo() as second:
        assert first.path != second.path and first.path.is_file()
        assert reports.board(first.view()).clashes


def test_a_demo_that_cannot_be_saved_says_where(home):
    (home / "Forlorn").touch()
    with pytest.raises(SaveError, match="cannot be saved in"):
        create_demo()


@pytest.mark.parametrize(
    ("name", "stem"), [("CON", "CON-campaign"), ("../x", "x"), ("?!", "Campaign"), ("R&D", "R-D")]
)
def test_any_name_makes_a_safe_file_name(home, name, stem):
    assert fresh_path(home, name) == home / f"{stem}.forlorn"


def test_about_gives_the_version_and_the_notices(qtbot):
    about = AboutDialog()
    qtbot.addWidget(about)
    about.show()
    assert all(part in words(about) for part in ("Version", "unofficial", "LGPL"))


def test_a_fault_gets_one_plain_dialog_and_its_traceback_goes_in_a_file(qtbot, home, monkeypatch):
    told = []
    monkeypatch.setattr(crash, "show_error", lambda _parent, _title, text: told.append(text))
    with pytest.raises(KeyError) as fault:
        {}["p7"]
    report = crash.CrashReporter()
    for _ in range(3):
        report(fault.type, fault.value, fault.tb)
    qtbot.waitUntil(lambda: bool(told))
    log = home / "Forlorn" / "errors.log"
    [text] = told
    assert str(log) in text and "KeyError" not in text
    assert log.read_text("utf-8").count("KeyError: 'p7'") == 1
