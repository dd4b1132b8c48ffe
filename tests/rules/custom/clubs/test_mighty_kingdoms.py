"""Ann's capital is B2 and Bob's is H6. E2 and E3 are a river."""

import pytest

from forlorn.rules.custom.sentences.scene import standing_on
from forlorn.rules.mechanics.territory.control import sites_of
from tests.rules.custom.club import club_rules
from tests.rules.custom.field import take_the_field
from tests.rules.table import refused

KINGDOMS = club_rules("mighty-kingdoms")


@pytest.fixture
def realm():
    return take_the_field(KINGDOMS)


def winter(realm):
    realm.skip_to(7)


def purse(realm):
    return realm.total("Ann", "gold"), realm.total("Ann", "food")


def fortress(realm):
    return next(each for each in sites_of(realm.umpire, "fortress") if realm.owner(each) == "Ann")


def invade(realm, ann="F5", bob="G5"):
    realm.hold("Ann", "F5")
    realm.hold("Bob", "G5")
    realm.station("Ann", ann)
    realm.station("Bob", bob)


def test_a_starting_kingdom_gathers_3_gold_and_2_food(realm):
    winter(realm)
    realm.reach("Make gifts")
    assert (len(realm.flags("Ann").split()), purse(realm)) == (7, (3, 2))


def test_recruiting_one_army_and_feeding_both_leaves_2_gold_which_is_then_lost(realm):
    winter(realm)
    realm.answer("Buy", "Ann", {"what": "army", "where": fortress(realm)})
    with refused("conditions are not met"):  # one army a year for each fortress
        realm.answer("Buy", "Ann", {"what": "army", "where": fortress(realm)})
    realm.reach("Deploy", "Ann")
    assert (purse(realm), len(realm.armies("Ann").split())) == ((2, 0), 2)
    realm.end_turn()
    assert purse(realm) == (0, 0)


def test_exploring_with_a_4_and_a_6_finds_a_city(realm):
    realm.station("Ann", "C3")
    assert "Unexplored" in realm.card("D3")
    realm.order("Ann", "D3")
    realm.roll("Exploration", 4, 6)
    assert (standing_on(realm.umpire, "D3"), realm.owner("D3")) == (("city",), "Ann")
    assert "Unexplored" not in realm.card("D3")


def test_three_armies_against_two_is_1500_against_1000(realm):
    invade(realm, "F5 F5 F5", "G5 G5")
    for number in (1, 2, 3):
        realm.order("Ann", "G5", number)
    assert realm.points_of() == {"Ann": 1500, "Bob": 1000}


def test_in_a_dice_battle_two_5s_hurt_only_the_attacker_of_a_defending_army(realm):
    invade(realm)
    realm.order("Ann", "G5")
    realm.order("Bob", "defend")
    realm.close(battle_1="dice")
    realm.answer("Settle battle 1", None, "dice")
    realm.roll("Army 1 of Ann", 5)
    realm.roll("Army 1 of Bob", 5)
    realm.end_turn()
    assert realm.results() == [("G5", "Bob", "dice")]
    assert (500 - realm.army("Ann").losses, realm.army("Bob").losses) == (400, 0)
    assert realm.armies("Ann") == "F5" and realm.is_in("Ann", "disordered")


def test_a_river_disorders_an_army_until_it_has_regrouped(realm):
    realm.station("Ann", "D3")
    realm.order("Ann", "E3")
    realm.end_turn()
    with refused("Disordered: it cannot move"):
        realm.order("Ann", "D3")
    realm.order("Ann", "regroup")
    realm.end_turn()
    assert "D3" in realm.routes("Ann").routes


def test_a_disordered_army_that_is_caught_is_removed_without_a_game(realm):
    invade(realm)
    realm.put_in_state("Bob", "disordered")
    realm.order("Ann", "G5")
    realm.end_turn()
    assert (realm.results(), realm.armies("Bob")) == ([("G5", "Ann", "forfeit")], "")


@pytest.mark.parametrize(("path", "left"), [("", []), ("G5", ["village"])])
def test_razing_fails_if_an_enemy_comes(realm, path, left):
    invade(realm)
    realm.hold("Bob", "G5", "village")
    realm.order("Ann", path)
    realm.order("Bob", "raze")
    assert list(standing_on(realm.umpire, "G5")) == left


def test_a_captured_capital_becomes_a_city(realm):
    realm.station("Bob", "H5")
    realm.station("Ann", "H7")
    realm.order("Ann", "H6")
    realm.end_turn()
    assert (realm.owner("H6"), standing_on(realm.umpire, "H6")) == ("Ann", ("city",))


def test_marsh_is_impassable_and_the_sea_needs_a_ship(realm):
    realm.station("Ann", "D1 B3")
    assert "Marsh bars the way" in realm.routes("Ann").why_not("E1")
    assert "No ship" in realm.routes("Ann", 2).why_not("B4")
    winter(realm)
    realm.answer("Buy", "Ann", {"what": "ship"})
    realm.end_turn()
    realm.station("Ann", "A3 B3")
    realm.order("Ann", "A4")
    realm.order("Ann", "B4", 2)
    realm.end_turn()
    assert realm.armies("Ann") == "A4 B3"


def test_unfed_armies_disband_and_a_village_deploys_only_one(realm):
    realm.station("Ann", "B2 B2 B2 B2")
    winter(realm)
    village = next(each for each in sites_of(realm.umpire, "village") if realm.owner(each) == "Ann")
    realm.answer("Hunger", "Ann", "p1/4")
    realm.answer("Hunger", "Ann", "p1/3")
    realm.answer("Deploy Army 1", "Ann", village)
    with refused("no more armies"):
        realm.answer("Deploy Army 2", "Ann", village)
    assert realm.armies("Ann") == f"{village} -"


def test_a_winner_may_shift_one_army_and_a_loser_with_nowhere_to_go_is_destroyed(realm):
    realm.hold("Ann", "D3 D4")
    realm.station("Ann", "D3")
    realm.station("Bob", "D4")
    realm.order("Ann", "D4")
    realm.result(1, "Ann")
    realm.answer("Redeploy", "Ann", "D3")
    assert (realm.armies("Ann"), realm.armies("Bob")) == ("D3", "")
