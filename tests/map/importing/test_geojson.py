import json

import pytest

from forlorn.map import limits
from forlorn.map.files import MapError
from forlorn.map.geometry import polygons
from tests.map.importing.foreign import borders, feature, geojson, load, square


def quarters(gap=0.0, **properties):
    places = {"SW": (0, 0), "SE": (1, 0), "NW": (0, 1), "NE": (1, 1)}
    return [
        feature(name, square(x, y, 1 - gap), **properties.get(name, {}))
        for name, (x, y) in places.items()
    ]


ROUND = {"SE-SW", "NW-SW", "NE-NW", "NE-SE"}


def test_a_line_is_a_border_and_a_point_is_not(tmp_path):
    map, warnings = load(tmp_path, geojson(*quarters()))
    assert borders(map) == ROUND and not warnings
    assert map.territories["NW"].centre[1] < map.territories["SW"].centre[1]  # north is up


def test_the_shortest_shared_line_counts(tmp_path):
    text = geojson(feature("A", square(0, 0)), feature("B", square(1, 0.999)))
    assert borders(load(tmp_path, text)[0]) == {"A-B"}


@pytest.mark.parametrize(("tolerance", "expected"), [(0, set()), (0.02, set()), (0.1, ROUND)])
def test_a_tolerance_bridges_gaps_but_not_corners(tmp_path, tolerance, expected):
    assert borders(load(tmp_path, geojson(*quarters(0.04)), tolerance)[0]) == expected


@pytest.mark.parametrize("listed", [[2, 99], ["2"], "2, 99", ["NE"], "x; ne", "['2']"])
def test_declared_neighbours_outrank_the_shapes(tmp_path, listed):
    declared = {"SW": {"id": 1, "Neighbors": listed}, "NE": {"id": 2.0, "neighbours": []}}
    assert borders(load(tmp_path, geojson(*quarters(**declared)))[0]) == {"NE-SW"}


def test_a_mistyped_neighbour_is_named(tmp_path):
    map, [warning] = load(tmp_path, geojson(*quarters(SW={"neighbors": ["SE", "NWW"]})))
    assert "“NWW” (of SW)" in warning and map.neighbours("SW") == ("SE",)


@pytest.mark.parametrize(
    ("corner", "wide", "high", "shape"),
    [((0, 0), 80, 80, 1), ((0.5, 40.3), 7.7, 7.7, 1), ((0, 55), 20, 10, 2), ((5.1, 59.5), 2, 1, 1)],
    ids=["a square", "a square anywhere", "whole numbers", "degrees at 60° north"],
)
def test_a_plane_keeps_its_shape_and_degrees_are_narrowed(tmp_path, corner, wide, high, shape):
    ring = [[corner[0] + x * wide, corner[1] + y * high] for x, y in square(0, 0)]
    left, top, right, bottom = load(tmp_path, geojson(feature("A", ring)))[0].bounds
    assert (right - left) / (bottom - top) == pytest.approx(shape, 0.01)


@pytest.mark.parametrize("note", [{"numberMatched": 9}, {"exceededTransferLimit": True}])
def test_a_download_that_says_it_is_partial_is_reported(tmp_path, note):
    text = json.dumps(json.loads(geojson(*quarters())) | note)
    assert "only some" in load(tmp_path, text)[1][0]


def test_an_invalid_ring_is_mended(tmp_path):
    bow_tie = [[0, 0], [1, 1], [1, 0], [0, 1], [0, 0]]
    open_ring = [[x, y, 120] for x, y in square(1, 0)[:-1]]
    map, warnings = load(tmp_path, geojson(feature("A", bow_tie), feature("B", open_ring)))
    assert warnings == ["Mended an outline that crosses itself: A."]
    assert len(polygons(map.territories["A"].shape)) == 2 and borders(map) == {"A-B"}


def test_parts_make_one_territory_even_with_an_island_in_a_lake(tmp_path):
    parts = [square(0, 0, 5), square(1, 1, 3)], [square(2, 2)], [square(8, 0)]
    text = geojson(feature("A", *parts, kind="MultiPolygon"), feature("B", square(9, 0)))
    map, _ = load(tmp_path, text)
    assert len(polygons(map.territories["A"].shape)) == 3 and borders(map) == {"A-B"}


PARTS = feature("Realm", [square(0, 0)], [square(1, 0)], kind="MultiPolygon")
LOOSE = [feature("", square(x, 0))["geometry"] for x in (0, 1)]


@pytest.mark.parametrize(
    "bare", [PARTS["geometry"], {"type": "GeometryCollection", "geometries": LOOSE}]
)
def test_a_bare_geometry_has_a_territory_for_each_part(tmp_path, bare):
    assert borders(load(tmp_path, json.dumps(bare))[0]) == {"1-2"}


def test_a_lone_feature_is_one_territory(tmp_path):
    assert list(load(tmp_path, json.dumps(PARTS))[0].territories) == ["Realm"]


def test_a_shape_that_is_given_twice_is_kept_once(tmp_path):
    map, warnings = load(tmp_path, geojson(*quarters(), feature("Copy", square(0, 0)[::-1])))
    assert borders(map) == ROUND and "1 feature with another’s shape" in warnings[0]


def test_equals_that_overlap_are_parted(tmp_path):
    text = geojson(feature("A", square(0, 0, 200)), feature("B", square(100, 0, 200)))
    a, b = (each.shape for each in load(tmp_path, text)[0].territories.values())
    assert a.touches(b)


def test_an_atlas_s_own_word_for_a_name_is_read(tmp_path):
    text = geojson(feature(None, square(0, 0), NAME_1="England", NAME_3="Kent"))
    assert list(load(tmp_path, text)[0].territories) == ["Kent"]


def test_an_enclave_can_be_picked(tmp_path):
    text = geojson(feature("Italy", square(0, 0, 5)), feature("Vatican", square(2, 2)))
    map, warnings = load(tmp_path, text)
    assert map.at(*map.territories["Vatican"].centre) == "Vatican"
    assert borders(map) == {"Italy-Vatican"} and "overlaps: Italy" in warnings[0]


def test_repeated_names_are_numbered_and_other_features_left_out(tmp_path):
    names = ["Mark", "Mark", "Mark (2)", None]
    features = [feature(name, square(x, 0)) for x, name in enumerate(names)]
    town = feature("Town", 1, 2, kind="Point")
    map, warnings = load(tmp_path, geojson(*features, town, {"geometry": None}))
    assert set(map.territories) == {"Mark", "Mark (3)", "Mark (2)", "4"}
    assert "2 features with no area" in warnings[0] and "share a name: Mark" in warnings[1]


def test_land_across_the_date_line_stays_together(tmp_path):
    text = geojson(feature("West", square(179, 0)), feature("East", square(-180, 0)))
    assert borders(load(tmp_path, text)[0]) == {"East-West"}


def test_a_far_island_is_brought_in_but_a_second_continent_is_not(tmp_path):
    def strip(name, x, count):
        return [feature(f"{name}{n}", square(x + n % 3, n // 3)) for n in range(count)]

    map, warnings = load(tmp_path, geojson(*strip("Main", 0, 9), *strip("Far", 60, 1)))
    assert map.distance("Main0", "Far0") < 2 * map.distance("Main0", "Main1")
    assert map.neighbours("Far0") == () and "far away" in warnings[0]
    assert load(tmp_path, geojson(*strip("Main", 0, 9), *strip("Far", 60, 6)))[1] == []


def test_numbers_as_text_and_stray_control_characters_are_taken_in_stride(tmp_path):
    ring = [[str(x), str(y)] for x, y in square(1, 0)]
    text = geojson(feature("Zoë\0", square(0, 0)), feature("New\nYork", ring))
    assert borders(load(tmp_path, text)[0]) == {"New York-Zoë"}


def test_metres_will_do_as_well_as_degrees(tmp_path):
    features = [feature(name, square(4e6 + x, 5e6, 900)) for name, x in (("A", 0), ("B", 900))]
    assert borders(load(tmp_path, geojson(*features))[0]) == {"A-B"}


BAD = {
    "cut short": (geojson(*quarters())[:-40], "cut short"),
    "points": (geojson(feature("A", 1, 2, kind="Point")), "no polygons"),
    "words": (geojson(feature("A", [["a", "b"]] * 4)), "Feature 1 .* not pairs of numbers"),
    "heap": (
        geojson(*(feature("A", square(n / 999, 0)) for n in range(300))),
        "on top of one another",
    ),
    "topojson": ('{"type": "Topology"}', "TopoJSON"),
    "army list": ('{"roster": {}}', "neither a Tiled map nor"),
}


@pytest.mark.parametrize(("text", "message"), BAD.values(), ids=BAD)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(MapError, match=message):
        load(tmp_path, text)


def test_too_many_features_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TERRITORIES", 3)
    with pytest.raises(MapError, match="limit of 3 territories"):
        load(tmp_path, geojson(*quarters()))
