import re

import pytest

from forlorn.map import limits
from forlorn.map.files import MapError, parse_map, read_map
from tests import ROOT
from tests.map.texts import QUARTERS, block, map_text

HEX = 'id = "A", hex = [0, 0]'
GOOD = map_text(HEX)

BAD = {
    "empty": ("", "the file is empty"),
    "no version": ("name = 1", "starts with the line version"),
    "cut short": (GOOD[:-9], "cut short"),
    "newer": (GOOD.replace("version = 1", "version = 3\nnew = 1"), "newer Forlorn"),
    "nested": ("a = " + "[" * 5000, "limit of 100|cut short"),
    "no name": ("version = 1", "lacks the required field name"),
    "misspelt": (map_text(HEX + ", yeilds = 2"), "body 1, territory 1.*yeilds"),
    "unknown look": (map_text(HEX, body='look = "plaid"'), "body 1, look.*plaid"),
    "same id": (map_text(HEX, 'id = "A", hex = [1, 0]'), "Two territories have the id A"),
    "same body": (GOOD + GOOD[GOOD.index("[[") :], "Two bodies have the id world"),
    "same hex": (map_text(HEX, 'id = "B", hex = [0, 0]'), "A and B are both on hex"),
    "no shape": (map_text('id = "A"'), "either a hex or a polygon"),
    "two shapes": (map_text(block("A", 0, 0) + ", hex = [0, 0]"), "either a hex or a polygon"),
    "bow tie": (map_text('id = "A", polygon = [[0,0], [4,4], [4,0], [0,3]]'), "crosses itself"),
    "line": (map_text('id = "A", polygon = [[0,0], [1,1], [0,0]]'), "encloses nothing"),
    "nan": (map_text('id = "A", polygon = [[0,0], [1,nan], [2,0]]'), "territory 1, polygon"),
    "all hole": (map_text(block("A", 0, 0, 1) + ", holes = [[[0,0], [9,0], [0,9]]]"), "nothing"),
    "stray border": (map_text(HEX, head='added_borders = [["A", "Z"]]'), "between A and Z"),
}


@pytest.mark.parametrize(("text", "message"), BAD.values(), ids=BAD)
def test_a_bad_map_is_refused_with_its_cause(text, message):
    with pytest.raises(MapError, match=message):
        parse_map(text)


def test_a_file_is_read_and_keeps_its_text(tmp_path):
    text = map_text(HEX + ', name = "Железо", yields = 3, start = true')
    (tmp_path / "club.toml").write_text(text, encoding="utf-8-sig")
    map = read_map(tmp_path / "club.toml")
    territory = map.territories["A"]
    assert (territory.name, territory.yields, territory.start) == ("Железо", 3, True)
    assert map.source == text


def test_what_is_no_map_file_is_refused(tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89\xff")
    with pytest.raises(MapError, match="UTF-8"):
        read_map(tmp_path / "picture.png")
    with pytest.raises(MapError, match=r"no map called atlantis.*forlorn"):
        read_map("atlantis")
    with pytest.raises(MapError, match="cannot be read"):
        read_map(tmp_path)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.toml").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(MapError, match="100 MB"):
        read_map(tmp_path / "huge.toml")


def test_too_many_territories_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TERRITORIES", 3)
    with pytest.raises(MapError, match="limit of 3 territories"):
        parse_map(map_text(*QUARTERS, head="# over the limit"))


def test_the_example_in_the_docs_is_a_map():
    page = (ROOT / "docs" / "map-file.md").read_text(encoding="utf-8")
    map = parse_map(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert map.path("V3", "Dunes") == ("V3", "V1", "Port", "Dunes")
