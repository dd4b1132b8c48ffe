from forlorn.map.files import read_map
from forlorn.map.model import Map
from tests.rules.ground import BORDERS, small_map
from tests.rules.table import found, refused


def only_these(territories):
    whole, kept = small_map(), territories.split()
    borders = [pair for pair in BORDERS if set(pair) <= set(kept)]
    return Map("Tiny", whole.bodies.values(), map(whole.territories.get, kept), borders)


def test_four_flags_each_are_placed_in_snake_order_from_the_roll_off():
    table = found(3, read_map("forlorn"))
    table.roll("Roll-off for the draft", 2, 6, 4)
    table.reach("Deploy")
    assert table.asked("Place flag") == ["Bob", "Cat", "Ann", "Ann", "Cat", "Bob"] * 2
    assert [len(table.flags(player).split()) for player in ("Ann", "Bob", "Cat")] == [4, 4, 4]


def test_only_those_who_tie_roll_off_again():
    table = found(3)
    table.roll("Roll-off for the draft", 3, 5, 3)
    assert table.prompt("Roll-off for the draft").labels == ("Ann", "Cat")
    table.roll("Roll-off for the draft", 1, 6)
    table.reach("Place flag 2")
    assert table.asked("Place flag 1") == ["Bob", "Cat", "Ann"]


def test_a_second_flag_on_a_world_touches_the_first_and_another_world_is_free():
    table = found(2)
    table.answer("Place flag 1", "Ann", "A1")
    table.answer("Place flag 1", "Bob", "K1")
    table.answer("Place flag 2", "Bob", "K2")
    legal = table.prompt("Place flag 2", "Ann").legal
    assert [each for each in legal if each[0] in "ABCI"] == ["A2", "B1"]
    assert "L3" in legal
    with refused("a second flag on a world must touch"):
        table.answer("Place flag 2", "Ann", "I1")
    with refused("K1 already has a flag of Bob"):
        table.answer("Place flag 2", "Ann", "K1")
    with refused("no territory “Z9”"):
        table.answer("Place flag 2", "Ann", "Z9")


def test_a_player_with_no_legal_hex_takes_any_empty_one():
    table = found(2, only_these("A1 A2 A3 A4 A5 A6 A7 A8"))
    table.answer("Place flag 1", "Ann", "A1")
    table.answer("Place flag 1", "Bob", "A2")
    assert table.prompt("Place flag 2", "Ann").legal == ["A4", "A5", "A6", "A7", "A8"]


def test_a_map_too_small_for_the_draft_is_refused():
    with refused("3 players need 12 territories"):
        found(3, only_these("A1 A2 A3 A4 A5 A6 A7 A8"))
