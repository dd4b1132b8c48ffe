import gc
import multiprocessing

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from forlorn.app.api.lab import simulate
from forlorn.app.desktop.editor.window import MapEditor
from forlorn.app.desktop.lab import window as lab_window
from forlorn.app.desktop.lab.heat import HeatMap, heat_colour
from forlorn.app.desktop.lab.window import LabWindow
from forlorn.app.desktop.window.menus import window_with_menus
from forlorn.app.painting.palette import DARK
from forlorn.map.files import finished_map, read_map
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.house_rules.choices import HouseRules
from forlorn.rules.tools.map_checks.generator import generate
from tests.rules.shipped import FLAGS, FORLORN

PATIENCE = 90_000


@pytest.fixture
def lab(themed, qtbot):
    window = LabWindow(None, FLAGS, None, 3, HouseRules({"turns": 2}))
    qtbot.addWidget(window)
    window.show()
    return window


def words(widget):
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]


def test_the_window_gives_the_commands_report(lab, qtbot):
    lab.setup.games.setValue(5)
    qtbot.keyClicks(lab.setup.seed, "4x2")
    with qtbot.waitSignal(lab.finished, timeout=PATIENCE):
        lab.start_button.click()
        assert lab.cancel_button.isVisible() and not lab.setup.isEnabled()

    report = simulate(rules="flags", players=3, games=5, seed=42, options={"turns": 2}, cores=1)
    assert list(lab.report.found.wins_by_seat) == report["wins_by_seat"]
    assert lab.report.found.heat == report["heat"]
    assert {"Win rate by place in the draft", "Half-way leader wins"} <= set(words(lab))
    assert not lab.grab().isNull() and gc.isenabled()
    lab.copy_button.click()
    assert "5 games · turns=2 · seed 42" in QApplication.clipboard().text()

    lab.setup.rule_sets.setCurrentText("Mission pack")
    assert lab.report.found is None and not lab.report.heat.isVisible()
    assert "length" in lab.setup.options


def test_cancel_keeps_the_games_so_far(lab, qtbot):
    lab.setup.games.setValue(5000)
    lab.start_button.click()
    qtbot.waitUntil(lambda: lab.report.found is not None, timeout=PATIENCE)
    with qtbot.waitSignal(lab.finished, timeout=PATIENCE):
        lab.cancel_button.click()
    assert lab.report.found.games < 5000 and lab.start_button.isVisible()
    assert any(each.startswith("Stopped early.") for each in words(lab))
    assert multiprocessing.active_children() == []


def test_closing_the_window_ends_the_workers(themed, qtbot):
    lab = LabWindow(None, FLAGS)
    lab.show()
    lab.setup.games.setValue(5000)
    lab.start()
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=PATIENCE)
    lab.close()
    qtbot.waitUntil(
        lambda: gc.isenabled() and not multiprocessing.active_children(), timeout=PATIENCE
    )


def test_too_many_players_for_the_map_are_refused(lab, monkeypatch):
    said = []
    monkeypatch.setattr(lab_window, "show_error", lambda _, title, text: said.append(text))
    lab.setup.players.setValue(30)
    lab.start_button.click()
    assert "need 120 territories" in said[0] and lab.setup.isEnabled()


def test_each_territory_is_painted_in_its_heat(themed, qtbot):
    map, view = read_map("forlorn"), HeatMap()
    qtbot.addWidget(view)
    view.show_heat(map, dict.fromkeys(map.territories, 0.1) | {"F9": 0.5, "F10": 0.3}, DARK)
    picture = view.grab().toImage()
    for territory, share in {"F9": 1, "F10": 0.5, "F13": 0}.items():
        assert picture.pixelColor(view.point_of(territory)).name() == heat_colour(share).name()


def test_it_opens_on_the_campaign_in_hand(themed, qtbot):
    window = window_with_menus()
    qtbot.addWidget(window)
    window.show_campaign(demo_campaign(FLAGS, players=4, turns=0, seed=1))
    window.open_lab()
    chosen = window.findChild(LabWindow).setup.experiment()
    assert (chosen.rules, chosen.players) == (FLAGS, 4)


def test_it_opens_on_the_editors_map(themed, qtbot):
    map = finished_map(generate(FORLORN, 30, 3, 1))
    editor = MapEditor(None, map, FLAGS)
    qtbot.addWidget(editor)
    editor.open_lab()
    assert editor.findChild(LabWindow).setup.experiment().map.source == map.source
