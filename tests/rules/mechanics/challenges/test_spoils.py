import pytest

from tests.rules.ground import all_but
from tests.rules.table import Army, refused, stage


def fought(ann, bob, target, winner, **more):
    """Ann challenges Bob. Each one's Combat Force stands on their first flag."""
    table = stage(Army(ann, ann.split()[0]), Army(bob, bob.split()[0]), **more)
    table.challenge("Ann", target)
    table.result(1, winner)
    return table


def test_a_touching_challenger_who_wins_may_take_the_target():
    table = fought("A1", "A3 A2", "A2", "Ann")
    with refused("Not at stake"):
        table.answer("Take a flag", "Ann", "A3")
    table.answer("Take a flag", "Ann", "A2")
    assert (table.owner("A2"), "Disrupted" in table.card("A2")) == ("Ann", False)


def test_a_distant_challenger_who_wins_disrupts_it_and_places_beside_their_nearest_territory():
    table = fought("A1 A3", "A8", "A8", "Ann")
    assert table.prompt("Place the flag you won", "Ann").legal == ["A2", "A4", "B3"]
    with refused("beside A3, your nearest"):
        table.answer("Place the flag you won", "Ann", "B1")
    table.answer("Place the flag you won", "Ann", "A4")
    assert (table.flags("Ann"), table.owner("A8")) == ("A1 A3 A4", "Bob")
    assert "Disrupted" in table.card("A8")


def test_a_defender_who_beats_a_touching_challenger_may_take_a_flag_that_touches_the_target():
    table = fought("A1 A2 B1", "B2", "B2", "Bob")
    assert table.prompt("Take a flag", "Bob").legal == ["A2", "B1"]
    table.answer("Take a flag", "Bob", "B1")
    assert table.flags("Bob") == "B1 B2"


def test_a_defender_who_beats_a_distant_challenger_may_place_beside_any_of_their_own():
    table = fought("A1", "A8 K1", "A8", "Bob")
    assert table.prompt("Place the flag you won", "Bob").legal == ["A7", "B8", "K2"]


def test_a_draw_changes_nothing():
    table = fought("A1", "A2 A8", "A2", "draw")
    table.end_turn()
    assert (table.vp("Ann"), table.vp("Bob")) == (1, 2)
    assert table.asked("Take a flag") == table.asked("Place the flag") == []


@pytest.mark.parametrize(
    ("ann", "bob", "target", "legal"),
    [
        pytest.param("A1 I1", "A8", "A8", "A2 B1", id="a path beats a straight line"),
        pytest.param("A1 A5 K1", "I1", "I1", "A4 A6 B5", id="with no path, by straight line"),
        pytest.param("A1 C1", "B8", "B8", "A2 B1 C2", id="the player breaks ties"),
        pytest.param("A1 A5", "A8 A4 A6 B5", "A8", "A2 B1", id="only one with room counts"),
    ],
)
def test_which_territory_is_nearest(ann, bob, target, legal):
    table = fought(ann, bob, target, "Ann")
    assert table.prompt("Place the flag you won", "Ann").legal == legal.split()


def test_with_no_legal_hex_the_placement_is_skipped_and_the_disruption_stands():
    table = fought("A1", all_but("A1 K1"), "A8", "Ann")
    table.end_turn()
    assert (table.flags("Ann"), "Disrupted" in table.card("A8")) == ("A1", True)


def two_wins(**options):
    """Ann takes on Bob at A2, and holds C7 against Cat."""
    ann = Army("A1 C7", combat="A1", occupation="C7")
    table = stage(ann, Army("A2 A3", "A3", vp=1), Army("C8 B8", "B8", vp=2), **options)
    table.challenge("Ann", "A2")
    table.challenge("Cat", "C7")
    table.result(2, "Ann")
    table.result(1, "Ann")
    return table


@pytest.mark.parametrize(("option", "offers"), [("one", 1), ("every", 2)])
def test_a_player_gains_one_flag_a_turn_from_challenges(option, offers):
    table = two_wins(battle_gains=option)
    table.answer("Take a flag", "Ann", "A2")
    table.end_turn()
    assert (len(table.asked("Take a flag")), table.vp("Ann")) == (offers, 3 + 2)


def test_a_gain_may_be_declined_to_keep_it_for_a_later_battle():
    table = two_wins()
    assert "later win" in table.prompt("Take a flag", "Ann").decline
    table.answer("Take a flag", "Ann", None)
    assert table.prompt("Take a flag", "Ann").decline == "Decline"
    table.answer("Take a flag", "Ann", "C8")
    assert table.flags("Ann") == "A1 C7 C8"


def test_next_turn_brings_another_gain():
    table = fought("A1", "A4 A2 A3", "A2", "Ann")
    table.answer("Take a flag", "Ann", "A2")
    table.end_turn()
    table.challenge("Ann", "A3")
    table.result(1, "Ann")
    table.answer("Take a flag", "Ann", "A3")
    assert table.flags("Ann") == "A1 A2 A3"


def test_if_the_target_has_changed_hands_the_win_gives_only_its_vp():
    ann = Army("A1 A2", combat="A1", recon="A1")
    table = stage(ann, Army("A3", "A3", vp=1), Army("B2", "B2", vp=2))
    table.challenge("Ann", "A3")
    table.challenge("Cat", "A2")
    table.result(1, "Bob")
    table.result(2, "Cat")
    table.answer("Take a flag", "Bob", "A2")
    table.end_turn()
    assert (table.owner("A2"), table.flags("Cat"), table.vp("Cat")) == ("Bob", "B2", 2 + 1 + 1)
    assert table.asked("Take a flag") + table.asked("Place the flag") == ["Bob"]


def test_a_defender_with_no_touching_flag_left_to_take_places_one_instead():
    ann = Army("A1 A2", combat="A1", occupation="A2", vp=1)
    table = stage(ann, Army("A3", "A3", vp=2), Army("B2", "B2"))
    table.challenge("Cat", "A2")
    table.challenge("Ann", "A3")
    table.result(1, "Cat")
    table.result(2, "Bob")
    table.answer("Take a flag", "Cat", "A2")
    assert table.prompt("Place the flag you won", "Bob").legal == ["A4", "B3"]


def test_disruption_lasts_until_the_next_turns_battles_are_over():
    features = {"hive_city": "A8", "power_plant": "A8"}
    table = fought("A1", "C8 A8", "A8", "Ann", features=features)
    assert table.edges(1, "Bob") == ["Hive city (A8), in that hex only", "Power plant (A8)"]
    table.end_turn()
    assert (table.vp("Bob"), table.asked("Tax the hive")) == (2, [])
    assert table.reminders("Bob") == {"A8 is disrupted": "Ends after turn 2's battles"}

    table.challenge("Ann", "A8")
    assert (table.edges(1, "Bob"), table.rp("Bob")) == ([], 2 + 1)
    table.end_turn()
    assert table.asked("Tax the hive") == ["Bob"]
    table.run_to("movement")
    assert table.rp("Bob") == 2 + 1 + 2


def test_a_second_defeat_disrupts_it_for_another_cycle():
    table = fought("A1", "A8", "A8", "Ann", disrupted="A8")
    table.end_turn()
    assert table.reminders("Bob") == {"A8 is disrupted": "Ends after turn 2's battles"}
