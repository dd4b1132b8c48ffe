import pytest

from forlorn.campaign.seat import Seat
from forlorn.rules.custom.blocks.spending.items import add_items, owned
from tests.rules.custom.club import club_rules, start
from tests.rules.table import refused


def realm(turn=1, players=2, **options):
    """Ann holds A1 and Bob holds B1, beside it, on a map that is otherwise bare."""
    club = start(club_rules("hexrealm"), players, **options)
    club.skip_to(turn)
    club.clear_the_map()
    club.hold("Ann", "A1")
    club.hold("Bob", "B1")
    return club


def conquer(club, player, hex, **more):
    club.answer("Make a challenge", player, {"what": "make-challenge", "where": hex, **more})


def glory(club, *players):
    club.end_turn()
    return [club.total(player, "glory") for player in players]


def test_eight_hexes_with_two_mines_bring_in_four():
    club = realm()
    club.hold("Ann", "A2 A3 A4 B2 B3")
    club.hold("Ann", "B4 C1", "mine")
    assert glory(club, "Ann") == [4]


def test_turn_five_in_a_fortress_with_three_villages_and_a_dragon_is_1360():
    club = realm(turn=5)
    club.lay("B1", "fortress")
    club.hold("Bob", "E1 E2 E3", "village")
    club.stage(lambda tx: add_items(tx, "p2", "dragon", 2))
    conquer(club, "Ann", "B1")
    club.answer("What do you bring", "Bob", {"dragon": 1})
    assert club.sizes(1) == {"Ann": "800 points", "Bob": "1,360 points"}
    reasons = club.sheet(1).armies[1].sections[0].notes[0].text
    assert reasons.splitlines() == ["800 Base", "+200 Villages", "+200 Fortress", "+160 Dragons"]

    with refused("from 0 to 1"):
        club.result(1, "Bob", defender_dragon_lost=2)
    club.result(1, "Bob", defender_dragon_lost=1)
    club.end_turn()
    assert owned(club.umpire, "p2", "dragon") == 1


@pytest.mark.parametrize(("die", "holder", "gained"), [(3, None, 1), (4, "Ann", 4)])
def test_a_dragons_hex_from_one_holding_on_turn_four_needs_a_four(die, holder, gained):
    club = realm(turn=4)
    club.lay("A2", "dragon_lair")
    conquer(club, "Ann", "A2")
    club.roll(club.named("Roll for <A2>"), die)
    assert (glory(club, "Ann"), club.owner("A2")) == ([gained], holder)


def test_capturing_a_capital_is_eight_glory_and_one_for_the_defender():
    club = realm()
    club.lay("B1", "capital")
    conquer(club, "Ann", "B1")
    assert club.named("Ann takes <B1> and gains 3 Glory") in club.sheet(1).stakes.notes[0].text
    club.result(1, "Ann")
    assert (glory(club, "Ann", "Bob"), club.owner("B1")) == ([8, 1], "Ann")


def test_a_hex_fortified_as_it_is_attacked_on_turn_three_is_600_to_400_just_once():
    club = realm(turn=3, orders="sealed")
    club.away()
    ann, bob = Seat(club.campaign, "p1"), Seat(club.campaign, "p2")
    ann.give("challenge", {"what": "make-challenge", "where": "B1"})
    bob.give("challenge", {"what": "fortify", "where": "B1"})
    ann.seal()
    bob.seal()
    assert club.sizes(1) == {"Ann": "400 points", "Bob": "600 points"}
    club.result(1, "draw")
    assert "Fortified" in club.card("B1")
    club.end_turn()
    assert "Fortified" not in club.card("B1")


@pytest.mark.parametrize(
    ("turn", "beside", "needs"),
    [(3, "", None), (4, "", 3), (4, "A3", 2), (4, "A3 B2", None)],
)
def test_a_lone_claim_is_easier_early_and_with_more_hexes_beside_it(turn, beside, needs):
    club = realm(turn)
    club.hold("Ann", beside)
    conquer(club, "Ann", "A2")
    if needs:
        club.roll(club.named("Roll for <A2>"), needs - 1)
    club.end_turn()
    assert club.owner("A2") == (None if needs else "Ann")
    assert (f"needed {needs}+" in club.log()) == bool(needs)


def test_a_defender_who_wins_takes_the_hex_that_the_attack_came_from():
    club = realm()
    club.hold("Ann", "A2")
    conquer(club, "Ann", "B1", **{"from": "A2"})
    club.result(1, "Bob")
    assert glory(club, "Ann", "Bob") == [1, 2]
    assert (club.flags("Ann"), club.flags("Bob")) == ("A1", "A2 B1")


def test_three_who_want_one_neutral_hex_meet_in_one_battle_that_nobody_defends():
    club = realm(turn=2, players=3)
    club.hold("Cat", "A3")
    club.lay("A2", "fortress")
    for player in ("Ann", "Bob", "Cat"):
        conquer(club, player, "A2")
    assert club.sizes(1) == dict.fromkeys(("Ann", "Bob", "Cat"), "200 points")
    club.answer("Battle 1", None, {"winner": "defender"})
    assert (glory(club, "Ann", "Bob", "Cat"), club.owner("A2")) == ([1, 3, 1], "Bob")


def test_only_the_first_conquest_of_ruins_pays():
    club = realm()
    club.lay("A2", "ruins")
    conquer(club, "Ann", "A2")
    assert glory(club, "Ann") == [2]
    conquer(club, "Bob", "A2")
    club.result(1, "Bob")
    assert glory(club, "Bob") == [3]


def test_a_monster_is_sold_only_to_whoever_holds_its_lair():
    club = realm()
    club.lay("A1", "giant_lair")
    club.give("Ann", glory=12)
    with refused("conditions are not met"):
        club.answer("Buy", "Ann", {"what": "dragon"})
    club.answer("Buy", "Ann", {"what": "giant"})
    assert glory(club, "Ann") == [4]


def test_a_fortress_cannot_be_fortified_and_a_tower_lends_its_wizard():
    club = realm()
    club.lay("A1", "fortress")
    club.lay("B1", "tower")
    with refused("conditions are not met"):
        club.answer("Make a challenge", "Ann", {"what": "fortify", "where": "A1"})
    conquer(club, "Ann", "B1")
    assert "level 1 wizard" in club.sheet(1).ground[-1].notes[0].text


@pytest.mark.parametrize(("players", "hexes"), [(2, 20), (3, 30), (4, 35), (5, 48), (6, 54)])
def test_the_map_grows_with_the_players(players, hexes):
    assert len(start(club_rules("hexrealm"), players).umpire.map.territories) == hexes


@pytest.mark.parametrize("attack", [True, False])
def test_a_turn_with_no_battle_is_not_to_be_waited_on(attack):
    club = realm()
    if attack:
        conquer(club, "Ann", "B1")
    club.end_turn()
    assert ("Nobody has a battle" in club.log()) != attack
