import pytest

from tests.rules.table import Army, refused, stage


def defence(recon="A3", lost=0):
    bob = Army("A2 A3 A4", occupation="A2", recon=recon, lost={"recon": lost})
    table = stage(Army("A1", combat="A1"), bob, Army("C8"))
    table.move("Ann", "combat", "A2")
    return table


@pytest.mark.parametrize(("lost", "adds"), [(0, 300), (25, 287)])
def test_a_neighbour_adds_up_to_half_its_present_points_rounded_down(lost, adds):
    table = defence(lost=lost)
    table.stack("Bob", "recon")
    assert table.fielded(1, "Bob") == [
        ("Occupation", "700 pts"),
        ("Stacking: Recon", f"up to {adds} pts"),
    ]


def test_a_detachment_in_the_same_territory_can_stack():
    table = defence(recon="A2")
    table.name_fighter("Bob", "occupation")
    table.stack("Bob", "recon")
    assert table.fielded(1, "Bob")[1] == ("Stacking: Recon", "up to 300 pts")


def test_a_detachment_two_steps_away_cannot():
    table = defence(recon="A4")
    assert (len(table.fielded(1, "Bob")), table.asked("Stack")) == (1, [])


def test_the_attacker_may_stack_too():
    table = stage(Army("A1", combat="A1", occupation="A1"), Army("A2", combat="A2"))
    table.move("Ann", "combat", "A2")
    table.stack("Ann", "occupation")
    assert table.fielded(1, "Ann")[1] == ("Stacking: Occupation", "up to 350 pts")


def test_its_losses_are_its_own_and_at_most_what_it_lent():
    table = defence()
    table.stack("Bob", "recon")
    table.result(1, "Bob", defender_losses=100, defender_support_losses=301)
    with refused("from 0 to 300"):
        table.answer("Check your losses", "Bob", {"support_losses": 301})
    table.answer("Check your losses", "Bob", {"support_losses": 300})
    table.run_to("expansion")
    assert (table.points("Bob", "occupation"), table.points("Bob", "recon")) == (600, 300)


def test_a_supporter_beside_a_lost_battle_stays_where_it_is():
    table = defence()
    table.stack("Bob", "recon")
    table.result(1, "Ann")
    table.run_to("expansion")
    assert (table.where("Bob", "recon"), table.asked("Escape")) == ("A3", [])


def test_it_supports_one_battle_a_turn():
    bob = Army("A2 B2 C2", combat="A2", recon="B2", occupation="C2")
    table = stage(Army("A1", combat="A1"), bob, Army("C1", combat="C1"))
    table.move("Ann", "combat", "A2")
    table.move("Cat", "combat", "C2")
    table.stack("Bob", "recon")
    with refused("already supports battle 1"):
        table.stack("Bob", "recon")


def test_it_supports_none_if_it_has_its_own_battle_even_one_arranged_later():
    table = stage(Army("A1", combat="A1"), Army("A2 A3", "A3", occupation="A2"), Army("C8", "C8"))
    table.move("Ann", "combat", "A2")
    table.challenge("Bob", "C8")
    assert (len(table.fixtures()), table.asked("Stack")) == (2, [])


def test_the_two_players_learn_the_points_with_the_sheet_and_the_rest_with_the_result():
    table = defence()
    table.reach("Stack for", "Bob")
    assert table.known_points("Ann", "combat", to="Bob") is None
    table.stack("Bob", "recon")
    assert table.known_points("Ann", "combat", to="Bob") == 800
    assert table.known_points("Ann", "combat", to="Cat") is None
    assert "300" not in table.log("Cat")
    table.result(1, "Bob", attacker_losses=100)
    table.run_to("expansion")
    assert table.known_points("Ann", "combat", to="Cat") == 700


@pytest.mark.parametrize("stacked", [True, False])
def test_entering_a_result_on_trial_does_not_show_whether_a_side_has_support(stacked):
    table = defence()
    if stacked:
        table.stack("Bob", "recon")
    table.result(1, "Bob", defender_losses=100, defender_support_losses=50)
    assert "Points lost: Ann 0, Bob 100 + 50." in table.log("Cat")
