import pytest

from tests.rules.table import Army, refused, stage


@pytest.fixture
def table():
    bob = Army("A3 A4 A5 B3", combat="A4", occupation="A5")
    table = stage(Army("A1 A2", recon="A1"), bob, Army("C8"))
    table.move("Ann", "recon", "A2 A3")
    return table


def test_a_1_drives_the_scouts_back_a_step(table):
    table.roll("Scout A3", 1)
    assert table.where("Ann", "recon") == "A2"
    assert table.known_points("Bob", "combat", to="Ann") is None


@pytest.mark.parametrize(("face", "points"), [(2, None), (3, None), (4, 800), (5, 800), (6, 800)])
def test_a_4_or_more_learns_the_enemy_detachments_within_one_hex(table, face, points):
    table.roll("Scout A3", face)
    assert table.where("Ann", "recon") == "A3"
    assert table.known_points("Bob", "combat", to="Ann") == points
    assert table.known_points("Bob", "occupation", to="Ann") is None
    assert table.known_points("Bob", "combat", to="Cat") is None


def test_a_6_may_take_one_more_step(table):
    table.roll("Scout A3", 6)
    with refused("at most 1 step"):
        table.answer("Take one more step", "Ann", ["A2", "A1"])
    table.answer("Take one more step", "Ann", ["B3"])
    table.roll("Scout B3", 5)
    table.end_turn()
    assert table.asked("Take one more step") == ["Ann"]
    assert (table.where("Ann", "recon"), table.owner("B3")) == ("B3", "Bob")


def test_what_was_learned_keeps_its_date_and_goes_stale(table):
    table.roll("Scout A3", 4)
    table.end_turn()
    scouted = next(s for s in table.briefing("Ann").sections if "scouted" in s.title)
    assert [(note.title, note.text) for note in scouted.notes] == [
        ("Bob", "Combat, now at A4: 800 pts in turn 1.")
    ]
    assert table.known_points("Bob", "combat", to="Ann") is None


def test_there_is_no_scouting_roll_where_an_enemy_detachment_stands():
    table = stage(Army("A1", recon="A1"), Army("A2", combat="A2"))
    table.move("Ann", "recon", "A2")
    table.run_to("challenges")
    assert table.asked("Scout") == []
