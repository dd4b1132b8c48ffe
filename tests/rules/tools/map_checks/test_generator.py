import os
import subprocess
import sys
from collections import Counter

import pytest

from forlorn.map.files import MapError, finished_map
from forlorn.map.text import to_text
from forlorn.rules.tools.map_checks.generator import generate
from forlorn.rules.tools.map_checks.problems import problems
from forlorn.rules.tools.map_checks.spreading import nearby_worth
from tests.rules.shipped import DETACHMENTS, FORLORN


@pytest.mark.parametrize("hexes", [8, 9, 16, 23, 24, 31, 45, 59, 60, 70, 85, 250, 1200])
def test_any_size_is_met_exactly_with_nothing_wrong(hexes):
    for seed in range(8 if hexes < 100 else 1):
        players = min(hexes // 4, 2 + 3 * seed)
        map = finished_map(generate(FORLORN, hexes, players, seed))
        assert len(map.territories) == hexes
        assert sum(each.start for each in map.territories.values()) == players
        assert problems(map, FORLORN, players) == []


def test_a_seed_gives_the_same_map_in_another_process_and_another_seed_does_not():
    script = (
        "from forlorn.rules.tools.map_checks.generator import generate;"
        "from tests.rules.shipped import FORLORN;"
        "from forlorn.map.text import to_text; print(to_text(generate(FORLORN, 120, 4, 7)), end='')"
    )
    environment = os.environ | {"PYTHONHASHSEED": "3"}
    there = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert there == to_text(generate(FORLORN, 120, 4, 7)) != to_text(generate(FORLORN, 120, 4, -7))


@pytest.mark.parametrize("seed", range(4))
def test_features_and_starts_are_fair(seed):
    map = finished_map(generate(FORLORN, 400, 6, seed))
    features = {id: each.features for id, each in map.territories.items() if each.features}
    for land in map.landmasses[:-1]:  # but for the asteroids
        kinds = Counter(kind for each in land for kind in features.get(each, ()))
        share = len(features) * len(land) / 400
        assert kinds["spaceport"] >= 1 and abs(kinds.total() - share) <= 3
    starts = [id for id, each in map.territories.items() if each.start]
    worths = [nearby_worth(map, features, start) for start in starts]
    assert max(worths) - min(worths) <= 1
    assert not any(set(starts) & set(map.steps(start, limit=3)) - {start} for start in starts)


def test_the_features_and_planet_rules_are_the_rule_sets():
    usual, bare = (finished_map(generate(rules, 85, 5, 1)) for rules in (FORLORN, DETACHMENTS))
    kinds = Counter(kind for each in usual.territories.values() for kind in each.features)
    assert (kinds["runic_gate"], kinds["asteroid_mines"]) == (2, 3)
    assert any(body.rules for body in usual.bodies.values())
    assert not any(each.features for each in bare.territories.values())
    assert not any(body.rules for body in bare.bodies.values())


@pytest.mark.parametrize("theme", ["space", "fantasy", "city"])
def test_everything_has_a_name_of_its_own(theme):
    map = finished_map(generate(FORLORN, 300, 5, 1, theme=theme))
    assert map.theme == theme and problems(map, FORLORN, 5) == []
    names = [each.name for each in (*map.territories.values(), *map.bodies.values())]
    assert all(names) and len(set(names)) == len(names)


@pytest.mark.parametrize(
    ("hexes", "players", "message"),
    [(100_001, 5, "limit of 100,000"), (500, 33, "limit of 32"), (19, 5, "at least 20 hexes")],
)
def test_what_cannot_be_made_is_refused(hexes, players, message):
    with pytest.raises(MapError, match=message):
        generate(FORLORN, hexes, players, 1)
