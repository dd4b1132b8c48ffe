import pytest
from PySide6.QtTest import QTest

from forlorn.map.editing.territories import change, merge
from tests.app.hands import LEFT, SHIFT, key


@pytest.fixture
def strip(desk):
    """L1 to L4, in a column."""
    desk.drag((0, -1), (0, 2))
    return desk


def test_a_quick_stroke_misses_no_hex_and_is_one_step(strip):
    assert strip.map.path("L1", "L4") == ("L1", "L2", "L3", "L4")
    strip.keys("Z")
    assert strip.map is None and "no territories yet" in strip.words
    strip.press("Redo")
    assert len(strip.map.territories) == 4


def test_a_wide_brush_paints_and_erases(desk):
    desk.pick("Brush", "19 hexes")
    desk.drag((0, 0))
    desk.press("Erase")
    desk.pick("Brush", "7 hexes")
    desk.drag((0, 0))
    assert len(desk.map.territories) == desk.map.graph.number_of_edges() == 12


def test_escape_takes_back_the_stroke_in_hand(strip):
    strip.drag((2, 0), (2, 2), release=False)
    assert len(strip.bench.draft.plots) == 7
    key("Escape")
    QTest.mouseRelease(strip.editor.canvas, LEFT)
    assert len(strip.map.territories) == 4


def test_the_unnamed_are_named_in_the_theme_as_one_step(strip):
    strip.use("Terrain", "L1")
    with strip.bench.edit("Name"):
        change(strip.bench.draft, "L2", name="Ours")
    strip.pick("Theme", "City")
    strip.press("Select")
    strip.press("Name the unnamed")
    names = [each.name for each in strip.map.territories.values()]
    assert all(names) and names[1] == "Ours" and names[0].endswith(("Park", "Grove", "Garden"))
    assert "Named 3 territories." in strip.words
    strip.press("Undo")
    assert [each.name for each in strip.map.territories.values()] == ["", "Ours", "", ""]


def test_terrain_yields_features_and_starts(strip):
    strip.use("Terrain", "L1", "L2")
    strip.use("Yield", "L2", "L3")
    strip.use("Start", "L4")
    strip.use("Feature", "L1")
    facts = [(t.terrain, t.yields, t.start, t.features) for t in strip.map.territories.values()]
    assert facts == [
        ("forest", 1, False, ("spaceport",)),
        ("forest", 2, False, ()),
        ("", 2, False, ()),
        ("", 1, True, ()),
    ]
    strip.drag("L1")
    assert strip.map.territories["L1"].features == ()


def test_a_fourth_feature_is_refused(strip):
    strip.press("Feature")
    for feature in ("Spaceport", "Manufactorum", "Power plant", "Hive city"):
        strip.use(feature, "L1")
    assert len(strip.map.territories["L1"].features) == 3 and "only 3 features" in strip.words


def test_a_territorys_form(strip):
    strip.use("Borders", "L1", "L4")
    strip.use("Select", "L1")
    strip.type("Name", "T'au & <b>Sons</b>")
    strip.pick("Feature 1", "Hive city")
    strip.type("Id", "L2")
    assert "Another territory has the id L2" in strip.words
    strip.type("Id", "Home")
    home = strip.map.territories["Home"]
    assert (home.name, home.features) == ("T'au & <b>Sons</b>", ("hive_city",))
    assert "Borders L2 and L4." in strip.words


def test_merging_and_splitting(strip):
    strip.use("Borders", "L3", "L4")
    strip.use("Merge", "L1", "L3")
    assert list(strip.map.territories) == ["L1", "L4"] and strip.map.neighbours("L1") == ()
    strip.drag("L1")
    assert len(strip.map.territories) == 4


def test_borders_are_cut_and_added_by_drag_or_by_two_clicks(strip):
    strip.use("Borders", "L2", "L3")
    assert "L3 and L4 cannot be reached" in strip.words
    strip.drag("L1")
    strip.drag("L4")
    assert strip.map.path("L2", "L3") == ("L2", "L1", "L4", "L3")
    assert "cannot be reached" not in strip.words


def test_a_problem_shows_where_it_is(strip):
    strip.press("Feature")
    strip.use("Runic gate", "L2")
    [half] = [each.text for each in strip.bench.problems if "Half a runic gate" in each.text]
    assert "need 20 territories" in strip.words
    strip.press(half)
    assert strip.bench.marked == ("L2",)
    strip.drag("L3")
    assert half not in strip.words


def test_a_second_body_has_its_own_grid_rules_and_place(strip):
    strip.press("Add a body")
    strip.type("Called", "Ymir")
    strip.pick("Hexes", "Pointy-topped")
    strip.pick("Planet rule", "Dust storms")
    strip.drag((0, 0), (2, 0))
    assert strip.map.on_body("moon1") == ("Y1", "Y2", "Y3")
    assert strip.map.bodies["moon1"].rules == "kronos"
    strip.use("Move", "Y1", "L2")
    assert "Land and Ymir overlap" in strip.words
    strip.press("Remove this body")
    assert list(strip.map.bodies) == ["land"]


def test_painting_beside_another_body_extends_that_one(desk):
    desk.editor.document.open_shipped("forlorn")
    x, y = desk.map.territories["A1"].centre
    desk.drag(complex(x, y - 52))
    assert desk.map.on_body("asteroids")[-1] == "A4"


def test_the_keyboard_paints(desk):
    key("Down")
    key("Return")
    key("Down")
    key("Down", SHIFT)
    key("Shift")
    assert len(desk.map.territories) == 3
    desk.keys("Z")
    assert len(desk.map.territories) == 1


def test_polygons_merge_move_and_go(desk):
    desk.editor.document.open_shipped("locations")
    first, other, *_ = next(iter(desk.map.graph.edges))
    area = sum(desk.map.territories[each].shape.area for each in (first, other))
    with desk.bench.edit("Merge"):
        merge(desk.bench.draft, first, other)
    assert desk.map.territories[first].shape.area == pytest.approx(area)
    x, y = desk.map.territories[first].centre
    desk.use("Move", first, complex(x + 40, y))
    assert desk.map.territories[first].centre == pytest.approx((x + 40, y), abs=4)
    desk.use("Erase", first)
    assert len(desk.map.territories) == 3
