import pytest

from tests.rules.ground import all_but
from tests.rules.table import Army, force, refused, stage


def test_a_player_whose_invasion_caused_a_battle_has_made_their_challenge():
    table = stage(Army("A1", "A1"), Army("A2 A3", "A3", occupation="A2"), Army("C8", "C8"))
    table.move("Ann", "combat", "A2")
    with refused("A2 is already being fought over"):
        table.challenge("Cat", "A2")
    table.run_to("battles")
    assert table.asked("Make a challenge") == ["Cat", "Bob"]


def test_a_raid_leaves_the_challenge_to_make():
    table = stage(Army("A1", "A1", "A1"), Army("A2 A3", "A3", occupation="A2"))
    table.move("Ann", "recon", "A2")
    table.challenge("Ann", "A3")
    assert table.fixtures() == ["Raid at A2: Ann v Bob", "Challenge at A3: Ann v Bob"]


def test_ground_taken_by_moving_comes_first_and_is_outside_the_one_gain():
    table = stage(Army("A1", "A1"), Army("A2 A3 A4 A5", "A4"))
    table.move("Ann", "combat", "A2")
    table.challenge("Ann", "A3")
    table.result(1, "Ann")
    table.answer("Take a flag", "Ann", "A3")
    assert table.flags("Ann") == "A1 A2 A3"


def test_a_challenger_needs_a_combat_force_with_no_battle_yet():
    table = stage(Army("A1", "A1", "A1"), Army("A3", "A3"), Army("A5", "", "A5"))
    table.challenge("Ann", "A3")
    table.run_to("battles")
    assert table.asked("Make a challenge") == ["Ann"]
    assert "No challenge for Bob: they have no Combat Force free." in table.log()
    assert table.fielded(1, "Ann")[0] == ("Combat", "800 pts")


def test_the_defender_fights_with_a_free_detachment_in_the_target():
    table = stage(Army("A1", "A1"), Army("A5 C8", combat="C8", recon="A5"))
    table.challenge("Ann", "A5")
    assert (table.fielded(1, "Bob"), table.asked("Who fights")) == ([("Recon", "600 pts")], [])


def test_the_suggested_defender_leaves_its_owner_their_challenge():
    table = stage(Army("A1 A8", "A1", "A8"), Army("A5 C8 K1", combat="C8", recon="K1", vp=1))
    table.challenge("Ann", "A5")
    prompt = table.prompt("Who fights", "Bob")
    labels = [choice.label for choice in prompt.choices]
    assert labels == ["Recon", "Combat (costs you your challenge this turn)"]
    assert prompt.example() == prompt.blind_example() == force("Bob", "recon")
    table.name_fighter("Bob", "recon")
    table.challenge("Bob", None)


def test_a_defender_who_has_passed_already_is_offered_their_combat_force_first():
    table = stage(Army("A1", "A1", vp=1), Army("A5 C8 K1", combat="C8", recon="K1"))
    table.challenge("Ann", "A5")
    assert [each.label for each in table.prompt("Who fights", "Bob").choices] == ["Combat", "Recon"]


def test_the_suggested_defender_against_an_invasion_leaves_its_owner_their_challenge():
    table = stage(Army("A1", "A1", occupation="A1"), Army("A2", combat="A2", occupation="A2"))
    table.move("Ann", "combat", "A2")
    assert table.prompt("Who fights", "Bob").example() == force("Bob", "occupation")
    assert table.fixtures() == ["Invasion at A2: Ann v Bob"]
    assert table.asked("Make a challenge") == ["Bob"]


def test_with_none_there_the_defender_names_any_free_one_and_nobody_moves():
    table = stage(Army("A1", "A1"), Army("A5 C8 K1", combat="C8", occupation="K1"))
    table.challenge("Ann", "A5")
    choices = table.prompt("Who fights", "Bob").choices
    assert [choice.id for choice in choices] == [force("Bob", "occupation"), force("Bob", "combat")]
    table.name_fighter("Bob", "occupation")
    table.result(1, "Bob", attacker_losses=200, defender_losses=50)
    table.run_to("expansion")
    assert (table.where("Ann", "combat"), table.where("Bob", "occupation")) == ("A1", "K1")
    assert (table.points("Ann", "combat"), table.points("Bob", "occupation")) == (600, 650)


def test_support_stands_by_the_fighter_not_by_the_target():
    table = stage(Army("A1 A2 A4", "A1", "A2", "A4"), Army("A5", "A5"))
    table.challenge("Ann", "A5")
    choices = table.prompt("Stack for", "Ann").choices
    assert [choice.id for choice in choices] == [force("Ann", "recon"), "none"]


def test_a_player_whose_detachments_are_all_busy_cannot_be_challenged():
    table = stage(Army("A1", "A1", "A1"), Army("A3", "A3"), Army("A5 A6", "A5"))
    table.challenge("Ann", "A5")
    with refused("Every detachment of Cat has a battle already"):
        table.challenge("Bob", "A6")


def test_a_player_with_no_detachment_at_all_forfeits():
    table = stage(Army("A1", "A1"), Army("A2 A3", "", "", ""))
    table.challenge("Ann", "A2")
    table.answer("Take a flag", "Ann", "A2")
    table.end_turn()
    assert "Ann beat Bob by forfeit" in table.log()
    assert table.vp("Ann") == 3


def test_a_player_with_no_flags_or_combat_force_is_lent_500_points_and_challenges_as_if_touching():
    table = stage(Army(combat=""), Army(all_but(""), "C8"))
    table.challenge("Ann", "L2")
    assert table.fielded(1, "Ann") == [("A lent Combat Force", "500 pts")]
    table.result(1, "Ann")
    table.answer("Take a flag", "Ann", "L2")
    assert (table.flags("Ann"), table.where("Ann", "combat")) == ("L2", None)


@pytest.mark.parametrize(("taken", "ends_at"), [("A2", "A3"), (None, "A2")])
def test_after_a_challenge_a_detachment_retreats_only_if_the_flag_under_it_changes_hands(
    taken, ends_at
):
    table = stage(Army("A1", "A1"), Army("A2 A3", occupation="A2"))
    table.challenge("Ann", "A2")
    table.result(1, "Ann")
    table.answer("Take a flag", "Ann", taken)
    assert (table.where("Bob", "occupation"), table.where("Ann", "combat")) == (ends_at, "A1")


def test_a_beaten_reconnaissance_force_that_loses_its_flag_rolls_to_escape():
    table = stage(Army("A1", "A1"), Army("A2 A3", recon="A2"))
    table.challenge("Ann", "A2")
    table.result(1, "Ann")
    table.answer("Take a flag", "Ann", "A2")
    table.roll("Escape", 1)
    assert table.where("Bob", "recon") is None


def test_invasions_apply_before_challenges_but_adjacency_stays_as_it_was():
    ann = Army("A2 A1", combat="A1", occupation="A2")
    table = stage(ann, Army("B2", "B2"), Army("A3 A4", "A4"))
    table.move("Bob", "combat", "A2")
    table.challenge("Ann", "A3")
    table.result(2, "Ann")
    table.result(1, "Bob")
    table.reach("Take a flag", "Ann")
    assert table.owner("A2") == "Bob"
    table.answer("Take a flag", "Ann", "A3")
    assert table.flags("Ann") == "A1 A3"


def test_a_combat_force_that_marches_in_behind_a_raid_has_made_its_challenge():
    bob = Army("A2 A3 B2", combat="A3", occupation="A2")
    table = stage(Army("A1 B1", "A1", "A1"), bob, pinned_by="combat")
    table.move("Ann", "recon", "A2")
    table.move("Ann", "combat", "A2")
    table.name_fighter("Ann", "recon")
    table.run_to("battles")
    assert "Ann" not in table.asked("Make a challenge")
