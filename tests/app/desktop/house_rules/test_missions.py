"""The mission editor, worked with the mouse and the keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from forlorn.app.desktop.designer.window import Designer
from forlorn.app.desktop.house_rules.dialog import HouseRulesDialog
from forlorn.app.desktop.house_rules.missions import library
from forlorn.app.desktop.house_rules.missions.dialog import MissionDialog
from forlorn.app.desktop.house_rules.missions.library import Library
from forlorn.app.desktop.house_rules.missions.shapes import first_diagram
from forlorn.rules.catalogue import rule_set
from forlorn.rules.custom.files import template
from forlorn.rules.mechanics.missions.checking import check_one
from forlorn.rules.mechanics.missions.scenario import every_mission, plain, shelves
from forlorn.rules.tools.house_rules.choices import in_force
from tests.rules.games.missions.league import league

LEFT = Qt.MouseButton.LeftButton
SHELVES = shelves(rule_set("flags"))


@pytest.fixture
def parent(qtbot, themed):
    qtbot.addWidget(widget := QWidget())
    return widget


def box(within, name):
    shown = (each for each in within.findChildren(QWidget) if each.isVisibleTo(within))
    return next(each for each in shown if each.accessibleName() == name)


def press(within, text):
    buttons = within.findChildren(QPushButton)
    next(each for each in buttons if each.isVisibleTo(within) and text in each.text()).click()


class Hand:
    def __init__(self, qtbot, parent, id="2"):
        self.qtbot = qtbot
        self.dialog = MissionDialog(parent, SHELVES, id, every_mission(SHELVES, {})[id], [])
        self.dialog.show()
        self.dialog.tabs.setCurrentWidget(self.dialog.drawing)
        self.canvas = self.dialog.drawing.canvas

    @property
    def diagram(self):
        return self.dialog.draft.mission.diagram(self.dialog.drawing.sides)

    def drag(self, tool, *spots):
        press(self.dialog, tool)
        first, *rest = points = [self.canvas.point_of(each).toPoint() for each in spots]
        self.qtbot.mousePress(self.canvas, LEFT, pos=first)
        for point in rest:
            self.qtbot.mouseMove(self.canvas, point)
        self.qtbot.mouseRelease(self.canvas, LEFT, pos=points[-1])


def test_what_is_drawn_snaps_to_inches_and_each_drag_is_one_step_to_undo(qtbot, parent):
    hand = Hand(qtbot, parent)
    before = hand.diagram
    hand.drag("Zone", (10.3, 15.8), (15, 20), (19.7, 30.2))
    assert hand.diagram.zones[2].corners == ((10, 16), (20, 16), (20, 30), (10, 30))
    hand.drag("Move", (20, 30), (24, 33))
    assert hand.diagram.zones[2].corners == ((10, 16), (24, 16), (24, 33), (10, 33))
    hand.drag("Move", (15, 20), (0, 20))  # it stops at the edge
    assert hand.diagram.zones[2].corners[0] == (0, 16)
    hand.drag("Marker", (30.2, 20.3))
    press(hand.dialog, "Copy it opposite")
    assert hand.dialog.changes["diagrams"]["2"]["markers"] == [{"at": [30, 20]}, {"at": [42, 28]}]
    for _ in range(5):
        press(hand.dialog, "Undo")
    assert (hand.diagram, hand.dialog.changes) == (before, {})


def test_a_shape_whose_edges_cross_cannot_be_kept_until_a_number_box_mends_it(qtbot, parent):
    hand = Hand(qtbot, parent)
    for corner in (30, 20), (40, 30), (40, 20), (30, 30), (30, 20):
        hand.drag("Shaped zone", corner)
    assert "zone 3: its edges cross" in hand.dialog.status.text()
    assert not hand.dialog.go.isEnabled()
    box(hand.dialog, "Point 3, from the top").setValue(40)
    assert hand.dialog.go.isEnabled()
    qtbot.keyClick(hand.canvas, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert hand.diagram.zones[2].corners == ((36, 20), (46, 30), (46, 40), (36, 30))
    qtbot.keyClick(hand.canvas, Qt.Key.Key_Delete)
    assert hand.dialog.changes == {}


def test_redrawing_a_treachery_mission_for_four_leaves_it_alone_for_three(qtbot, parent):
    hand = Hand(qtbot, parent, "crate")
    box(hand.dialog, "Players").setCurrentIndex(1)
    box(hand.dialog, "Table length").setValue(90)
    assert list(hand.dialog.changes) == ["diagrams"]
    assert list(hand.dialog.changes["diagrams"]) == ["4"]
    assert hand.diagram.markers[0].at == (45, 22)


@pytest.mark.parametrize("sides", range(2, 9))
def test_the_diagram_that_a_new_mission_begins_with_is_sound(sides):
    ours = template("land-grab").missions.shelves
    scoring = [{"text": "Kills", "points": 1}]
    drawn = {str(sides): plain(first_diagram(sides))}
    mission = {"name": "New", "sides": [sides], "scoring": scoring, "diagrams": drawn}
    assert len(check_one(ours, "new", mission)["diagrams"][str(sides)]["zones"]) == sides


def write_one(monkeypatch, missions, name):
    def fill_in(dialog):
        dialog.show()
        box(dialog, "Name").setText(name)
        dialog.tabs.setCurrentIndex(2)
        box(dialog, "VP").setValue(3)
        dialog.show_sheet()
        return dialog.go.isEnabled()

    monkeypatch.setattr(library, "run", fill_in)
    press(missions, "New mission")


def test_the_organiser_writes_one_and_makes_it_the_whole_pool(parent, monkeypatch):
    table = league(5)
    dialog = HouseRulesDialog(table.campaign, parent)
    dialog.show()
    dialog.topics.setCurrentRow(1)
    missions = dialog.findChild(Library)
    press(missions, "Untick this group")
    assert "the pool is empty" in dialog.status.text()
    assert not dialog.go.isEnabled()
    write_one(monkeypatch, missions, "<b>Fire & Ice</b>")
    dialog.go.click()
    assert in_force(table.umpire).house["missions"]["b_fire_ice_b"]["scoring"][0]["points"] == 3
    assert table.sheet(1).title == "<b>Fire & Ice</b>"


def test_the_designer_has_the_same_editor_and_can_undo_it(parent, monkeypatch):
    designer = Designer(parent, template("land-grab"))
    designer.go_to(("missions",))
    write_one(monkeypatch, designer.findChild(Library), "Ford")
    assert designer.bench.definition.missions.written["ford"]["name"] == "Ford"
    designer.undo()
    assert designer.bench.definition == template("land-grab")


def test_a_copy_of_the_mega_battles_mission_is_for_the_players_that_a_pool_has(parent, monkeypatch):
    monkeypatch.setattr(library, "run", lambda dialog: dialog.go.isEnabled())
    missions = Library(shelves(rule_set("forlorn")), {}, lambda: None)
    missions.setParent(parent)
    [item] = missions.list.findItems("Mega battle", Qt.MatchFlag.MatchExactly)
    missions.list.setCurrentItem(item)
    press(missions, "Copy")
    [copy] = missions.value().values()
    assert copy["sides"] == [2, 3, 4] and list(copy["diagrams"]) == ["2", "3", "4"]
