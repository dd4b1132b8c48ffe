import pytest

from tests.rules.table import Army, stage

CORRUPTION = "Rumours of corruption"


def with_hives(hives="A1"):
    ann = Army("A1 A2", combat="A1", occupation="A2")
    return stage(ann, Army("C8", "C8"), Army("C6", "C6", vp=20), features={"hive_city": hives})


def tax(table, d3, d6):
    table.answer("Tax the hive", "Ann", "take")
    table.roll("VP from Hive city", d3)
    table.roll("Rumours", d6)


def corrupt():
    table = with_hives()
    tax(table, 3, 1)
    return table


@pytest.mark.parametrize(
    ("d3", "d6", "rumours"), [(3, 2, True), (2, 2, False), (2, 1, True), (1, 1, False)]
)
def test_a_hive_pays_d3_vp_and_a_d6_under_the_d3_brings_corruption(d3, d6, rumours):
    table = with_hives()
    tax(table, d3, d6)
    assert table.vp("Ann") == 2 + d3
    assert (CORRUPTION in table.reminders("Ann")) == rumours


def test_a_hives_income_may_be_declined():
    table = with_hives()
    table.answer("Tax the hive", "Ann", "decline")
    assert (table.vp("Ann"), table.asked("Rumours")) == (2, [])


def test_each_hive_pays_but_their_corruption_is_one_penalty_for_one_battle():
    table = with_hives("A1 A2")
    tax(table, 3, 1)
    tax(table, 2, 1)
    assert table.vp("Ann") == 2 + 5
    table.challenge("Ann", "C8")
    table.challenge("Cat", "A2")
    assert table.edges(1, "Ann") == [CORRUPTION]
    assert CORRUPTION not in table.edges(2, "Ann")
    table.result(1, "draw")
    table.run_to("expansion")
    assert CORRUPTION not in table.reminders("Ann")


def test_a_friendly_game_uses_up_no_penalty():
    table = corrupt()
    table.friendly("Ann", "Bob")
    table.end_turn()
    assert table.reminders("Ann")[CORRUPTION] == "Ends after your next battle"


@pytest.mark.parametrize("fate", ["void", "attacker"])
def test_nor_does_a_battle_that_is_not_played(fate):
    table = corrupt()
    table.challenge("Ann", "C8")
    table.close(battle_1=fate)
    table.end_turn()
    table.challenge("Ann", "C8")
    assert table.edges(1, "Ann") == [CORRUPTION]


@pytest.mark.parametrize(
    ("feature", "name"), [("mine", "Mine facility"), ("drug_laboratory", "Drug laboratory")]
)
def test_a_mine_or_laboratory_gives_d3_vp_or_its_battle_use_each_turn(feature, name):
    table = stage(Army("A1", "A1"), Army("C8", "C8"), features={feature: "A1"})
    table.answer("Use your", "Ann", "battle")
    table.challenge("Ann", "C8")
    assert table.edges(1, "Ann") == [f"{name} (A1)"]
    table.end_turn()
    assert table.vp("Ann") == 1

    table.answer("Use your", "Ann", "vp")
    table.challenge("Ann", "C8")
    assert table.edges(1, "Ann") == []
    table.roll(f"VP from {name}", 3)
    assert table.vp("Ann") == 1 + 3 + 1


def test_one_gained_later_in_the_turn_gives_vp_whatever_its_last_owner_chose():
    table = stage(Army("A1", "A1"), Army("A2 C8", "C8"), features={"drug_laboratory": "A2"})
    table.answer("Use your", "Bob", "battle")
    table.move("Ann", "combat", "A2")
    table.challenge("Ann", "C8")
    assert table.edges(1, "Ann") == table.edges(1, "Bob") == []
    table.roll("VP from Drug laboratory", 2)
    assert table.vp("Ann") == 2 + 2


def test_corruption_handed_back_by_a_void_battle_does_not_add_to_fresh_corruption():
    table = corrupt()
    table.challenge("Ann", "C8")
    table.close(battle_1="carry")
    tax(table, 3, 1)
    table.close(battle_1="void")
    table.end_turn()
    table.challenge("Ann", "C8")
    assert table.edges(1, "Ann") == [CORRUPTION]
