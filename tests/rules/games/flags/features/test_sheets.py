import pytest

from forlorn.rules.mechanics.territory.control import Flag
from tests.rules.shipped import FLAGS
from tests.rules.table import Army, refused, stage


def defending(target, **features):
    """Bob, whose spaceport reaches everywhere, challenges Ann."""
    ann, bob, cat = Army("A1 A2 A3 K1 S1 S2 L1"), Army("C8"), Army("C1")
    table = stage(ann, bob, cat, rules=FLAGS, features={"spaceport": "C8", **features})
    if {"mine", "drug_laboratory"} & set(features):
        table.answer("Use your", "Ann", "battle")
    table.challenge("Bob", target)
    return table


def anns_lines(table):
    return [note.text for note in table.sheet(1).armies[1].sections[1].notes]


def test_whole_armies_have_1850_points():
    assert defending("A1").fielded(1, "Ann") == [("The whole army", "1,850 pts")]


@pytest.mark.parametrize(
    ("feature", "where", "figures", "units"),
    [
        ("asteroid_mines", "A1 A2 A3", ["+1 Strength"], 1),
        ("manufactorum", "A1", ["AP by 1", "no AP"], 1),
        ("power_plant", "A1", ["2 inches"], 0),
        ("shield_generator", "A1", ["Slow and Purposeful", "5+", "hover", "one more", "D3"], 1),
        ("hive_city", "A1", ["infiltrate"], 2),
        ("transport_network", "A1", ["100 extra points", "reserve", "−1"], 0),
        ("mine", "A1", ["Once", "re-roll all its shooting"], 1),
        ("outlaw_station", "A1", ["outflank", "turn 1", "3+, then a 2+"], 1),
        ("polar_fortress", "A1", ["Once", "large blast, S8, AP1, Armourbane"], 0),
        ("drug_laboratory", "A1", ["Rage", "Pain (5+)", "Fearless", "Eternal", "Hatred"], 1),
        ("runic_gate", "S1 S2", ["Deep Strike on turn 2"], 1),
    ],
)
def test_a_features_figures_are_on_the_sheet(feature, where, figures, units):
    [text] = anns_lines(defending("A1", **{feature: where}))
    assert [each for each in figures if each not in text] == []
    assert text.count("Unit: ___") == units


def test_nominations_are_printed_in_place_of_their_blanks():
    table = defending("A1", drug_laboratory="A2", hive_city="A1")
    nominations = {
        "A1/drug_laboratory/A2/use": "Fearless.",
        "A1/drug_laboratory/A2/0": "First Squad",
        "A1/hive_city/A1/1": "Scouts",
    }
    table.answer("Nominate", "Ann", nominations)
    hive, drugs = anns_lines(table)
    assert drugs == "Fearless.\nUnit: First Squad."
    assert "Unit: Scouts." in hive and hive.count("Unit: ___") == 1


def test_only_a_player_with_something_to_nominate_is_asked():
    table = defending("A1", manufactorum="A2", power_plant="C8")
    table.reach("Close the Battles")
    assert [a.actor for a in table.campaign.prompts() if a.title == "Nominate units"] == ["p1"]


@pytest.mark.parametrize(
    ("target", "face", "outcome"),
    [
        ("K1", 2, "Clear skies"),
        ("K1", 3, "Mild sandstorm"),
        ("K1", 6, "Major sandstorm"),
        ("L1", 2, "All is still"),
        ("L1", 5, "Tremors"),
        ("L1", 6, "Quake"),
    ],
)
def test_a_worlds_table_is_rolled_once_in_the_app_and_goes_on_the_sheet(target, face, outcome):
    table = defending(target)
    asked = table.reach("Roll on a battle's table")
    table.campaign.answer(asked.id, asked.example(), [face])
    assert table.sheet(1).rolls[0].rolled.startswith(outcome)
    assert not [each for each in table.campaign.prompts() if each.title == asked.title]
    with refused("not open"):
        table.campaign.answer(asked.id, asked.example(), [face])


@pytest.mark.parametrize(("face", "fate"), [(1, "scatters"), (5, "without"), (6, "never")])
def test_the_gate_scatters_on_a_1_and_loses_the_unit_on_a_6(face, fate):
    table = defending("A1", runic_gate="S1 S2")
    asked = table.reach("Roll on a battle's table")
    table.campaign.answer(asked.id, asked.example(), [face])
    assert fate in table.sheet(1).rolls[-1].rolled


def test_a_carried_battle_keeps_its_weather():
    table = defending("K1")
    asked = table.reach("Roll on a battle's table")
    table.campaign.answer(asked.id, asked.example(), [6])
    table.close(battle_1="carry")
    table.end_turn()
    assert table.sheet(1).rolls[0].rolled.startswith("Major sandstorm")


@pytest.mark.parametrize(
    ("target", "name"), [("A1", "outpost"), ("K1", "red moon"), ("S1", "death"), ("L1", "giant")]
)
def test_each_world_is_described_on_the_sheet_and_in_the_inspector(target, name):
    table = defending(target)
    assert name in table.sheet(1).scene
    assert table.umpire.map.territories[target].body.title() in table.card(target)


@pytest.mark.parametrize(
    ("target", "figures"),
    [("S1", ["a 6 is a Strength 4 hit", "hull point"]), ("L1", ["melee, have +1 Strength"])],
)
def test_a_worlds_standing_rule_keeps_its_figures(target, figures):
    [rule] = defending(target).sheet(1).ground[-1].notes
    assert [each for each in figures if each not in rule.text] == []


@pytest.mark.parametrize("new_flag", [False, True])
def test_a_laboratory_roll_is_lost_when_the_flag_comes_down(new_flag):
    table = stage(Army("A1"), Army("A3"), rules=FLAGS, features={"ruins": "A2"})
    table.expand("Ann", "A2")
    table.roll("Search the ruins", 4)
    table.end_turn()
    table.campaign.enter("test", "organiser", lambda r: r.tx.delete(r.tx.get(Flag, "A2")))
    assert "Laboratories at A2" not in table.card("A2")
    table.expand("Bob", "A2" if new_flag else None)
    table.end_turn()
    assert table.asked("Search the ruins") == ["Ann", "Bob"][: 1 + new_flag]
