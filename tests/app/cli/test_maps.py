import pytest

from tests.app.printing.reading import is_coloured, opened, text, texts
from tests.map.importing.foreign import geojson, layer, tmx
from tests.map.importing.test_geojson import quarters
from tests.map.importing.test_samples import SAMPLES


def test_info_counts_and_warns(forlorn, tmp_path):
    facts = forlorn("map info forlorn --json").json()
    assert (facts["territories"], facts["warnings"], facts["most_players"]["flags"]) == (83, [], 20)
    (tmp_path / "drawn.json").write_text(geojson(*quarters(0.04)))
    assert "cannot be reached" in forlorn("map info drawn.json").out
    assert forlorn("map info drawn.json --tolerance 10 --json").json()["borders"] == 4


def test_a_seed_gives_the_same_file(forlorn, tmp_path):
    seed = forlorn("map generate a.toml --hexes 61").out.split("seed ")[1].split(".")[0]
    forlorn(f"map generate b.toml --hexes 61 --seed {seed}")
    assert (tmp_path / "a.toml").read_bytes() == (tmp_path / "b.toml").read_bytes()
    assert forlorn("map info a.toml --json").json()["territories"] == 61


@pytest.mark.parametrize("rules", ["forlorn", "flags", "detachments"])
def test_generated_and_converted_maps_are_played_on(forlorn, tmp_path, rules):
    (tmp_path / "club.tmx").write_text(tmx(layer("1," * 64, 8, 8)))
    forlorn("map convert club.tmx club.toml --players 3")
    forlorn("map generate new.toml --players 3 --seed 2")
    assert "spaceport" in (tmp_path / "club.toml").read_text("utf-8")
    for map in ("club.toml", "new.toml"):
        played = forlorn(
            f"demo {map}.forlorn --rules {rules} --map {map} --players 3 --turns 1 --seed 1"
        )
        assert (played.status, played.err) == (0, "")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("map generate c.forlorn", "already exists"),
        ("map generate x.toml --hexes 100001", "limit of 100,000"),
        ("map generate x.toml --hexes -1", "at least 20 hexes"),
        ("map generate x.toml --players 33", "limit of 32"),
        ("map generate no/x.toml", "no folder"),
        ("map convert forlorn x.toml --players 0", "2 players"),
        ("map info c.forlorn", "not a map"),
        ("map info forlorn --tolerance nan", "from 0 to 50"),
    ],
)
def test_bad_input_changes_no_file(forlorn, files, line, message):
    before, outcome = files(), forlorn(line)
    assert outcome.status == 1 and message in outcome.err and files() == before


def test_a_pack_can_be_in_colour_with_a_tiled_wall_map(forlorn, tmp_path):
    forlorn("print c.forlorn --out pack --public --colour --sheets 4")
    poster = opened(tmp_path / "pack" / "poster.pdf")
    assert len(poster) == 4 and is_coloured(poster)


def test_a_large_map_prints_across_sheets_and_a_small_one_does_not(forlorn, tmp_path):
    forlorn("export c.forlorn small.pdf")
    assert "Row 1 of" not in text(opened(tmp_path / "small.pdf"))
    forlorn("map generate big.toml --hexes 500 --seed 1")
    forlorn("new big.forlorn --players A,B --rules flags --map big.toml")
    forlorn("export big.forlorn big.pdf")
    pdf = opened(tmp_path / "big.pdf")
    _, *sheets = texts(pdf)
    ids = {each["id"] for each in forlorn("status big.forlorn --json").json()["territories"]}
    assert len(sheets) > 1 and ids <= set(" ".join(sheets).split())
    forlorn("print big.forlorn --out pack")
    assert texts(opened(tmp_path / "pack" / "poster.pdf")) == sheets
    assert len(opened(tmp_path / "pack" / "map.pdf")) == 1


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The sample maps are not here.")
def test_flags_plays_to_its_end_and_prints_on_the_us_states(forlorn, tmp_path):
    states = str(SAMPLES / "maps" / "us-states.json")
    assert (
        forlorn("demo us.forlorn --rules flags --players 3 --turns 6 --seed 1 --map", states).status
        == 0
    )
    status = forlorn("status us.forlorn --json").json()
    assert status["finished"] and status["battles"]
    assert forlorn("print us.forlorn --out pack").status == 0
    assert "Nebraska" in text(opened(tmp_path / "pack" / "map.pdf"))
