import pytest

from tests.rules.table import Army, refused, stage


@pytest.fixture
def table():
    table = stage(Army("A1", "A1"), Army("A2 A3", occupation="A2"))
    table.move("Ann", "combat", "A2")
    return table


def test_nothing_applies_until_the_phase_closes(table):
    table.result(1, "Ann", attacker_losses=100)
    assert (table.owner("A2"), table.points("Ann", "combat"), table.vp("Ann")) == ("Bob", 800, 0)
    table.close()
    assert (table.owner("A2"), table.points("Ann", "combat")) == ("Ann", 700)


def test_a_result_can_be_changed_and_only_the_last_counts(table):
    table.result(1, "Ann", attacker_losses=100, defender_losses=700)
    table.answer("Change battle 1", None, {"winner": "defender", "defender_losses": 50})
    table.end_turn()
    assert (table.points("Ann", "combat"), table.points("Bob", "occupation")) == (700, 650)
    assert (table.owner("A2"), table.vp("Ann"), table.vp("Bob")) == ("Bob", 1, 3)


def test_a_result_can_be_taken_back_with_its_losses(table):
    table.result(1, "Ann", attacker_losses=100)
    table.answer("Change battle 1", None, {"winner": "unplayed"})
    table.close(battle_1="defender")
    assert table.points("Ann", "combat") == 800


def test_once_the_phase_is_closed_a_result_is_final(table):
    table.result(1, "Ann")
    change = table.reach("Change battle 1")
    table.close()
    with refused("not open"):
        table.campaign.answer(change.id, {"winner": "draw"})


@pytest.mark.parametrize(
    ("losses", "rule"),
    [
        ({"defender_losses": 1001}, "whole number from 0 to 1,000"),
        ({"attacker_losses": -1}, "whole number from 0"),
    ],
)
def test_impossible_losses_are_refused_and_enter_no_result(table, losses, rule):
    with refused(rule):
        table.result(1, "Ann", **losses)
    assert table.battle(1).result is None


def test_the_losses_as_typed_are_shown_before_they_become_final(table):
    table.result(1, "Ann", attacker_losses=125, defender_losses=300)
    entered = "Ann beat Bob. Points lost: Ann 125, Bob 300."
    assert entered in table.log()
    assert [note.text for note in table.prompt("Close the Battles").about] == [entered]
