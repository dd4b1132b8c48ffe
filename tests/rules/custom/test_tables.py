import pytest

from forlorn.campaign.seat import Seat
from tests.rules.custom.club import start
from tests.rules.table import refused

EVENTS = """
calendar.phases = [{ does = "events" }]
currencies.gold.name = "Gold"
[tables.luck]
name = "Luck"
rows = [
  { rolls = [1, 3], name = "Crumbs", then = [{ do = "gain", currency = "gold" }] },
  { rolls = [4, 6], name = "Cake", then = [{ do = "gain", currency = "gold", amount = 5 }] },
]
"""


def gold(club):
    return club.total("Ann", "gold"), club.total("Bob", "gold")


def test_each_player_rolls_their_own_row():
    club = start(EVENTS + 'dice = "D6"')
    club.roll("Luck", 3)
    club.roll("Luck", 4)
    assert gold(club) == (1, 5)


def test_one_roll_can_be_for_everyone_who_is_there():
    club = start(EVENTS + 'dice = "D6"\nused = "once_for_all"', 3)
    club.away("Bob")
    club.roll("Luck", 6)
    assert (*gold(club), club.total("Cat", "gold")) == (5, 0, 5)


@pytest.mark.parametrize(("add", "die", "gained"), [(1, 3, 5), (9, 6, 5), (-9, 6, 1)])
def test_a_modifier_moves_the_roll_but_not_off_the_table(add, die, gained):
    club = start(
        f'{EVENTS}dice = "D6"\n[[modifiers]]\nname = "Omen"\nto = "table_roll"\nadd = {add}'
    )
    club.roll("Luck", die)
    assert club.total("Ann", "gold") == gained


def test_a_row_that_is_one_each_is_free_again_next_turn():
    club = start(EVENTS.replace("rows = [", 'rows = [{ name = "Nothing" },') + "exclusive = true")
    for _ in range(2):
        club.answer("Luck", "Ann", "3")
        with refused("Ann has picked it"):
            club.answer("Luck", "Bob", "3")
        club.answer("Luck", "Bob", "2")
    assert gold(club) == (10, 2)


def test_a_sealed_pick_that_has_gone_falls_back_on_what_is_left():
    club = start(EVENTS + "exclusive = true", orders="sealed")
    club.away()
    for player in ("p1", "p2"):
        Seat(club.campaign, player).give("luck", "2")
        Seat(club.campaign, player).seal()
    club.end_turn()
    assert gold(club) == (5, 1)


def test_a_table_that_calls_on_itself_stops_and_says_so():
    loop = EVENTS.replace('{ do = "gain", currency = "gold" }', '{ do = "table", table = "luck" }')
    club = start(loop + 'dice = "D6"')
    club.end_turn()
    assert "stop at “Crumbs”" in club.log()
