import pytest

from tests.rules.table import Army, refused, stage


def test_fewest_vp_challenges_first_and_a_tie_goes_to_fewer_flags():
    table = stage(Army("A1", "A1", vp=5), Army("A3 A4", "A3", vp=2), Army("A6", "A6", vp=2))
    table.run_to("battles")
    assert table.asked("Make a challenge") == ["Cat", "Bob", "Ann"]
    assert table.asked("Roll-off") == []


def test_a_tie_on_both_is_rolled_off():
    table = stage(Army("A1", "A1"), Army("A3", "A3"))
    table.roll("Roll-off for the order of challenges", 2, 3)
    table.run_to("battles")
    assert table.asked("Make a challenge") == ["Bob", "Ann"]


@pytest.mark.parametrize(
    ("territory", "rule"),
    [("A1", "yours already"), ("A2", "Nobody holds it"), ("K1", "need a flag on that world")],
)
def test_the_target_is_a_rivals_territory_on_a_world_where_the_challenger_has_a_flag(
    territory, rule
):
    table = stage(Army("A1", "A1"), Army("C8 I1 K1", "C8"))
    assert table.prompt("Make a challenge", "Ann").legal == ["C8", "I1"]
    with refused(rule):
        table.challenge("Ann", territory)


@pytest.mark.parametrize(("disrupted", "legal"), [("", ["C8", "K1"]), ("A1", ["C8"])])
def test_a_working_spaceport_reaches_every_world(disrupted, legal):
    port = {"spaceport": "A1"}
    table = stage(Army("A1", "A1"), Army("C8 K1", "C8"), features=port, disrupted=disrupted)
    assert table.prompt("Make a challenge", "Ann").legal == legal


def test_a_territory_is_challenged_once_a_turn():
    table = stage(Army("A1", "A1"), Army("A3", "A3"), Army("A5 A6", "A5", "A6"))
    table.challenge("Ann", "A5")
    with refused("A5 is already being fought over"):
        table.challenge("Bob", "A5")
    table.challenge("Bob", "A6")
    assert table.fixtures() == ["Challenge at A5: Ann v Cat", "Challenge at A6: Bob v Cat"]


def test_three_touching_flags_and_two_communication_nodes_seize_at_plus_4():
    ann = Army("A2 B1 C2 A1 K1", "A1")
    table = stage(ann, Army("B2 B3", "B2"), features={"communication_node": "A1 K1"})
    table.challenge("Ann", "B2")
    assert table.edges(1, "Ann") == ["+4 to seize the initiative"]
    assert table.edges(1, "Bob") == []


def test_a_defenders_communication_node_counts_too():
    table = stage(Army("A1", "A1"), Army("C8 K1", "C8"), features={"communication_node": "K1"})
    table.challenge("Ann", "C8")
    assert (table.edges(1, "Ann"), table.edges(1, "Bob")) == ([], ["+1 to seize the initiative"])


def test_the_seize_bonus_applies_to_an_invasion():
    table = stage(Army("A2 B1", "B1"), Army("B2", "B2"))
    table.move("Ann", "combat", "B2")
    assert table.edges(1, "Ann") == ["+2 to seize the initiative"]


def test_a_challenge_is_shown_with_its_forces_and_stakes_before_it_is_confirmed():
    table = stage(Army("A1", "A1"), Army("A2 A3", "A3"), features={"hive_city": "A2"})
    notes = {n.title: n.text for n in table.prompt("Make a challenge", "Ann").preview("A2")}
    assert notes["They defend with"] == "Combat."
    assert notes["On their sheet"] == "Hive city"
    assert notes["If you win"] == "You score 1 VP and may take A2."
    assert (
        notes["If you lose"]
        == "They score 1 VP and may take A1. You may lose the Combat at A1 (no retreat)."
    )


def test_a_disrupted_flag_still_touches():
    table = stage(Army("A1", "A1"), Army("A2", "A2"), disrupted="A1")
    table.challenge("Ann", "A2")
    assert table.edges(1, "Ann") == ["+1 to seize the initiative"]
