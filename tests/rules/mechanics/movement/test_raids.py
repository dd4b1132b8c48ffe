import pytest

from tests.rules.table import Army, refused, stage


def raid(mission="raid"):
    bob = Army("A2 A3", occupation="A2")
    table = stage(Army("A1", recon="A1"), bob, resources={"A2": 2, "A3": 1})
    table.move("Ann", "recon", "A2")
    table.answer("Raid or sabotage", "Ann", mission)
    return table


def next_income(table):
    table.end_turn()
    before = table.rp("Ann"), table.rp("Bob")
    table.run_to("movement")
    return table.rp("Ann") - before[0], table.rp("Bob") - before[1]


def test_a_won_raid_moves_the_territorys_rp_to_the_raider_for_one_supply():
    table = raid()
    table.result(1, "Ann")
    assert next_income(table) == (1 + 3, 5 - 3)
    assert next_income(table) == (1, 5)


def test_after_a_raid_the_loser_retreats_but_keeps_the_ground():
    table = raid()
    table.result(1, "Ann")
    table.end_turn()
    assert (table.where("Bob", "occupation"), table.owner("A2")) == ("A3", "Bob")
    assert table.vp("Ann") == 2


@pytest.mark.parametrize(("answer", "ends_at"), [("A1", "A1"), (None, "A2")])
def test_a_winning_raider_may_go_to_the_nearest_friendly_territory(answer, ends_at):
    table = raid()
    table.result(1, "Ann")
    table.answer("Slip away", "Ann", answer)
    assert table.where("Ann", "recon") == ends_at


@pytest.mark.parametrize("mission", ["raid", "sabotage"])
@pytest.mark.parametrize("winner", ["Bob", "draw"])
def test_a_mission_that_is_not_won_costs_the_defender_nothing(mission, winner):
    table = raid(mission)
    table.result(1, winner)
    assert next_income(table) == (1, 5)


def test_a_won_sabotage_destroys_one_resource_of_the_attackers_choice():
    table = raid("sabotage")
    table.result(1, "Ann")
    with refused("Choose one resource of Bob"):
        table.answer("Sabotage a resource", "Ann", "A1")
    table.answer("Sabotage a resource", "Ann", "A3")
    assert next_income(table) == (1, 4)
    assert next_income(table) == (1, 4)


def test_with_no_resource_to_destroy_the_mission_is_a_raid():
    table = stage(Army("A1", recon="A1"), Army("A2", combat="A2"))
    table.move("Ann", "recon", "A2")
    assert table.fixtures() == ["Raid at A2: Ann v Bob"]


def test_two_reconnaissance_forces_play_a_recon_mission_for_no_rp():
    table = stage(Army("A1", recon="A1"), Army("A2 A3", recon="A2"))
    table.move("Ann", "recon", "A2")
    assert table.fixtures() == ["Recon mission at A2: Ann v Bob"]
    table.result(1, "Ann")
    assert next_income(table) == (1, 2)


def test_a_raid_on_unclaimed_ground_promises_and_pays_no_rp():
    table = stage(Army("A1", recon="A1"), Army("A3", combat="A2"), resources={"A3": 1})
    table.move("Ann", "recon", "A2")
    missions = table.prompt("Raid or sabotage")
    assert (missions.example(), "no RP" in missions.choices[1].detail) == ("sabotage", True)
    table.answer("Raid or sabotage", "Ann", "raid")
    table.result(1, "Ann")
    assert next_income(table) == (1, 2)
    assert "The raid took no RP: no rival holds A2." in table.log()


def test_a_raider_who_misses_the_next_supply_is_still_paid_the_plunder():
    table = raid()
    table.result(1, "Ann")
    table.end_turn()
    table.away("Ann")
    assert (table.rp("Ann"), table.rp("Bob")) == (1 + 3, 5 + 2)


def test_sabotage_reaches_only_the_body_of_the_battle_and_suggests_the_richest():
    bob = Army("A2 A3 I1 K1", occupation="A2")
    table = stage(Army("A1", recon="A1"), bob, resources={"A3": 1, "I1": 2, "K1": 2})
    table.move("Ann", "recon", "A2")
    table.answer("Raid or sabotage", "Ann", "sabotage")
    table.result(1, "Ann")
    prompt = table.prompt("Sabotage a resource")
    assert (set(prompt.legal), prompt.example()) == ({"A3", "I1"}, "I1")


def test_a_saboteur_is_shown_a_single_target_when_others_are_out_of_reach():
    bob = Army("A2 A3 K1", occupation="A2")
    table = stage(Army("A1", recon="A1"), bob, resources={"A3": 1, "K1": 2})
    table.move("Ann", "recon", "A2")
    table.answer("Raid or sabotage", "Ann", "sabotage")
    table.result(1, "Ann")
    with refused("on this world"):
        table.answer("Sabotage a resource", "Ann", "K1")


def test_a_resource_on_another_body_allows_no_sabotage():
    table = stage(Army("A1", recon="A1"), Army("A2 K1", occupation="A2"), resources={"K1": 2})
    table.move("Ann", "recon", "A2")
    assert table.fixtures() == ["Raid at A2: Ann v Bob"]
    assert table.asked("Raid or sabotage") == []


@pytest.mark.parametrize(("mission", "aim"), [("raid", "looted two"), ("sabotage", "blows it up")])
def test_its_sheet_has_a_house_mission_until_it_is_given_one_from_the_pack(mission, aim):
    table = raid(mission)
    table.run_to("battles")
    sheet = table.sheet(1)
    assert aim in str(sheet.ground) and sheet.diagram.zones[0].label == "Attacker"
    table.answer("Give a battle a mission", None, {"mission": "2"})
    sheet = table.sheet(1)
    assert aim not in str(sheet.ground) and sheet.diagram.zones[0].label == "A"
