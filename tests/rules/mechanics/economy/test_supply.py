import pytest

from tests.rules.ground import all_but
from tests.rules.table import Army, refused, stage

FAR = Army("C8")


def test_each_territory_yields_1_rp_plus_its_resource_and_rp_carry_over():
    table = stage(Army("A1 A2 K1"), FAR, resources={"A2": 2, "K1": 1, "A3": 2})
    table.end_turn()
    assert table.rp("Ann") == 6
    table.end_turn()
    assert table.rp("Ann") == 12


def test_a_disrupted_territory_yields_nothing():
    table = stage(Army("A1 A2"), FAR, resources={"A2": 2}, disrupted="A2")
    table.run_to("movement")
    assert table.rp("Ann") == 1


@pytest.mark.parametrize(("points", "cost"), [(1, 1), (100, 1), (101, 2), (250, 3)])
def test_reinforcements_cost_1_rp_for_each_100_points_rounded_up(points, cost):
    table = stage(Army("A1", combat="A1", lost={"combat": 300}, rp=9), FAR)
    table.supply("Ann", reinforce_1=points)
    assert (table.points("Ann", "combat"), table.rp("Ann")) == (500 + points, 10 - cost)


def test_a_turns_reinforcements_are_added_up_before_rounding():
    ann = Army("A1", combat="A1", recon="A1", lost={"combat": 150, "recon": 50}, rp=1)
    table = stage(ann, FAR)
    table.supply("Ann", reinforce_1=150, reinforce_2=50)
    assert table.rp("Ann") == 0


def test_reinforcements_only_replace_losses_and_must_be_paid_for():
    table = stage(Army("A1", combat="A1", lost={"combat": 300}), FAR)
    with refused("from 0 to 300"):
        table.supply("Ann", reinforce_1=301)
    with refused("costs 2 RP, and you have 1"):
        table.supply("Ann", reinforce_1=200)
    assert (table.points("Ann", "combat"), table.rp("Ann")) == (500, 1)


def test_reinforcements_need_a_friendly_path_from_where_the_craft_has_moved():
    table = stage(Army("A1 A3 A4", combat="A4", lost={"combat": 100}), FAR)
    with refused("no path of your territory leads from the landing craft at A1"):
        table.supply("Ann", reinforce_1=100)
    table.supply("Ann", craft="A3", reinforce_1=100)
    assert table.points("Ann", "combat") == 800


def test_a_detachment_off_friendly_ground_is_out_of_supply():
    table = stage(Army("A1", recon="A2", lost={"recon": 100}), FAR)
    with refused("Out of supply"):
        table.supply("Ann", reinforce_2=100)


def test_the_landing_craft_moves_to_any_friendly_territory_and_no_other():
    table = stage(Army("A1 K1"), FAR)
    with refused("friendly ground"):
        table.supply("Ann", craft="A2")
    table.supply("Ann", craft="K1")
    assert "Landing craft" in table.card("K1")


def test_an_annihilated_700_point_detachment_costs_14_rp_and_lands_at_the_craft():
    table = stage(Army("A1 K1", occupation="", rp=12), FAR)
    table.supply("Ann", craft="K1", rebuy_3=True)
    assert table.rp("Ann") == 0
    assert (table.where("Ann", "occupation"), table.points("Ann", "occupation")) == ("K1", 700)


def test_13_rp_do_not_buy_it_back():
    table = stage(Army("A1", occupation="", rp=12), FAR)
    with refused("costs 14 RP, and you have 13"):
        table.supply("Ann", rebuy_3=True)


def test_a_detachment_moves_in_the_turn_it_is_bought_back():
    table = stage(Army("A1 A2", combat="", rp=16), FAR)
    table.supply("Ann", rebuy_1=True)
    table.move("Ann", "combat", "A2")
    assert table.where("Ann", "combat") == "A2"


def test_the_total_spent_is_public_and_the_items_are_private():
    table = stage(Army("A1", combat="A1", lost={"combat": 300}, rp=9), FAR)
    table.supply("Ann", reinforce_1=250)
    assert "Ann spent 3 RP" in table.log("Bob")
    assert "250" not in table.log("Bob")
    assert "250 pts for Combat" in table.log("Ann")


def test_with_no_territory_the_landing_craft_claims_an_empty_rim_hex():
    table = stage(Army(), FAR)
    with refused("claims a rim hex"):
        table.answer("Make a new landfall", "Ann", "B4")
    table.answer("Make a new landfall", "Ann", "A4")
    assert table.flags("Ann") == "A4"
    assert "Landing craft" in table.card("A4")


def test_with_no_empty_rim_hex_the_player_is_not_out():
    table = stage(Army(), Army(all_but("B4 B5")))
    table.expand("Ann", "B4")
    assert (table.asked("Make a new landfall"), table.flags("Ann")) == ([], "B4")
