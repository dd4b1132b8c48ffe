"""Ann's stronghold is A1 and Bob's is I7. Roads run along rows 1, 4 and 7."""

import pytest

from tests.rules.custom.club import club_rules
from tests.rules.custom.field import take_the_field
from tests.rules.table import refused

RIFT = club_rules("daemonic-rift")


@pytest.fixture
def rift():
    return take_the_field(RIFT)


def attack(rift, winner, **result):
    """Ann marches on Bob in open country, which is left unheld."""
    rift.station("Ann", "B5")
    rift.station("Bob", "B6")
    rift.order("Ann", "B6")
    rift.result(1, winner, **result)


def test_a_ninth_territory_brings_a_third_army(rift):
    rift.hold("Ann", "C1 D1 E1 F1 G1")
    rift.order("Ann", "")
    assert (len(rift.flags("Ann").split()), len(rift.armies("Ann").split())) == (8, 2)
    rift.end_turn()
    rift.station("Ann", "G1")
    rift.order("Ann", "H1")
    assert len(rift.armies("Ann").split()) == 2
    rift.end_turn()
    rift.routes("Ann")
    assert (len(rift.flags("Ann").split()), len(rift.armies("Ann").split())) == (9, 3)


@pytest.mark.parametrize(("roll", "winner"), [(3, "Ann"), (2, "Bob")])
def test_a_stronghold_has_300_more_points_and_is_held_on_a_3(rift, roll, winner):
    rift.station("Bob", "B1")
    rift.order("Bob", "A1")
    assert rift.points_of() == {"Ann": 2550, "Bob": 2250}
    rift.close(battle_1="dice")
    rift.answer("Settle battle 1", None, "dice")
    rift.roll("Ann in battle 1", roll)
    assert rift.results() == [("A1", winner, "dice")]
    assert rift.owner("A1") == winner


def test_ten_territories_two_factions_beaten_and_one_army_destroyed_score_15():
    rift = take_the_field(RIFT, 3)
    rift.hold("Ann", "B5 B6 A3 A4 A5 B4 C5")
    for rival, grade in (("Bob", "victory"), ("Bob", "victory"), ("Cat", "wiped_out")):
        rift.station("Ann", "B6")
        rift.station(rival, "C6")
        rift.order(rival, "B6")
        rift.result(1, "Ann", grade=grade)
        rift.end_turn()
        rift.station("Bob", "I4")
    assert len(rift.flags("Ann").split()) == 10
    assert rift.figure("Ann", "score") == 15


def test_a_massacre_and_a_2_bring_a_smaller_replacement_which_a_quiet_turn_repairs(rift):
    attack(rift, "Bob", grade="massacre")
    rift.roll("Massacre", 2)
    assert rift.armies("Ann") == ""
    rift.routes("Ann")
    assert (rift.armies("Ann"), rift.army("Ann").losses) == ("A1", 2250 - 2200)
    rift.order("Ann", "")
    rift.end_turn()
    assert rift.army("Ann").losses == 0


def test_a_replacement_that_is_attacked_fields_2200_and_repairs_nothing(rift):
    attack(rift, "Bob", grade="wiped_out")
    rift.end_turn()
    rift.station("Bob", "B1")
    rift.order("Bob", "A1")
    assert rift.points_of() == {"Ann": 2200 + 300, "Bob": 2250}


def test_a_massacred_army_that_rolls_4_goes_back(rift):
    attack(rift, "Bob", grade="massacre")
    rift.roll("Massacre", 4)
    assert rift.armies("Ann") == "B5"


def two_against_one(rift):
    rift.hold("Ann", "B5 C5")
    rift.hold("Bob", "B6")
    rift.station("Ann", "B5 C6")
    rift.station("Bob", "B6")


def test_a_supported_attack_on_a_lone_army_needs_no_game(rift):
    rift.hold("Bob", "B7")
    two_against_one(rift)
    rift.order("Ann", "B6")
    rift.order("Ann", "give-support", 2)
    rift.end_turn()
    assert rift.results() == [("B6", "Ann", "forfeit")]
    assert (rift.owner("B6"), rift.army("Bob").territory) == ("Ann", "B7")
    assert not rift.asked("Battle 1")


def test_the_outnumbered_army_cannot_cut_the_support_against_it(rift):
    two_against_one(rift)
    rift.order("Ann", "B6")
    rift.order("Bob", "C6")
    rift.order("Ann", "give-support", 2)
    rift.run_to("results")
    assert rift.results() == [("B6", "Ann", "forfeit")]


def test_another_army_can_cut_it(rift):
    two_against_one(rift)
    rift.hold("Bob", "D6")
    rift.station("Bob", "B6 D6")
    rift.order("Ann", "B6")
    rift.order("Ann", "give-support", 2)
    rift.order("Bob", "C6", 2)
    assert rift.fixtures() == [
        rift.named("Battle at <B6>: Ann v Bob"),
        rift.named("Battle at <C6>: Bob v Ann"),
    ]
    assert rift.results() == []


def test_at_two_against_two_each_picks_the_army_that_fights(rift):
    two_against_one(rift)
    rift.hold("Bob", "B7")
    rift.station("Bob", "B6 B7")
    rift.order("Ann", "B6")
    rift.order("Ann", "give-support", 2)
    rift.order("Bob", "give-support", 2)
    rift.answer("Pick the army", "Ann", "p1/2")
    rift.result(1, "Bob", grade="wiped_out")
    rift.close()
    assert (rift.army("Ann").territory, rift.army("Ann", 2)) == ("B5", None)


@pytest.mark.parametrize(("winner", "ann", "bob"), [("Ann", "B6", "A6"), ("draw", "B5", "B6")])
def test_armies_that_try_to_swap_places_fight(rift, winner, ann, bob):
    rift.hold("Bob", "A6")
    rift.station("Ann", "B5")
    rift.station("Bob", "B6")
    rift.order("Ann", "B6")
    rift.order("Bob", "B5")
    rift.result(1, winner)
    rift.close()
    assert (rift.armies("Ann"), rift.armies("Bob")) == (ann, bob)


def test_the_winner_of_a_swap_goes_on_to_its_own_goal(rift):
    rift.station("Ann", "B5")
    rift.station("Bob", "B6")
    rift.order("Ann", "B6")
    rift.order("Bob", "B5")
    rift.result(1, "Bob")
    rift.end_turn()
    assert (rift.armies("Bob"), rift.owner("B5")) == ("B5", "Bob")
    assert rift.owner(rift.armies("Ann")) is None  # a retreat claims nothing


@pytest.mark.parametrize(("state", "in_the_open", "by_road"), [("artillery", 1, 2), ("fast", 2, 3)])
def test_speeds(rift, state, in_the_open, by_road):
    rift.put_in_state("Ann", state)
    prompt = rift.routes("Ann")
    for line, speed in ((["A2", "A3", "A4"], in_the_open), (["B1", "C1", "D1", "E1"], by_road)):
        assert prompt.routes[line[speed - 1]] == tuple(line[:speed])
        assert "Too far" in prompt.fault(line[: speed + 1])


def test_only_the_destination_is_claimed(rift):
    rift.station("Ann", "C1")
    rift.order("Ann", "D1 E1")
    rift.end_turn()
    assert (rift.owner("D1"), rift.owner("E1")) == (None, "Ann")


@pytest.mark.parametrize(("start", "end"), [("B2", "B3"), ("C3", "D3")])
@pytest.mark.parametrize("roll", [1, 2])
def test_artillery_fails_to_enter_a_swamp_or_ford_a_river_on_a_1(rift, start, end, roll):
    rift.put_in_state("Ann", "artillery")
    rift.station("Ann", start)
    rift.order("Ann", end)
    rift.roll(rift.named(f"Enter <{end}>"), roll)
    assert rift.armies("Ann") == (start if roll == 1 else end)


@pytest.mark.parametrize(("state", "path"), [("artillery", "C4 D4"), ("fast", "B3")])
def test_a_bridge_or_an_army_without_guns_needs_no_roll(rift, state, path):
    rift.put_in_state("Ann", state)
    rift.station("Ann", "B4")
    rift.order("Ann", path)
    rift.end_turn()
    assert (rift.armies("Ann"), rift.asked("Enter")) == (path[-2:], [])


def test_a_fourth_army_stays_in_its_realm_and_only_rolls_off(rift):
    rift.hold("Ann", "A3 A4 A5 A6 B2 B3 B4 B5 C1 C2 C3 C4")
    rift.station("Ann", "A1 A2 A3 B5")
    rift.station("Bob", "B6")
    rift.order("Bob", "B5")
    with refused("Militia stay at home"):
        rift.order("Ann", "C6", 4)
    rift.roll("Ann in battle 1", 4)
    assert rift.results() == [("B5", "Ann", "dice")]


def test_a_third_game_in_a_row_between_a_pair_is_rolled_off(rift):
    for _ in range(2):
        attack(rift, "draw")
        rift.end_turn()
    rift.order("Ann", "B6")
    rift.roll("Bob in battle 1", 3)
    assert rift.results()[-1] == ("B6", "Ann", "dice")


def test_the_home_defender_s_sheet_says_so(rift):
    rift.station("Bob", "B1")
    rift.order("Bob", "A1")
    assert ("On home ground", "") in rift.fielded(1, "Ann")
    assert ("On home ground", "") not in rift.fielded(1, "Bob")
    assert rift.edges(1, "Bob") == ["Campaign list"]
