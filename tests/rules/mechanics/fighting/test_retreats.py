import pytest

from tests.rules.table import Army, refused, stage

ANN = Army("B1", combat="B1")


def invasion(bob, *others, ann=ANN):
    table = stage(ann, bob, *others)
    table.move("Ann", "combat", "B2")
    return table


@pytest.mark.parametrize("kind", ["combat", "occupation"])
def test_a_winning_invader_takes_the_ground_and_the_loser_picks_an_adjacent_refuge(kind):
    table = invasion(Army("B2 A2 B3 B4", **{kind: "B2"}))
    table.result(1, "Ann")
    assert table.prompt("Retreat", "Bob").legal == ["A2", "B3"]
    with refused("an adjacent territory of yours"):
        table.answer("Retreat", "Bob", "B4")
    table.answer("Retreat", "Bob", "B3")
    assert (table.owner("B2"), table.where("Bob", kind)) == ("Ann", "B3")


def test_a_beaten_invader_retreats():
    table = invasion(Army("B2", occupation="B2"))
    table.result(1, "Bob")
    table.run_to("expansion")
    assert (table.owner("B2"), table.where("Ann", "combat")) == ("Bob", "B1")


@pytest.mark.parametrize(
    ("flags", "cat"),
    [
        pytest.param("B2 B4", Army("C8"), id="none is adjacent"),
        pytest.param("B2 B3", Army("C8", recon="B3"), id="it holds an enemy"),
    ],
)
def test_a_loser_with_no_refuge_is_annihilated(flags, cat):
    table = invasion(Army(flags, occupation="B2"), cat)
    table.result(1, "Ann")
    table.run_to("expansion")
    assert (table.where("Bob", "occupation"), table.points("Bob", "occupation")) == (None, 0)


def test_a_refuge_must_be_friendly_at_that_moment():
    bob = Army("B2 B3", combat="B2", occupation="B3")
    table = invasion(bob, Army("B4", combat="B4"))
    table.move("Cat", "combat", "B3")
    table.result(2, "Cat")
    table.result(1, "Ann")
    table.run_to("expansion")
    assert (table.where("Bob", "combat"), table.where("Bob", "occupation")) == (None, None)


@pytest.mark.parametrize(("face", "ends_at"), [(1, None), (2, "B5"), (6, "B5")])
def test_a_beaten_reconnaissance_force_is_lost_on_a_1_or_goes_to_the_nearest_refuge(face, ends_at):
    table = invasion(Army("B2 B5 B6", recon="B2"))
    table.result(1, "Ann")
    table.roll("Escape", face)
    table.run_to("expansion")
    assert table.where("Bob", "recon") == ends_at
    assert len(table.asked("Escape")) == 1


def test_a_reconnaissance_force_that_can_reach_no_friendly_territory_is_annihilated():
    table = invasion(Army("B2 I1 K1", recon="B2"))
    table.result(1, "Ann")
    table.run_to("expansion")
    assert table.where("Bob", "recon") is None


def test_the_losers_other_detachments_in_a_captured_territory_retreat_with_no_roll():
    table = invasion(Army("B2 B3", "B2", "B2", "B2"))
    table.result(1, "Ann")
    table.run_to("expansion")
    assert {table.where("Bob", kind) for kind in ("combat", "recon", "occupation")} == {"B3"}
    assert table.asked("Escape") == []


def test_after_a_draw_the_attacker_steps_back_the_way_it_came():
    table = stage(Army("A1 A2 B1", combat="A1"), Army("B2", occupation="B2"))
    table.move("Ann", "combat", "B1 B2")
    table.result(1, "draw")
    table.end_turn()
    assert (table.where("Ann", "combat"), table.where("Bob", "occupation")) == ("B1", "B2")
    assert (table.vp("Ann"), table.vp("Bob")) == (3, 1)


def test_if_the_way_back_is_lost_it_retreats_as_a_loser_with_no_roll():
    table = stage(Army("B1 B5", recon="B1"), Army("B2", occupation="B2"), Army("A1", combat="A1"))
    table.move("Ann", "recon", "B2")
    table.move("Cat", "combat", "B1")
    table.result(1, "draw")
    table.run_to("expansion")
    assert (table.where("Ann", "recon"), table.asked("Escape")) == ("B5", [])


def test_a_detachment_that_loses_every_point_is_annihilated_and_takes_no_ground():
    table = invasion(Army("B2 B3", occupation="B2"))
    table.result(1, "Ann", attacker_losses=800, defender_losses=699)
    table.run_to("expansion")
    assert (table.where("Ann", "combat"), table.owner("B2")) == (None, "Bob")
    assert (table.where("Bob", "occupation"), table.points("Bob", "occupation")) == ("B3", 1)


def test_a_beaten_invaders_companion_stays_and_fights_next_turn_unless_it_leaves():
    table = stage(Army("B1", combat="B1", recon="B1"), Army("B2", occupation="B2"))
    table.move("Ann", "recon", "B2")
    table.move("Ann", "combat", "B2")
    table.result(1, "Bob")
    table.end_turn()
    assert table.fixtures() == ["Raid at B2: Ann v Bob"]
