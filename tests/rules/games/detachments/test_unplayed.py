"""A void or forfeited battle destroys nothing."""

import pytest

from tests.rules.ground import all_but
from tests.rules.mechanics.kit import WING, siege, stage
from tests.rules.random_play.player import everything_shown
from tests.rules.table import Army


def test_an_attacker_cut_off_in_a_void_battle_goes_to_the_nearest_territory_on_any_body():
    ann, bob = Army("K2 A1 L1 C1", combat="K2"), Army("K1 K3", combat="K1", occupation="K3")
    table = stage(ann, bob)
    table.move("Ann", "combat", "K3")
    table.move("Bob", "combat", "K2")
    table.close(battle_1="void")
    table.end_turn()
    assert (table.where("Ann", "combat"), table.points("Ann", "combat")) == ("C1", 800)


def test_after_a_forfeit_the_player_picks_among_the_nearest():
    table = stage(Army("B1", combat="B1"), Army("B2 A3 C3 B8 K1", occupation="B2"))
    table.move("Ann", "combat", "B2")
    table.close(battle_1="attacker")
    assert table.prompt("Retreat", "Bob").legal == ["A3", "C3"]


def test_a_forfeited_challenge_destroys_nothing_under_the_flag():
    table = stage(Army("A1", combat="A1"), Army("A2 K1", occupation="A2", recon="A2", vp=1))
    table.challenge("Ann", "A2")
    table.close(battle_1="attacker")
    table.answer("Take a flag", "Ann", "A2")
    table.end_turn()
    assert (table.where("Bob", "occupation"), table.where("Bob", "recon")) == ("K1", "K1")


def test_a_played_invasion_still_annihilates_beside_a_void_challenge():
    bob = Army("A2 K1 C7", combat="C7", occupation="A2")
    table = stage(Army("A1", combat="A1"), bob, Army("C8", combat="C8", vp=1))
    table.move("Ann", "combat", "A2")
    table.challenge("Bob", "C8")
    table.result(1, "Ann")
    table.close(battle_2="void")
    table.end_turn()
    assert (table.where("Bob", "occupation"), table.points("Bob", "occupation")) == (None, 0)


def test_scouts_who_forfeit_do_not_roll_to_escape():
    table = stage(Army("A1", recon="A1"), Army("A2", occupation="A2"))
    table.move("Ann", "recon", "A2")
    table.close(battle_1="defender")
    table.end_turn()
    assert (table.where("Ann", "recon"), table.asked("Escape")) == ("A1", [])


def test_a_raided_garrison_that_forfeits_its_only_territory_stays_there():
    table = stage(Army("A1", recon="A1"), Army("A2", occupation="A2"))
    table.move("Ann", "recon", "A2")
    table.close(battle_1="attacker")
    table.end_turn()
    assert table.where("Bob", "occupation") == "A2"


def homeless(flags="A1"):
    """Bob forfeits his last territory, with the Wing."""
    table = siege(Army(flags, combat="A1"), Army("A2", occupation="A2", recon="A2", rp=20))
    table.give("Bob", "recon", WING)
    table.move("Ann", "combat", "A2")
    table.close(battle_1="attacker")
    return table


def test_with_no_territory_it_waits_off_the_map_and_comes_back_free_in_supply():
    table = homeless()
    assert (table.where("Bob", "occupation"), table.points("Bob", "occupation")) == (None, 700)
    assert "Off the map until your next Supply" in str(everything_shown(table.campaign, "p2"))
    table.answer("Make a new landfall", "Bob", "C8")
    assert not [key for key in table.keys("Supply", "Bob") if key.startswith("rebuy")]
    assert (table.where("Bob", "occupation"), table.points("Bob", "occupation")) == ("C8", 700)
    assert table.bearer(WING) == ("Bob", "recon")


def test_an_army_that_waits_off_the_map_is_out_if_it_cannot_land():
    table = homeless(all_but("A2 A4 B5 C4"))
    table.end_turn()
    assert (table.points("Bob", "occupation"), table.bearer(WING)) == (0, None)


@pytest.mark.parametrize("fate", ["void", "attacker", "defender", "won"])
def test_an_assault_that_is_unplayed_or_won_never_annihilates(fate):
    table = siege(Army("A3 C1", combat="A3"), Army("A2", combat="A2"))
    table.move("Ann", "combat", "A4")
    table.move("Bob", "combat", "A3")
    if fate == "won":
        table.result(1, "Ann")
    else:
        table.close(battle_1=fate)
    table.end_turn()
    assert (table.where("Ann", "combat"), table.points("Ann", "combat")) == ("C1", 800)


def test_the_sheet_warns_that_a_played_draw_annihilates_an_attacker_who_is_cut_off():
    table = stage(Army("K2 A1", combat="K2"), Army("K1 K3", combat="K1", occupation="K3"))
    table.move("Ann", "combat", "K3")
    table.move("Bob", "combat", "K2")
    prompt = table.prompt("Battle 1:")
    [note] = prompt.preview(prompt.check({"winner": "draw"}))
    assert "Ann faces annihilation" in note.text
    table.result(1, "draw")
    table.end_turn()
    assert table.points("Ann", "combat") == 0
