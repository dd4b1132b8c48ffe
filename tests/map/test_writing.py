import base64

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from forlorn.map.files import MapError, finished_map, parse_map, read_map, shipped_maps, write_map
from forlorn.map.text import from_text, to_text
from tests.map.texts import block, map_text

PNG = b"\x89PNG\r\n\x1a\n and the rest"


def picture(data):
    encoded = base64.b64encode(data).decode()
    return f'[picture]\ncentre = [5, 5]\nsize = [400, 300]\nturn = 2.5\ndata = "{encoded}"\n'


EVERYTHING = map_text(
    'id = "A", hex = [0, 0], features = ["ruins"], start = true',
    'id = "B", hexes = [[0, 1], [0, 2], [1, 2]], name = "Marches", yields = 3',
    'id = "C", hex = [2, 3], terrain = "forest"',
    block("D", 200, 0, 90) + ", holes = [[[210, 10], [220, 10], [210, 20]]]",
    head='added_borders = [["A", "D"]]\ncut_borders = [["A", "C"]]',
    body="hex_size = 30\norigin = [0, 0]",
) + picture(PNG)


@pytest.mark.parametrize("text", [EVERYTHING, *(read_map(name).source for name in shipped_maps())])
def test_writing_loses_nothing(text):
    table = from_text(text)
    assert from_text(to_text(table)) == table


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(max_size=40))
def test_any_name_survives(name):
    assert finished_map(replace(from_text(EVERYTHING), name=name)).name == name


def test_merged_hexes_are_one_territory_with_all_their_neighbours():
    map = parse_map(EVERYTHING)
    assert map.neighbours("B") == ("A", "C")
    assert map.territories["B"].shape.area == pytest.approx(3 * map.territories["A"].shape.area)


def test_a_picture_travels_in_the_text():
    kept = finished_map(from_text(EVERYTHING)).picture
    assert (kept.data, kept.size, kept.turn) == (PNG, (400, 300), 2.5)


def test_a_picture_that_could_name_other_files_is_refused():
    svg = b'<svg><image href="diary.png"/></svg>'
    with pytest.raises(MapError, match="neither a PNG nor a JPEG"):
        parse_map(map_text(block("A", 0, 0)) + picture(svg))


def test_a_written_map_that_is_cut_at_any_line_is_refused():
    lines = to_text(from_text(EVERYTHING)).splitlines()
    for kept in range(len(lines)):
        with pytest.raises(MapError):
            parse_map("\n".join(lines[:kept]))


def test_saving_replaces_a_map_but_never_a_campaign(tmp_path):
    map, path = parse_map(EVERYTHING), tmp_path / "club.toml"
    write_map(read_map("city"), path)
    write_map(map, path)
    assert read_map(path).source == EVERYTHING
    path.write_bytes(b"SQLite format 3\0...")
    with pytest.raises(MapError, match="is a campaign"):
        write_map(map, path)
    with pytest.raises(MapError, match="cannot be saved"):
        write_map(map, tmp_path / "nowhere" / "club.toml")
    assert [each.read_bytes()[:6] for each in tmp_path.iterdir()] == [b"SQLite"]
