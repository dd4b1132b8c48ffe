import math

import networkx
import networkx as nx
import pytest
import shapely

from forlorn.map.files import parse_map, read_map
from forlorn.map.geometry import bordering
from forlorn.map.model import natural_order
from tests.map.texts import QUARTERS, block, map_text, open_grid

SYSTEM = read_map("forlorn")


@pytest.fixture(params=["flat", "pointy"])
def grid(request):
    return parse_map(open_grid(6, request.param))


def test_a_click_just_inside_any_corner_picks_that_hex(grid):
    for territory in grid.territories.values():
        x, y = territory.centre
        for corner_x, corner_y in territory.shape.exterior.coords:
            assert grid.at(x + (corner_x - x) * 0.99, y + (corner_y - y) * 0.99) == territory.id
    assert grid.at(10_000, 0) is None


def test_hex_borders_are_the_lines_that_their_shapes_share(grid):
    ids = list(grid.territories)
    shapes = [territory.shape for territory in grid.territories.values()]
    shared = {frozenset((ids[a], ids[b])) for a, b in bordering(shapes, range(len(ids)))}
    assert shared == set(map(frozenset, grid.graph.edges))
    for a, b in grid.graph.edges:
        assert grid.distance(a, b) == pytest.approx(30 * math.sqrt(3))


def test_hexes_merge_with_no_slivers(grid):
    outline = grid.outline(grid.territories)
    assert outline.geom_type == "Polygon"
    assert not outline.interiors
    assert outline.bounds == grid.bounds


def test_an_outline_may_span_bodies_or_be_empty():
    assert len(SYSTEM.outline(["F1", "F2", "C1"]).geoms) == 2
    assert SYSTEM.outline([]).is_empty


def test_steps_keep_within_bounds_but_always_start():
    assert SYSTEM.steps("F2", within={"F6", "F10", "F16"}) == {"F2": 0, "F6": 1, "F10": 2}
    assert SYSTEM.steps("F2", limit=0) == {"F2": 0}
    assert tuple(SYSTEM.steps("F2", limit=1)) == ("F2", *SYSTEM.neighbours("F2"))


def test_a_path_is_shortest_and_goes_round_what_it_may_not_enter():
    assert SYSTEM.path("F2", "F10") == ("F2", "F6", "F10")
    assert SYSTEM.path("F2", "F10", within={"F7", "F11", "F10"}) == ("F2", "F7", "F11", "F10")
    assert SYSTEM.path("F2", "F10", within={"F6"}) is None
    assert SYSTEM.path("F2", "F2", within=()) == ("F2",)


def test_regions_that_meet_at_a_point_do_not_border():
    assert parse_map(map_text(*QUARTERS)).neighbours("NW") == ("NE", "SW")


def test_a_rounded_corner_on_a_slanted_edge_still_borders():
    slope = 'id = "A", polygon = [[0, 0], [30, 10], [0, 10]]'
    above = 'id = "B", polygon = [[10, 3.3333], [20, 6.6666], [20, 0]]'
    assert parse_map(map_text(slope, above)).neighbours("A") == ("B",)


def test_a_region_borders_a_hex():
    mixed = parse_map(map_text('id = "H", hex = [0, 0]', block("R", -5, 25.9807)))
    assert mixed.neighbours("H") == ("R",)


def test_a_region_may_have_holes_and_islands():
    ring = block("Ring", 0, 0, 30) + (
        ", holes = [[[10, 10], [20, 10], [20, 20], [10, 20]]]"
        ", islands = [[[40, 0], [45, 0], [45, 5]]]"
    )
    map = parse_map(map_text(ring, block("Core", 10, 10)))
    assert (map.at(15, 15), map.at(44, 1), map.at(35, 1)) == ("Core", "Ring", None)
    assert map.neighbours("Core") == ("Ring",)
    assert map.territories["Ring"].shape.contains(shapely.Point(map.territories["Ring"].centre))


def test_borders_can_be_added_and_cut():
    head = 'added_borders = [["NW", "SE"]]\ncut_borders = [["NE", "NW"]]'
    assert parse_map(map_text(*QUARTERS, head=head)).neighbours("NW") == ("SE", "SW")


def test_touching_bodies_do_not_border():
    other = f'[[bodies]]\nid = "b"\nname = "B"\nterritories = [{{ {QUARTERS[1]} }}]'
    assert parse_map(map_text(QUARTERS[0]) + other).neighbours("NW") == ()


def test_of_equal_paths_the_first_in_map_order_is_taken():
    map = read_map("forlorn")
    rank = list(map.territories).index
    for target in map.steps("F2"):
        ways = nx.all_shortest_paths(map.graph, "F2", target)
        assert list(map.path("F2", target)) == min(ways, key=lambda way: [rank(id) for id in way])


def test_ids_of_every_form_sort_together_by_their_numbers():
    ids = ["2", "10", "A", "A2", "A2b", "A10", "A 1", "A-1", "A²1", "Z1", "é3"]
    assert sorted(set(ids), key=natural_order) == ids


def test_a_rectangle_finds_what_it_meets_whether_or_not_it_holds_the_whole_map():
    left, top, right, bottom = SYSTEM.bounds
    for edge in (left - 1, left, (left + right) / 2):
        met = [id for id, each in SYSTEM.territories.items() if each.shape.bounds[2] >= edge]
        assert SYSTEM.near((edge, top, right, bottom)) == met


@pytest.mark.parametrize("limit", [None, 0, 2])
def test_steps_agree_with_networkx(limit):
    map = read_map("forlorn")
    for source in list(map.territories)[::9]:
        wanted = networkx.single_source_shortest_path_length(map.graph, source, limit)
        assert list(map.steps(source, limit=limit).items()) == list(wanted.items())
