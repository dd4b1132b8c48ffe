from tests.rules.mechanics.mega_battles.test_battle import fight
from tests.rules.table import Army, refused, stage


def test_rivals_pieces_on_the_asteroids_go_to_any_territory_of_their_own():
    bob = Army("R2 C8 K1", combat="R2", recon="R3")
    table = stage(Army("A1 R1", combat="R1"), bob, asteroids=True)
    fight(table, "asteroids", "Ann Bob")
    with refused("Not yours"):
        table.answer("Relocate your Combat", "Bob", "R2")
    for piece, territory in (("Combat", "K1"), ("Recon", "C8"), ("landing craft", "K1")):
        table.answer(f"Relocate your {piece}", "Bob", territory)
    assert [table.where("Bob", kind) for kind in ("combat", "recon")] == ["K1", "C8"]
    assert "Landing craft" in table.card("K1")
    assert table.where("Ann", "combat") == "R1"


def test_a_detachment_with_no_territory_left_is_annihilated():
    table = stage(Army("A1 R1"), Army("R2", combat="R2"), asteroids=True)
    fight(table, "asteroids", "Ann Bob")
    assert table.where("Bob", "combat") is None
    table.answer("Make a new landfall", "Bob", "C8")
    assert "Landing craft" in table.card("C8")


def test_the_pieces_of_a_player_who_has_left_go_to_their_nearest_territory():
    bob = Army("R1 A2", combat="R1")
    table = stage(Army("C1"), bob, Army("C8"), asteroids=True)
    table.campaign.act("desk.leave/p2", {"holdings": "frozen"})
    fight(table, "asteroids", "Cat Ann")
    assert table.where("Bob", "combat") == "A2"
    assert "Landing craft" in table.card("A2")
