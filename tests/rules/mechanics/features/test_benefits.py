import pytest

from tests.rules.table import Army, stage


def defending(target, disrupted="", **features):
    """Bob, whose spaceport reaches everywhere, challenges Ann."""
    ann, bob = Army("A1 A2 K1 K2 K3 S1 L1", "A1"), Army("C8", "C8")
    table = stage(ann, bob, features={"spaceport": "C8", **features}, disrupted=disrupted)
    table.challenge("Bob", target)
    return table


def names(table):
    return [title.partition(" (")[0] for title in table.edges(1, "Ann")]


@pytest.mark.parametrize(
    ("feature", "holds_at"),
    [
        ("manufactorum", "K1 K2 A1"),
        ("power_plant", "K1 K2 A1"),
        ("transport_network", "K1 K2 A1"),
        ("communication_node", "K1 K2 A1"),
        ("shield_generator", "K1 K2"),
        ("polar_fortress", "K1 K2"),
        ("outlaw_station", "K1 K2"),
        ("hive_city", "K1"),
    ],
)
def test_where_a_feature_at_k1_helps_its_owner(feature, holds_at):
    for target in ("K1", "K2", "A1"):
        table = defending(target, **{feature: "K1"})
        assert len(table.edges(1, "Ann")) == (target in holds_at), target
        assert table.edges(1, "Bob") == []


def test_nominations_count_for_each_feature_and_flat_modifiers_once():
    table = defending("A1", manufactorum="A2 K1", power_plant="K2 K3", transport_network="S1 L1")
    assert names(table) == ["Manufactorum", "Manufactorum", "Power plant", "Transport network"]


@pytest.mark.parametrize(
    ("features", "disrupted", "benefit"),
    [
        ({"asteroid_mines": "K1 K2 K3"}, "", ["Asteroid mines"]),
        ({"asteroid_mines": "K1 K2 C8"}, "", []),
        ({"asteroid_mines": "K1 K2 K3"}, "K2", []),
        ({"runic_gate": "K1 K2"}, "", ["Runic gate"]),
        ({"runic_gate": "S1 S2"}, "", []),
    ],
)
def test_the_asteroids_and_the_gate_help_only_when_complete(features, disrupted, benefit):
    assert names(defending("A1", disrupted, **features)) == benefit


def test_the_sheet_leaves_room_to_nominate_units_and_pick_a_use():
    table = defending("K1", hive_city="K1", shield_generator="K2")
    hive, shield = table.sheet(1).armies[1].sections[1].notes
    assert hive.text.count("Unit:") == 2
    assert shield.text.count("( )") == 3
    assert "every reserve roll needs one more than usual" in shield.text


@pytest.mark.parametrize(
    ("target", "rules", "rolls"),
    [
        ("A1", [], []),
        ("K1", ["Dust storms"], ["Weather on Kronos"]),
        ("S1", ["Death world"], []),
        ("L1", ["No atmosphere"], ["Tremors on Colossus"]),
    ],
)
def test_a_sheet_prints_its_own_worlds_rules_and_its_rolls_in_order(target, rules, rolls):
    sheet = defending(target, runic_gate="K2 K3").sheet(1)
    assert [note.title for note in sheet.ground[1].notes] == rules
    assert [roll.title for roll in sheet.rolls] == [*rolls, "Seize the initiative", "Runic gate"]


@pytest.mark.parametrize("target", ["K1", "L1"])
def test_the_weather_and_tremor_tables_break_at_2_and_5(target):
    assert [span for span, _ in defending(target).sheet(1).rolls[0].rows] == ["1–2", "3–5", "6"]


def test_a_briefing_lists_a_benefit_while_its_territory_is_held():
    table = stage(Army("A1 A2"), Army("A3", "A3"), features={"power_plant": "A2"})
    assert table.reminders("Ann") == {"Power plant (A2)": "While held"}
    table.move("Bob", "combat", "A2")
    assert (table.reminders("Ann"), list(table.reminders("Bob"))) == ({}, ["Power plant (A2)"])
