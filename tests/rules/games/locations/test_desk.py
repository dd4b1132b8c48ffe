import pytest

from forlorn.campaign.errors import Refusal
from forlorn.rules import reports
from tests.rules.games.locations.war import War

WHY = {"reason": "Agreed at the club"}


def test_a_newcomer_fights_for_the_side_that_they_are_given():
    war = War()
    war.campaign.act("desk.join", {"name": "Eve", "side": "second"})
    war.result(war.arrange("Palo", second="p5"), "Eve")
    assert war.leader("Palo") == "Traitors"


def test_a_leavers_battle_is_forfeited_and_their_side_can_still_win():
    war = War(turns=1)
    war.fight("Vosch", "Ann", "Ann")
    war.fight("Cotann", "Ann")
    war.arrange("Palo")
    war.campaign.act("desk.leave/p1", {"holdings": "neutral"})
    war.close()
    assert war.leader("Palo") == "Traitors"
    assert (reports.heading(war.view).outcome, war.view.clock.winners) == (
        "Victory to Loyalists",
        ("p3",),
    )


def test_the_last_of_a_side_needs_a_replacement():
    war = War()
    war.campaign.act("desk.leave/p1", {"holdings": "neutral"})
    with pytest.raises(Refusal, match="Nobody else fights for Loyalists"):
        war.campaign.act("desk.leave/p3", {"holdings": "neutral"})


def test_control_points_can_be_corrected():
    war = War()
    war.fight("Palo", "Ann", "Ann")
    for side, points in (("first", 1), ("second", 3)):
        answer = {"territory": "Palo", "side": side, "points": points, **WHY}
        war.campaign.act("locations.set_control", answer)
    assert (war.points("Palo"), war.leader("Palo")) == ((1, 3), "Traitors")


def test_a_player_changes_sides_between_battles_and_leaves_their_points_behind():
    war, change = War(), {"first": ["p3"], "second_name": "Rebels", **WHY}
    war.fight("Palo", "Ann")
    with pytest.raises(Refusal, match="Ann has a battle this turn"):
        war.campaign.act("locations.redraw_sides", change)
    war.next_turn(dice=[6, 1])
    war.campaign.act("locations.redraw_sides", change)
    war.result(war.arrange("Vosch", first="p3", second="p1"), "Ann")
    assert (war.leader("Palo"), war.leader("Vosch")) == ("Loyalists", "Rebels")
