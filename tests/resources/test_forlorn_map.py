"""The shipped Forlorn system."""

from collections import Counter

import networkx as nx

from forlorn.map.files import read_map, shipped_maps

SYSTEM = read_map("forlorn")


def having(feature):
    return [each for each in SYSTEM.territories.values() if feature in each.features]


def test_it_is_listed_by_its_title():
    assert shipped_maps()["forlorn"] == "The Forlorn system"


def test_83_hexes_lie_on_five_bodies_in_natural_order():
    sizes = {"F": 37, "C": 19, "K": 12, "B": 12, "A": 3}
    assert list(SYSTEM.bodies) == ["forlorn", "colossus", "kronos", "basilisk", "asteroids"]
    for body, (letter, size) in zip(SYSTEM.bodies, sizes.items(), strict=True):
        assert SYSTEM.on_body(body) == tuple(f"{letter}{n}" for n in range(1, size + 1))
    assert len(SYSTEM.territories) == 83


def test_sea_and_space_break_adjacency():
    lands = list(nx.connected_components(SYSTEM.graph))
    assert [len(land) for land in lands] == [16, 12, 9, 19, 12, 12, 3]
    for land in lands:
        places = [SYSTEM.territories[each] for each in land]
        assert len({(each.body, each.region) for each in places}) == 1
    assert SYSTEM.path("F1", "F17") is None


def test_features_take_33_hexes():
    featured = [each.features for each in SYSTEM.territories.values() if each.features]
    assert Counter(feature for (feature,) in featured) == {
        "spaceport": 6,
        "ruins": 6,
        "hive_city": 4,
        "manufactorum": 3,
        "communication_node": 2,
        "power_plant": 2,
        "outlaw_station": 2,
        "transport_network": 1,
        "polar_fortress": 1,
        "drug_laboratory": 1,
        "runic_gate": 2,
        "asteroid_mines": 3,
    }


def test_every_planet_and_moon_has_a_spaceport():
    assert {each.body for each in having("spaceport")} == set(SYSTEM.bodies) - {"asteroids"}


def test_the_gate_and_the_drug_laboratory_are_on_basilisk():
    first, second = having("runic_gate")
    assert second.id in SYSTEM.neighbours(first.id)
    assert {each.body for each in [first, second, *having("drug_laboratory")]} == {"basilisk"}


def test_the_three_mines_all_touch():
    assert [each.id for each in having("asteroid_mines")] == ["A1", "A2", "A3"]
    assert SYSTEM.steps("A1") == {"A1": 0, "A2": 1, "A3": 1}
    assert "A3" in SYSTEM.neighbours("A2")
