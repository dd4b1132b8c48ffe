import pytest

from tests.rules.table import found, refused


@pytest.fixture
def table():
    table = found(2)
    drafted = ("A1", "C1", "C2", "A2", "A3", "C3", "C4", "A4")
    for territory in drafted:
        table.answer("Place flag", "Ann" if territory[0] == "A" else "Bob", territory)
    return table


def points(combat, recon, occupation):
    return {"combat_points": combat, "recon_points": recon, "occupation_points": occupation}


def test_three_detachments_and_a_landing_craft_go_on_the_players_own_flags(table):
    places = {"combat_territory": "A4", "recon_territory": "A4", "occupation_territory": "A2"}
    table.answer("Deploy", "Ann", {**places, **points(1000, 500, 650), "craft": "A3"})
    kinds = ("combat", "recon", "occupation")
    assert [table.where("Ann", kind) for kind in kinds] == ["A4", "A4", "A2"]
    assert [table.points("Ann", kind) for kind in kinds] == [1000, 500, 650]
    assert "Landing craft" in table.card("A3")


@pytest.mark.parametrize(
    ("answer", "rule"),
    [
        (points(499, 700, 700), "from 500 to 1,000"),
        (points(1001, 500, 500), "from 500 to 1,000"),
        (points(1000, 651, 500), "come to 2,151 points, and the roster allows 2,150"),
        ({"combat_territory": "C8"}, "you deploy on your own territory"),
        ({"craft": "C8"}, "you deploy on your own territory"),
    ],
)
def test_an_illegal_deployment_is_refused(table, answer, rule):
    with refused(rule):
        table.answer("Deploy", "Ann", answer)


def test_the_suggested_deployment_spends_the_whole_roster(table):
    table.answer("Deploy", "Ann", {})
    assert sum(table.points("Ann", kind) for kind in ("combat", "recon", "occupation")) == 2150


def test_where_detachments_stand_is_public_and_their_points_are_not(table):
    table.answer("Deploy", "Ann", {"combat_territory": "A4", **points(875, 500, 500)})
    assert "Combat Force" in table.card("A4", "Bob")
    assert table.known_points("Ann", "combat", to="Ann") == 875
    assert table.known_points("Ann", "combat", to="Bob") is None
    assert "875" not in table.log("Bob")


def test_an_unconventional_army_fields_a_second_combat_force(table):
    table.answer("Deploy", "Ann", {"third_kind": "combat"})
    table.end_turn()
    table.run_to("challenges")
    assert (
        table.asked("Move your Combat").count("Ann"),
        table.asked("Move your Second Combat"),
    ) == (1, ["Ann"])
    assert "Ann" not in table.asked("Move your Occupation")
