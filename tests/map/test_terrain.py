import pytest

from forlorn.map.files import finished_map, parse_map, read_map
from forlorn.map.terrain import TERRAINS, UNKNOWN, drawn_as, terrain_of


def square(terrain="", head="version = 1", first=""):
    rows = (
        f'{{ id = "T{n}", hex = [{n % 12}, {n // 12}], {first * (n == 0)}terrain = "{terrain}" }}'
        for n in range(144)
    )
    body = f'id = "land"\nname = "Land"\nlook = "ocean"\nterritories = [{", ".join(rows)}]'
    return f'{head}\nname = "Square"\n[[bodies]]\n{body}'


@pytest.mark.parametrize(
    ("words", "terrain"),
    [("Dark woods", "forest"), ("hive_city", "city"), ("MARSH", "swamp"), ("police", "")],
)
def test_a_word_implies_a_terrain(words, terrain):
    assert drawn_as(words) == terrain


def test_unstated_terrain_lies_in_clumps_and_is_always_the_same():
    map = parse_map(square())
    terrain = terrain_of(map)
    assert terrain == terrain_of(parse_map(square() + "\n"))
    assert len(set(terrain.values())) >= 5 and set(terrain.values()) <= set(TERRAINS)
    alike = [terrain[a] == terrain[b] for a, b in map.graph.edges]
    by_chance = sum(([*terrain.values()].count(each) / 144) ** 2 for each in TERRAINS)
    assert sum(alike) / len(alike) > 1.5 * by_chance


def test_the_file_comes_first_then_a_feature_and_play_before_both():
    ruined = 'features = ["ruins"], '
    assert set(terrain_of(parse_map(square("ice", first=ruined))).values()) == {"ice"}
    map = parse_map(square(first=ruined))
    assert terrain_of(map)["T0"] == "ruins"
    assert terrain_of(map, {"T0": UNKNOWN})["T0"] == UNKNOWN


def test_plains_throughout_are_left_to_nature_only_where_no_theme_is_stated():
    assert terrain_of(parse_map(square("plains"))) == terrain_of(parse_map(square()))
    themed = parse_map(square("plains", 'version = 2\ntheme = "fantasy"'))
    assert set(terrain_of(themed).values()) == {"plains"}


def test_only_a_stated_theme_needs_version_2():
    themes = [read_map(name).theme for name in ("forlorn", "city")]
    assert (themes, parse_map(square()).theme) == (["space", "city"], "fantasy")
    for head, version in (("version = 2", 1), ('version = 1\ntheme = "city"', 2)):
        assert f"\nversion = {version}\n" in finished_map(parse_map(square(head=head)).table).source
