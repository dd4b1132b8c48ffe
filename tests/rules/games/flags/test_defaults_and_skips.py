from tests.rules.ground import all_but
from tests.rules.shipped import FLAGS
from tests.rules.table import Army, stage


def test_a_player_who_is_hemmed_in_is_told_why_they_do_not_expand():
    table = stage(Army("K1 K2 K3"), Army("C8"), rules=FLAGS)
    table.end_turn()
    assert "No expansion for Ann: no territory is free beside their flags." in table.log()
    assert "Ann made no challenge: no rival's territory is both in reach" in table.log()


def test_a_full_map_is_given_as_the_reason_for_each_flag_that_is_not_placed():
    table = stage(Army("A1"), Army(all_but("A1")), rules=FLAGS)
    table.challenge("Ann", "C8")
    table.result(1, "Ann")
    table.end_turn()
    assert "Ann placed no flag for the win at C8" in table.log()
    assert "Nobody can expand: every territory is held." in table.log()


def test_a_friendly_win_that_does_not_score_says_so():
    table = stage(Army("A1"), Army("C8"), rules=FLAGS, friendly_wins="one")
    table.friendly("Ann", "Bob")
    table.friendly("Ann", "Bob")
    [note] = table.prompt("Change battle 2").preview({"winner": "attacker"})
    table.end_turn()
    assert (note.text, table.vp("Ann")) == ("Nothing changes.", 2)
    assert "Battle 2 gave no VP" in table.log()


def test_the_examples_are_a_target_that_can_be_taken_and_ground_with_a_feature():
    table = stage(Army("C7"), Army("A1 C8", vp=1), rules=FLAGS, features={"hive_city": "C6"})
    assert table.prompt("Make a challenge", "Ann").example() == "C8"
    assert table.prompt("Expand", "Ann").example() == "C6"


def test_outlaws_who_can_guide_no_battle_are_destroyed_by_the_example():
    table = stage(Army("A1"), Army("C8"), rules=FLAGS, features={"outlaw_station": "A2"}, turns=1)
    table.expand("Ann", "A2")
    assert table.prompt("The outlaws").example() == "destroy"
