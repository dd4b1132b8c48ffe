import pytest

from forlorn.rules.mechanics.territory.control import features
from tests.rules.custom.club import club_rules, start
from tests.rules.table import refused

CARDS = {"coffers": "1", "masons": "2", "calamity": "3", "gamble": "4", "scouts": "5"}
CARDS |= {"treaty": "6", "settlers": "7"}


@pytest.fixture
def club():
    """Ann's capital is at B2, and Bob's is beside it at B3."""
    club = start(club_rules("fields-of-blood"))
    club.clear_the_map()
    club.hold("Ann", "B2", "capital")
    club.hold("Bob", "B3", "capital")
    return club


def pick(club, **cards):
    """In the order of play."""
    for player, card in cards.items():
        club.answer("Event cards", player, CARDS[card])


def test_a_capital_a_city_and_three_tiles_are_size_eight_and_go_after_a_smaller_empire(club):
    club.hold("Ann", "C1", "city")
    club.hold("Ann", "C2 C3 C4")
    assert club.figure("Ann", "size") == 8
    pick(club, Bob="scouts", Ann="scouts")
    assert club.asked("Event cards") == ["Bob", "Ann"]


def test_two_mines_that_roll_ten_and_five_pay_150(club):
    club.hold("Ann", "C1 C2", "mountain", "mine")
    pick(club, Bob="scouts", Ann="scouts")
    club.roll("Mining", 4, 6)
    club.roll("Mining", 2, 3)
    assert club.total("Ann", "gold") == 150


def test_card_one_leaves_the_same_empire_with_no_gold(club):
    club.hold("Ann", "C1 C2", "mountain", "mine")
    pick(club, Bob="coffers", Ann="scouts")
    club.end_turn()
    assert (club.total("Ann", "gold"), club.asked("Mining")) == (0, [])


def test_with_card_seven_two_tiles_cost_three(club):
    club.give("Ann", empire=5)
    pick(club, Ann="settlers", Bob="scouts")
    club.expand("Ann", "C2")
    club.expand("Ann", "C3")
    assert (club.total("Ann", "empire"), club.flags("Ann")) == (2, "B2 C2 C3")


@pytest.mark.parametrize(("winner", "points"), [("draw", 0), ("Bob", 0), ("Ann", 5)])
def test_card_four_is_two_more_for_a_win_and_otherwise_nothing(club, winner, points):
    pick(club, Ann="gamble", Bob="scouts")
    club.challenge("Ann", "p2")
    club.result(1, winner)
    club.end_turn()
    assert club.total("Ann", "empire") == points


def test_a_double_exhausts_a_mine(club):
    club.hold("Ann", "C1", "mountain", "mine")
    pick(club, Bob="scouts", Ann="scouts")
    club.roll("Mining", 3, 3)
    assert features(club.umpire, "C1") == ("mountain",)


def test_card_two_upgrades_a_castle_and_card_three_ruins_it_on_a_one(club):
    club.hold("Ann", "C1", "castle")
    club.hold("Bob", "C2 C3")
    pick(club, Ann="masons")
    club.answer("Masons", "Ann", "3")
    assert features(club.umpire, "C1") == ("city",)
    pick(club, Bob="calamity")
    club.roll("Calamity", 1)
    assert features(club.umpire, "C1") == ()


def test_card_six_stops_a_challenge_and_card_five_is_on_the_sheet(club):
    pick(club, Ann="treaty", Bob="scouts")
    club.challenge("Ann", "p2")
    assert club.edges(1, "Bob") == ["Scouting"]
    assert club.asked("Make a challenge") == ["Ann"]
    assert club.sizes(1) == {"Ann": "2,400 points", "Bob": "2,400 points"}


def test_a_rivals_tile_is_bought_only_after_beating_them_and_a_castle_is_dearer(club):
    club.hold("Bob", "C2", "castle")
    club.give("Bob", empire=9)
    pick(club, Ann="scouts", Bob="scouts")
    club.challenge("Ann", "p2")
    club.result(1, "Ann")
    club.expand("Ann", "C2")
    assert (club.owner("C2"), club.total("Ann", "empire")) == ("Ann", 0)
    with refused("You have not beaten Ann"):
        club.expand("Bob", "B2")


def test_gold_buys_points_for_one_battle(club):
    club.give("Ann", gold=60)
    club.answer("Buy", "Ann", {"what": "levy"})
    club.end_turn()
    club.challenge("Ann", "p2")
    club.answer("What do you bring", "Ann", {"levy": 1})
    assert club.sizes(1)["Ann"] == "2,450 points"
    club.result(1, "Ann")
    club.end_turn()
    assert "Battle 1 cost Ann Hired troops." in club.log()


def test_everyone_is_told_that_an_objective_may_decide_it():
    assert start(club_rules("fields-of-blood")).log().count("narrative objective") == 2
