import pytest

from forlorn.map.files import MapError
from tests.map.importing.foreign import borders, gzipped, load, wxx


def label(text, x, y, more=""):
    return f'<label {more}><location viewLevel="WORLD" x="{x}" y="{y}"/>{text}</label>'


LABELS = (
    '<features><feature><location viewLevel="WORLD" x="150" y="450"/>'
    f"{label('Kilnford', 150, 620)}</feature></features>"
    f"""<labels>{label("Sootby", 375, 300)}{label("Lair", 150, 150, 'isGMOnly="true"')}</labels>"""
)


@pytest.mark.parametrize(
    ("grid", "diagonals"), [("COLUMNS", {"A2-B1", "A3-B2"}), ("ROWS", {"A2-B1", "A2-B3"})]
)
def test_a_tilerow_is_a_column_on_either_grid(tmp_path, grid, diagonals):
    map, warnings = load(tmp_path, gzipped(wxx([1, 2, 3], [1, 1, 1], grid=grid)))
    sides = {"A1-B1", "A2-B2", "A3-B3", "A1-A2", "A2-A3", "B1-B2", "B2-B3"}
    assert borders(map) == sides | diagonals and not warnings
    terrains = [map.territories[id].terrain for id in ("A1", "A2", "A3")]
    assert terrains == ["farmland", "hills", "water"]


@pytest.mark.parametrize(("grid", "x", "y"), [("COLUMNS", 2175, 3000), ("ROWS", 3000, 2175)])
def test_a_label_far_from_the_corner_finds_its_hex(tmp_path, grid, x, y):
    text = wxx(*[[1] * 12] * 12, grid=grid, more=f"<labels>{label('Zoë', x, y)}</labels>")
    assert load(tmp_path, gzipped(text))[0].territories["J10"].name == "Zoë"


def test_what_is_left_out_is_said_and_what_is_gm_only_stays_secret(tmp_path):
    text = wxx([1, "1\t1\t1\t0\t0\tZ"], ["2\t1\t0\t1\t0\tZ", 0], more=LABELS)
    map, warnings = load(tmp_path, gzipped(text))
    assert {id: (each.name, each.terrain) for id, each in map.territories.items()} == {
        "A1": ("", "farmland"),
        "A2": ("Kilnford", "ice"),
        "B1": ("Sootby", ""),
    }
    said = ("1 blank hex", "1 hex marked GM only", "1 label", "1 icon")
    assert all(words in warning for words, warning in zip(said, warnings, strict=True))


BAD = {
    "squares": (gzipped(wxx([1], grid="SQUARE")), "no hexes"),
    "blank": (gzipped(wxx([0, 0])), "is blank"),
    "short column": (gzipped(wxx([1, 1], [1])), "its own size"),
    "lost column": (gzipped(wxx([1]).replace("tilesWide='1'", "tilesWide='2'")), "its own size"),
    "unlisted terrain": (gzipped(wxx([9])), "damaged"),
    "cut short": (gzipped(wxx([1, 1]))[:-20], "cut short"),
}


@pytest.mark.parametrize(("data", "message"), BAD.values(), ids=BAD)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, message):
    with pytest.raises(MapError, match=message):
        load(tmp_path, data)
