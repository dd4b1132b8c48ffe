from tests.rules.mega.test_mega import fight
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
