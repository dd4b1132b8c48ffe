import pytest

from tests.rules.ground import all_but, small_map
from tests.rules.table import Army, found, refused, stage

BOB = Army("A3 A4", "A3")


def search(face, bob=BOB, **features):
    """Ann expands onto the ruins at A2."""
    table = stage(Army("A1", "A1"), bob, features={"ruins": "A2", **features})
    table.expand("Ann", "A2")
    table.roll("Search the ruins at A2", face)
    return table


def laboratories(bob=BOB):
    table = search(4, bob)
    table.end_turn()
    return table


def test_1_is_a_trap_that_costs_d6_models_in_the_next_battle_only():
    table = search(1)
    table.roll("Models lost", 4)
    table.end_turn()
    table.challenge("Ann", "A4")
    [card] = table.briefing("Ann").battles
    notes = {note.label: note.title for note in card.notes}
    assert notes["Penalty"] == "Booby trap at A2" and "trap" not in notes["Edge"]
    assert table.reminders("Ann") == {"Booby trap at A2": "Ends after your next battle"}
    trap = table.sheet(1).armies[0].sections[1].notes[0]
    assert (trap.title, trap.text) == ("Booby trap at A2", "Leave 4 models out of your army.")
    table.result(1, "draw")
    table.end_turn()
    assert table.reminders("Ann") == {}


def test_2_transports_the_flag_to_another_empty_hex_which_triggers_as_usual():
    table = search(2, ruins="A2 L3")
    with refused("Not empty"):
        table.answer("An ancient transporter", "Ann", "A2")
    table.answer("An ancient transporter", "Ann", "L3")
    table.roll("Search the ruins at L3", 2)
    table.answer("An ancient transporter", "Ann", "K1")
    table.roll("Explore K1", 3)
    assert table.flags("Ann") == "A1 K1"


def test_a_transporter_works_once_and_a_later_2_is_a_3():
    table = search(2)
    table.answer("An ancient transporter", "Ann", "K1")
    table.expand("Bob", "A2")
    table.roll("Search the ruins at A2", 2)
    assert table.owner("A2") == "Bob"
    assert "Bob searched the ruins of A2 and found nothing of interest" in table.log()


def test_with_no_other_empty_hex_the_flag_stays():
    table = search(2, Army(all_but("A1 A2")))
    table.end_turn()
    assert table.flags("Ann") == "A1 A2"


def test_3_is_nothing_and_the_ruins_do_not_roll_again():
    table = search(3)
    table.end_turn()
    table.end_turn()
    assert (table.vp("Ann"), len(table.asked("Search"))) == (4, 1)


def test_ruins_roll_4_then_3_plus_1_then_4_plus_2_for_an_alien_base():
    table = laboratories()
    assert table.reminders("Ann") == {"Laboratories at A2": "End of turn 2"}
    table.roll("Search the ruins at A2 at +1", 3)
    assert table.umpire.turn == 3
    table.roll("Search the ruins at A2 at +2", 4)
    assert table.prompt("An alien base", "Ann").territory == "A2"


def test_a_total_above_6_counts_as_6():
    table = laboratories()
    table.roll("Search the ruins at A2 at +1", 6)
    assert table.prompt("An alien base", "Ann").territory == "A2"


def test_5_is_a_breakthrough_worth_d6_vp():
    table = search(5)
    table.roll("VP from Ancient ruins", 6)
    assert table.vp("Ann") == 6


def test_6_adds_two_different_features_that_are_not_unique_and_stays_a_ruin():
    table = search(6)
    assert {choice.id for choice in table.prompt("An alien base").fields[0].choices} == {
        *("spaceport", "manufactorum", "communication_node", "power_plant", "shield_generator"),
        *("hive_city", "transport_network", "mine", "outlaw_station"),
    }
    with refused("twice"):
        table.answer("An alien base", "Ann", {"features": ["mine", "mine"]})
    with refused("at least 2"):
        table.answer("An alien base", "Ann", {"features": ["mine"]})
    table.answer("An alien base", "Ann", {"features": ["mine", "outlaw_station"]})
    table.answer("The outlaws of A2", "Ann", "keep")
    assert {"Ancient ruins", "Mine facility", "Outlaw station"} <= set(table.card("A2"))
    table.roll("VP from Mine facility", 2)
    assert table.vp("Ann") == 2 + 2


def test_a_flag_placed_in_the_draft_rolls_and_its_laboratories_roll_in_turn_1():
    table = found(2, small_map(ruins="A1"))
    table.answer("Place flag 1", "Ann", "A1")
    table.roll("Search the ruins at A1", 4)
    table.end_turn()
    table.reach("Search the ruins at A1 at +1", "Ann")
    assert (table.umpire.turn, table.umpire.clock.phase) == (1, "scoring")


@pytest.mark.parametrize(("bob", "rolls"), [("C8", ["Ann"]), ("C8 A2", [])])
def test_marching_onto_empty_ruins_rolls_and_capturing_them_does_not(bob, rolls):
    table = stage(Army("A1", "A1"), Army(bob), features={"ruins": "A2"})
    table.move("Ann", "combat", "A2")
    table.end_turn()
    assert (table.owner("A2"), table.asked("Search")) == ("Ann", rolls)


def test_a_laboratory_roll_passes_to_whoever_takes_the_hex():
    table = laboratories()
    table.move("Bob", "combat", "A2")
    table.end_turn()
    assert table.asked("Search the ruins at A2 at +1") == ["Bob"]


def won_from_afar():
    table = laboratories(Army("C8", "C8"))
    table.challenge("Bob", "A2")
    table.result(1, "Bob")
    return table


def test_it_passes_to_whoever_wins_a_battle_there_who_gets_its_vp():
    table = won_from_afar()
    table.answer("Search the ruins at A2 at +1", "Bob", [4])
    table.answer("VP from Ancient ruins", "Bob", [5])
    assert (table.vp("Bob"), table.owner("A2")) == (1 + 5 + 1 + 1, "Ann")


@pytest.mark.parametrize(("face", "find"), [(1, "An ancient transporter"), (5, "An alien base")])
def test_but_the_hexs_owner_gets_its_transporter_or_base(face, find):
    table = won_from_afar()
    table.answer("Search the ruins at A2 at +1", "Bob", [face])
    assert table.reach(find).actor == "p1"


def test_an_absent_players_roll_waits_for_them():
    table = laboratories()
    table.away("Ann")
    table.end_turn()
    assert table.asked("Search the ruins at A2 at +1") == []
    table.end_turn()
    assert table.asked("Search the ruins at A2 at +1") == ["Ann"]


def test_a_challenge_won_after_the_ruins_changed_hands_does_not_win_the_roll():
    ann = Army("A1", combat="A1", recon="A1")
    table = stage(ann, Army("A3", "A3", vp=5), Army("B2", "B2", vp=9), features={"ruins": "A2"})
    table.expand("Ann", "A2")
    table.roll("Search the ruins", 4)
    table.end_turn()
    table.challenge("Ann", "A3")
    table.challenge("Cat", "A2")
    table.result(1, "Bob")
    table.result(2, "Cat")
    table.answer("Take a flag", "Bob", "A2")
    table.end_turn()
    assert table.asked("Search the ruins at A2 at +1") == ["Bob"]


def test_a_laboratory_roll_waits_for_a_carried_battle_there():
    table = stage(Army("A1", "A1"), Army("A3 A4", "A4"), features={"ruins": "A2"})
    table.expand("Bob", "A2")
    table.roll("Search", 4)
    table.challenge("Ann", "A2")
    table.close(battle_1="carry")
    table.end_turn()
    table.result(1, "Ann")
    table.end_turn()
    assert table.asked("Search") == ["Bob", "Ann"]
