import base64
import gzip
import struct
import zlib

import pytest
import zstandard

from forlorn.map.files import MapError, read_map
from tests.map.importing.foreign import borders, layer, load, tmj, tmx

FULL = layer("1,1,\n1,1")
SIDES = {"A1-B1", "A2-B2", "A1-A2", "B1-B2"}
PACKED = struct.pack("<4I", 1, 0, 2, 3)


def packed(data, compression, **size):
    how = f'encoding="base64" compression="{compression}"'
    return layer(f"\n  {base64.b64encode(data).decode()}\n", how=how, **size)


@pytest.mark.parametrize(
    ("axis", "index", "diagonal"),
    [("y", "odd", "A2-B1"), ("y", "even", "A1-B2"), ("x", "odd", "A2-B1"), ("x", "even", "A1-B2")],
)
def test_the_stagger_decides_which_corners_meet(tmp_path, axis, index, diagonal):
    map, _ = load(tmp_path, tmx(FULL, axis=axis, index=index))
    assert borders(map) == SIDES | {diagonal}
    left, top, right, bottom = map.territories["A1"].shape.bounds
    assert (right - left > bottom - top) == (axis == "x")


ENCODINGS = {
    "csv": tmx(layer("1,0,\r\n2,3")),
    "xml": tmx(layer('<tile gid="1"/><tile/><tile gid="2"/><tile gid="3"/>', how="")),
    "base64": tmx(packed(PACKED, "")),
    "zlib": tmx(packed(zlib.compress(PACKED), "zlib")),
    "gzip": tmx(packed(gzip.compress(PACKED), "gzip")),
    "zstd": tmx(packed(zstandard.compress(PACKED), "zstd")),
    "flipped": tmx(layer(f"{0x80000001},{0xF0000000},{0x10000002},3")),
    "layers": tmx(layer("1,0,9,0"), f"<group><group>{layer('0,0,2,3')}</group></group>"),
    "json": tmj({"width": 2, "height": 2, "data": [1, 0, 2, 3]}, {"objects": []}),
    "json group": tmj({"layers": [{"width": 2, "height": 2, "data": [1, 0, 2, 3]}]}),
}


@pytest.mark.parametrize("text", ENCODINGS.values(), ids=ENCODINGS)
def test_every_encoding_gives_the_same_map(tmp_path, text):
    map, warnings = load(tmp_path, text)
    terrains = {id: each.terrain for id, each in map.territories.items()}
    assert terrains == {"A1": "tile 1", "A2": "tile 2", "B2": "tile 3"}
    assert borders(map) == {"A1-A2", "A2-B2"} and not warnings


def test_chunks_keep_their_stagger_below_zero(tmp_path):
    chunks = [
        {"x": -2, "y": -1, "width": 2, "height": 1, "data": [1, 1]},
        {"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 1]},
    ]
    xml = "".join(f'<chunk x="-2" y="{y}" width="2" height="1">1,1</chunk>' for y in (-1, 0))
    for text in (
        tmj({"chunks": chunks}, infinite=True),
        tmx(layer(xml, 30, 30), layer("", 30, 30), more='infinite="1"'),
    ):
        assert borders(load(tmp_path, text)[0]) == SIDES | {"A1-B2"}  # row -1 is odd


def test_a_tiles_class_is_its_terrain(tmp_path):
    tileset = '<tileset firstgid="5"><tile id="1" type="Forest"/></tileset>'
    map, _ = load(tmp_path, tmx(tileset, layer("6,0,0,0")))
    assert map.territories["A1"].terrain == "forest"


ALL = {"name": "Sketch", "width": 2, "height": 2, "data": [7] * 4}
ONE = ALL | {"data": [1, 0, 0, 0]}


@pytest.mark.parametrize(
    "text",
    [
        tmx(layer("1,0,0,0"), FULL.replace('name="Land"', 'name="Sketch" visible="0"')),
        tmx(layer("1,0,0,0"), f'<group name="Sketch" visible="0"><group>{FULL}</group></group>'),
        tmx(layer("1,0,0,0"), '<objectgroup name="Sketch"><object id="1"/></objectgroup>'),
        tmx(layer("1,0,0,0"), '<imagelayer name="Sketch"/>'),
        tmj(ONE, ALL | {"visible": False}),
        tmj(ONE, {"name": "Sketch", "visible": False, "layers": [ALL | {"visible": True}]}),
        tmj(ONE, {"name": "Sketch", "objects": [{"id": 1}]}),
    ],
)
def test_only_visible_tiles_are_taken_and_other_layers_are_named(tmp_path, text):
    map, [warning] = load(tmp_path, text)
    assert [each.terrain for each in map.territories.values()] == ["tile 1"]
    assert "“Sketch”" in warning


BAD = {
    "no data": (tmx(FULL, '<layer width="2" height="2"/>'), "should hold 2 by 2"),
    "tags": (tmx(layer("<tile/>" * 10**6, 1000, 1000, how="")), "limit of 1,000,000 XML tags"),
    "square": (tmx(FULL).replace("hexagonal", "orthogonal"), "orthogonal, not hexagonal"),
    "square json": (tmj(orientation="isometric"), "isometric, not hexagonal"),
    "cut short": (tmx(FULL)[:-30], "cut short"),
    "cut json": (ENCODINGS["json"][:-30], "cut short"),
    "few tiles": (tmx(layer("1,1,1")), "should hold 2 by 2"),
    "empty": (tmx(layer("0,0,0,0")), "no tiles"),
    "tileset": ("<tileset/>", "not a Tiled map"),
    "deep": (tmx("<group>" * 101, FULL, "</group>" * 101), "limit of 100"),
    "deep json": ('{"a":' * 101 + "1" + "}" * 101, "limit of 100"),
    "many": (tmx(layer("1," * 100_489, 317, 317)), "limit of 100,000 territories"),
    "vast": (tmx(packed(b"", "zlib", width=90_000, height=90_000)), "100 MB"),
    "bomb": (tmx(packed(zlib.compress(bytes(10**7)), "zlib")), "should hold 2 by 2"),
}


@pytest.mark.parametrize(("text", "message"), BAD.values(), ids=BAD)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(MapError, match=message):
        load(tmp_path, text)


def test_no_other_file_is_read(tmp_path):
    diary = tmp_path / "diary.tsx"
    diary.write_text('<tileset><tile id="0" type="private"/></tileset>')
    map, _ = load(tmp_path, tmx(f'<tileset firstgid="1" source="{diary}"/>', FULL))
    assert "private" not in map.source
    entity = f'<!DOCTYPE map [<!ENTITY e SYSTEM "{diary.as_uri()}">]>\n<map'
    with pytest.raises(MapError, match="entities"):
        load(tmp_path, tmx(layer("&e;")).replace("<map", entity))


def test_a_caller_that_takes_only_the_map_is_still_warned(tmp_path, caplog):
    (tmp_path / "club.tmj").write_text(tmj(ONE, ALL | {"visible": False}))
    assert len(read_map(tmp_path / "club.tmj").territories) == 1
    assert caplog.messages == ["Warning: Left out the hidden layers: “Sketch”."]
