import pytest

from tests.rules.table import Army, refused, stage


@pytest.mark.parametrize("bob", ["C8", "C8 A2"])
def test_a_lone_combat_force_takes_the_ground_once_all_have_moved(bob):
    table = stage(Army("A1", combat="A1"), Army(bob, combat="C8"))
    table.move("Ann", "combat", "A2")
    table.reach("Move your", "Bob")
    assert table.owner("A2") != "Ann"
    table.run_to("challenges")
    assert (table.owner("A2"), table.fixtures()) == ("Ann", [])


def test_a_reconnaissance_force_claims_nothing():
    table = stage(Army("A1", recon="A1"), Army("C8"))
    table.move("Ann", "recon", "A2")
    table.end_turn()
    assert table.owner("A2") is None


def test_an_occupation_force_rides_to_the_rescue_and_the_owner_defends():
    table = stage(Army("A1", combat="A1"), Army("A2 A3 A4 A5 A6 A7", occupation="A7"))
    table.move("Ann", "combat", "A2")
    table.move("Bob", "occupation", "A6 A5 A4 A3 A2")
    assert (table.fixtures(), table.owner("A2")) == (["Invasion at A2: Ann v Bob"], "Bob")


def test_on_unclaimed_ground_whoever_was_first_defends_and_a_winning_combat_force_takes_it():
    table = stage(Army("A1", combat="A1"), Army("A3", combat="A3"))
    table.move("Ann", "combat", "A2")
    table.move("Bob", "combat", "A2")
    assert (table.fixtures(), table.owner("A2")) == (["Invasion at A2: Bob v Ann"], None)
    table.result(1, "Ann")
    table.run_to("expansion")
    assert (table.owner("A2"), table.where("Bob", "combat")) == ("Ann", "A3")


def test_each_side_names_one_detachment_there_to_fight():
    table = stage(Army("A1", combat="A1"), Army("A2 A3", "A2", "A3", "A2"))
    table.move("Ann", "combat", "A2")
    with refused("not one of the choices"):
        table.name_fighter("Bob", "recon")
    table.name_fighter("Bob", "occupation")
    assert table.fielded(1, "Bob") == [("Occupation", "700 pts")]


def test_battles_are_numbered_in_the_order_the_attackers_moved():
    table = stage(Army("A1 C7", combat="A1", recon="C7"), Army("A2 C8", "A2", occupation="C8"))
    table.move("Ann", "recon", "C8")
    table.move("Ann", "combat", "A2")
    assert table.fixtures() == ["Raid at C8: Ann v Bob", "Invasion at A2: Ann v Bob"]


@pytest.fixture
def crowded():
    """Bob and then Cat invade Ann's B2."""
    table = stage(Army("B2 C2", occupation="B2"), Army("B1", combat="B1"), Army("B3", combat="B3"))
    table.move("Bob", "combat", "B2")
    table.move("Cat", "combat", "B2")
    return table


@pytest.mark.parametrize(("winner", "remains"), [("Ann", "Ann"), ("Bob", "Bob"), ("draw", "Ann")])
def test_a_further_attacker_fights_whoever_remains_once_the_result_is_final(
    crowded, winner, remains
):
    crowded.result(1, winner)
    assert crowded.fixtures() == ["Invasion at B2: Bob v Ann"]
    crowded.close()
    assert crowded.fixtures()[1] == f"Invasion at B2: Cat v {remains}"
    crowded.result(2, "Cat")
    crowded.end_turn()
    assert (crowded.owner("B2"), crowded.vp("Cat")) == ("Cat", 3)


def test_the_survivor_fights_on_with_what_it_has_left(crowded):
    crowded.result(1, "Ann", defender_losses=250)
    crowded.close()
    assert crowded.fielded(2, "Ann") == [("Occupation", "450 pts")]


def test_a_further_attacker_takes_the_ground_if_nobody_remains(crowded):
    crowded.result(1, "draw", attacker_losses=800, defender_losses=700)
    crowded.run_to("expansion")
    assert crowded.owner("B2") == "Cat"


def test_a_waiting_invader_has_made_their_challenge(crowded):
    crowded.run_to("battles")
    assert crowded.asked("Make a challenge") == []


def test_a_further_attacker_waits_for_a_carried_battle_and_fights_in_the_same_turn(crowded):
    crowded.close(battle_1="carry")
    crowded.end_turn()
    crowded.result(1, "Bob")
    crowded.close()
    assert crowded.fixtures()[1] == "Invasion at B2: Cat v Bob"


@pytest.mark.parametrize(("winner", "owner"), [("Bob", "Bob"), ("draw", "Bob"), ("Cat", "Cat")])
def test_no_flag_goes_up_on_unclaimed_ground_while_a_further_enemy_waits(winner, owner):
    table = stage(Army("A2", "A2"), Army("B1", "B1"), Army("B3", "B3"))
    for player in ("Ann", "Bob", "Cat"):
        table.move(player, "combat", "B2")
    table.result(1, "Bob")
    table.close()
    assert (table.fixtures()[1], table.owner("B2")) == ("Invasion at B2: Cat v Bob", None)
    table.result(2, winner)
    table.run_to("expansion")
    assert table.owner("B2") == owner


def test_a_detachment_that_further_attackers_wait_for_defends_no_challenge():
    bob = Army("B2 A2 C2", combat="B2", occupation="B2")
    table = stage(Army("B1 C1", "C1", "B1"), bob, Army("B3", "B3"))
    table.move("Ann", "recon", "B2")
    table.move("Cat", "combat", "B2")
    table.name_fighter("Bob", "combat")
    table.run_to("battles")
    assert "Ann made no challenge" in table.log() and not table.asked("Make a challenge")


def test_a_detachment_that_stacked_in_the_first_battle_does_not_fight_the_second():
    bob = Army("B2 A2", combat="B2", occupation="B2")
    table = stage(Army("B1", recon="B1"), bob, Army("B3", "B3"))
    table.move("Ann", "recon", "B2")
    table.move("Cat", "combat", "B2")
    table.name_fighter("Bob", "combat")
    table.stack("Bob", "occupation")
    table.result(1, "Bob")
    table.close()
    assert table.fielded(2, "Bob") == [("Combat", "800 pts")]
    assert table.asked("Who fights") == ["Bob"]
