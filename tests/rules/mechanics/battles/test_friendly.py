import pytest

from tests.rules.table import Army, refused, stage


def rivals(**options):
    return stage(Army("A1", "A1"), Army("A2", "A2"), **options)


@pytest.mark.parametrize(("option", "wins"), [("all", 2), ("one", 1)])
def test_a_friendly_win_scores_1_vp_and_nothing_else(option, wins):
    table = rivals(friendly_wins=option)
    table.friendly("Ann", "Bob")
    table.friendly("Ann", "Bob")
    table.friendly("Bob", "Ann")
    table.friendly("Bob", "Ann", "draw")
    table.end_turn()
    assert (table.vp("Ann"), table.vp("Bob")) == (1 + wins, 1 + 1)
    assert table.asked("Take a flag") == table.asked("Place the flag") == []


def test_a_friendly_needs_two_players():
    with refused("two players"):
        rivals().friendly("Ann", "Ann")


def test_a_friendly_can_be_struck_out():
    table = rivals()
    table.friendly("Ann", "Bob")
    table.answer("Change battle 1", None, {"winner": "unplayed"})
    assert table.fixtures() == []


def test_nobody_wins_a_friendly_by_default():
    with refused("Who won: this still needs an answer"):
        stage(Army("A1"), Army("C8")).answer("Add a friendly", None, {})
