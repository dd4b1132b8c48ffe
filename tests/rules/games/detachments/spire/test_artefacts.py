"""The Wing is at A4 and the Rosarius at C4."""

import pytest

from tests.rules.mechanics.kit import ROSARIUS, WING, siege
from tests.rules.table import Army, force, refused

FAR = Army("C8")
MAALHIM = "Chapter Master Kabal Maalhim"


def assault(*rivals, **ann):
    table = siege(Army("A2 A3", combat="A3", **ann), *rivals or [FAR])
    table.move("Ann", "combat", "A4")
    return table


def test_the_organiser_plays_a_holder_with_1000_points_and_his_artefact():
    table = assault(occupation="A3")
    table.stack("Ann", "occupation")
    assert table.fixtures() == [f"Assault at A4: Ann v {MAALHIM}"]
    assert table.fielded(1, MAALHIM) == [("The garrison", "1,000 pts")]
    assert table.fielded(1, "Ann")[1] == ("Stacking: Occupation", "up to 350 pts")
    assert table.edges(1, MAALHIM) == ["Pravus Wing"]
    assert "The attacker holds the objective" in str(table.sheet(1).ground)


@pytest.mark.parametrize(
    ("winner", "bearer"), [("Ann", ("Ann", "combat")), ("defender", None), ("draw", None)]
)
def test_only_a_win_takes_the_artefact_and_the_attacker_always_steps_back(winner, bearer):
    table = assault()
    table.result(1, winner, attacker_losses=100)
    table.end_turn()
    assert (table.bearer(WING), table.where("Ann", "combat"), table.owner("A4")) == (
        bearer,
        "A3",
        None,
    )
    assert table.points("Ann", "combat") == 700


def test_only_a_combat_force_may_attack_a_holder_and_only_while_he_has_it():
    table = siege(Army("A3", combat="A3", recon="A3"), Army("C8", combat="C8"))
    table.give("Bob", "combat", WING)
    with refused("only a Combat Force"):
        table.move("Ann", "recon", "A4")
    with refused("Nothing to win"):
        table.move("Ann", "combat", "A4")


def test_a_rival_in_the_same_hex_attacks_the_holder_next_if_the_first_fails():
    table = assault(Army("A5", combat="A5"))
    table.move("Bob", "combat", "A4")
    assert table.fixtures() == [f"Assault at A4: Ann v {MAALHIM}"]
    table.result(1, "defender")
    table.result(2, "Bob")
    table.end_turn()
    assert (table.bearer(WING), table.where("Bob", "combat")) == (("Bob", "combat"), "A5")


def test_a_rival_who_was_waiting_steps_back_if_the_first_wins():
    table = assault(Army("A5", combat="A5"))
    table.move("Bob", "combat", "A4")
    table.result(1, "Ann")
    table.end_turn()
    assert (table.asked("Battle"), table.where("Bob", "combat")) == (["The organiser"], "A5")


def test_an_assault_can_be_carried_over():
    table = assault()
    table.close(battle_1="carry")
    table.result(1, "Ann")
    table.end_turn()
    assert (table.bearer(WING), table.where("Ann", "combat")) == (("Ann", "combat"), "A3")


def bearer_under_attack(kind):
    table = siege(Army("A1", **{kind: "A1"}), Army("A2 A3", combat="A2"))
    table.give("Bob", "combat", WING, ROSARIUS).move("Ann", kind, "A2")
    return table


@pytest.mark.parametrize("kind", ["combat", "recon"])
@pytest.mark.parametrize("lost", [0, 800])
def test_it_passes_to_the_detachment_that_beats_its_bearer_even_by_wiping_it_out(kind, lost):
    table = bearer_under_attack(kind)
    assert table.edges(1, "Bob") == ["Obsidian Rosarius", "Pravus Wing"]
    table.result(1, "Ann", defender_losses=lost)
    table.end_turn()
    assert table.bearer(WING) == table.bearer(ROSARIUS) == ("Ann", kind)


def test_it_goes_home_if_its_bearer_is_lost_in_any_other_way():
    table = bearer_under_attack("combat")
    table.result(1, "draw", defender_losses=800)
    table.end_turn()
    assert table.bearer(WING) is None
    assert f"The Pravus Wing returned to {MAALHIM} at A4." in table.log()


def test_it_is_handed_over_in_supply_within_one_hex():
    table = siege(Army("A1 A2 A3", recon="A1", combat="A2", occupation="A3"), FAR)
    table.give("Ann", "recon", WING)
    with refused("within one hex"):
        table.supply("Ann", bearer_of_pravus_wing=force("Ann", "occupation"))
    table.supply("Ann", bearer_of_pravus_wing=force("Ann", "combat"))
    assert table.bearer(WING) == ("Ann", "combat")
    assert "Pravus Wing" in table.card("A2") and "Pravus Wing" in table.reminders("Ann")


def test_an_artefact_is_on_the_sheet_but_not_at_stake_when_its_detachment_only_stacks():
    table = assault(occupation="A3").give("Ann", "occupation", ROSARIUS)
    table.stack("Ann", "occupation")
    assert "4+ invulnerable" in table.forces_on_sheet(1, "Ann")["Obsidian Rosarius"]
    table.result(1, "defender")
    table.end_turn()
    assert table.bearer(ROSARIUS) == ("Ann", "occupation")
