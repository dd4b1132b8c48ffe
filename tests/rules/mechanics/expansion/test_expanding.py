import pytest

from tests.rules.ground import all_but
from tests.rules.table import Army, refused, stage

FAR = Army("C8")
PORTS = {"spaceport": "A1 A2"}


def test_fewest_flags_expands_first_then_fewer_vp_in_an_order_fixed_at_the_start():
    table = stage(Army("A1 A2", vp=1), Army("A5", vp=9), Army("A8", vp=3))
    table.expand("Cat", "B8")
    table.end_turn()
    assert table.asked("Expand") == ["Cat", "Bob", "Ann"]


def test_a_tie_on_both_is_rolled_off():
    table = stage(Army("A1"), FAR)
    table.roll("Roll-off for the order of expansion", 1, 2)
    table.end_turn()
    assert table.asked("Expand") == ["Bob", "Ann"]


@pytest.mark.parametrize(
    ("territory", "rule"),
    [
        ("A4", "must touch one of yours"),
        ("A2", "already has your flag"),
        ("A3", "already has a flag of Bob"),
        ("B2", "an enemy detachment stands"),
    ],
)
def test_the_flag_goes_on_an_empty_neighbour_with_no_enemy_detachment(territory, rule):
    table = stage(Army("A1 A2", recon="B1"), Army("A3", recon="B2"))
    assert table.prompt("Expand", "Ann").legal == ["B1"]
    with refused(rule):
        table.expand("Ann", territory)


def test_a_spaceport_frees_the_one_flag_from_adjacency():
    table = stage(Army("A1 A2"), FAR, features=PORTS)
    table.expand("Ann", "L3")
    table.end_turn()
    assert (table.flags("Ann"), table.asked("Place your spaceport")) == ("A1 A2 L3", [])


def test_as_an_option_spaceports_add_one_flag_anywhere():
    table = stage(Army("A1 A2"), FAR, features=PORTS, spaceport_flag="extra")
    with refused("must touch one of yours"):
        table.expand("Ann", "L3")
    table.expand("Ann", "A3")
    table.answer("Place your spaceport's flag", "Ann", "L3")
    table.end_turn()
    assert (table.flags("Ann"), table.asked("Place your spaceport")) == ("A1 A2 A3 L3", ["Ann"])


def test_a_player_who_has_lost_every_flag_expands_onto_any_empty_hex():
    table = stage(Army("A1"), Army("A2", "A2"))
    table.move("Bob", "combat", "A1")
    table.expand("Ann", "K2")
    assert table.flags("Ann") == "K2"


def test_with_no_legal_hex_a_player_is_skipped():
    table = stage(Army("A1"), Army(all_but("A1 K1")))
    table.end_turn()
    assert table.asked("Expand") == ["Bob"]
