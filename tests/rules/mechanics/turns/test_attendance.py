import pytest

from tests.rules.table import Army, refused, stage


def neighbours(**more):
    return stage(Army("A1 A2", combat="A2"), Army("A3 A4", combat="A4", recon="B2"), **more)


def test_an_absent_player_is_asked_nothing_and_takes_no_income():
    table = neighbours(features={"hive_city": "A3", "drug_laboratory": "A4"})
    table.away("Bob")
    table.end_turn()
    assert "Bob" not in table.asked("")
    assert (table.rp("Bob"), table.vp("Bob")) == (0, 2)


@pytest.mark.parametrize(("option", "vp"), [("yes", 2), ("no", 0)])
def test_whether_an_absent_players_flags_score_is_an_option(option, vp):
    table = neighbours(absent_flags_score=option)
    table.away("Bob")
    table.end_turn()
    assert (table.vp("Ann"), table.vp("Bob")) == (2, vp)


@pytest.mark.parametrize("territory", ["A3", "B2"])
def test_nobody_enters_an_absent_players_territory_or_their_detachments_hexes(territory):
    table = neighbours()
    table.away("Bob")
    with refused("Bob is away"):
        table.move("Ann", "combat", territory)


def test_an_absent_player_cannot_be_challenged():
    table = stage(Army("A1", combat="A1"), Army("A2", combat="A2"), Army("C8"))
    table.away("Bob")
    with refused("Bob is away"):
        table.challenge("Ann", "A2")


def test_a_force_already_on_an_absent_players_ground_does_not_take_it():
    table = stage(Army("A1", combat="A2"), Army("A2"))
    table.away("Bob")
    table.end_turn()
    assert table.owner("A2") == "Bob"


def test_an_absence_lasts_one_turn():
    table = neighbours()
    table.away("Bob")
    table.end_turn()
    table.move("Ann", "combat", "A3")
    assert table.asked("Supply") == ["Ann", "Ann", "Bob"]


def test_a_turn_passes_with_everyone_away():
    table = neighbours()
    table.away("Ann", "Bob")
    table.end_turn()
    assert (table.umpire.turn, table.vp("Ann")) == (2, 2)


def test_an_absent_players_scouts_do_not_shield_anothers_territory_from_a_challenge():
    table = stage(Army("A1", "A1"), Army("A2", "A2"), Army("C8", recon="A2"))
    table.away("Cat")
    table.challenge("Ann", "A2")
    assert table.fixtures() == ["Challenge at A2: Ann v Bob"]
