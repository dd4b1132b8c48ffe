import pytest

from tests.rules.table import Army, stage


@pytest.fixture
def table():
    table = stage(Army("A1"), Army("A3", "A3"), features={"outlaw_station": "A2"})
    table.expand("Ann", "A2")
    return table


def test_a_destroyed_station_gives_d3_vp_and_is_gone_for_good(table):
    table.answer("The outlaws of A2", "Ann", "destroy")
    table.roll("VP from Outlaw station", 3)
    assert (table.vp("Ann"), table.reminders("Ann")) == (3, {})
    table.end_turn()
    table.move("Bob", "combat", "A2")
    table.end_turn()
    assert table.asked("The outlaws") == ["Ann"]
    assert "Outlaw station" not in table.card("A2")


def test_a_kept_station_guides_its_owner_and_offers_the_next_one_the_choice(table):
    table.answer("The outlaws of A2", "Ann", "keep")
    assert table.reminders("Ann") == {"Outlaw station (A2), on Forlorn only": "While held"}
    table.end_turn()
    table.move("Bob", "combat", "A2")
    table.answer("The outlaws of A2", "Bob", "keep")
    assert (len(table.reminders("Ann")), len(table.reminders("Bob"))) == (0, 1)
