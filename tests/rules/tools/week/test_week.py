from datetime import date
from random import Random

import pytest

from forlorn.rules import reports
from forlorn.rules.catalogue import rule_set
from forlorn.rules.mechanics.battles.entry import open_battles
from forlorn.rules.reports.chronicle import chronicle
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.week.bulletin import bulletin
from forlorn.rules.tools.week.deadlines import due
from forlorn.rules.tools.week.outstanding import week
from tests.rules.random_play.player import at_each_prompt, every_rule_set, random_campaign
from tests.rules.table import Army, refused, stage

TODAY = date(2027, 1, 6)


@pytest.fixture
def table():
    return stage(Army("A1 A2", combat="A1"), Army("A3 A4", combat="A4"), Army("C8", combat="C8"))


def set_deadline(table, day, **more):
    table.campaign.act("week.deadline", {"day": day, **more})


@pytest.mark.parametrize("day", ["2027-01-08", "2027/1/8", "8 january 2027", "Jan 8, 2027"])
def test_a_deadline_is_logged_and_printed(table, day):
    set_deadline(table, day)
    words = "Turn 1 is due by Friday 8 January 2027"
    assert words in table.log()
    assert words in [note.title for part in table.briefing("Bob").sections for note in part.notes]
    assert bulletin(table.campaign).deadline == "Friday 8 January 2027"


@pytest.mark.parametrize("day", ["8/1/2027", "2027-02-30", "soon", "9999-12-31"])
def test_a_doubtful_day_is_refused(table, day):
    with refused(f"Last day: write “{day}” as a date like"):
        set_deadline(table, day)
    assert due(table.view()) is None


@pytest.mark.parametrize(("every", "next_turn"), [(14, date(2027, 1, 22)), (0, None)])
def test_a_deadline_can_repeat(table, every, next_turn):
    set_deadline(table, "2027-01-08", every=every)
    table.end_turn()
    assert due(table.view()) == next_turn


def test_a_deadline_can_be_lifted(table):
    set_deadline(table, "2027-01-08")
    set_deadline(table, "")
    assert week(table.campaign, TODAY).deadline == ""


@pytest.mark.parametrize(
    ("day", "left"), [(6, "2 days left"), (8, "due today"), (9, "1 day overdue")]
)
def test_the_days_are_counted(table, day, left):
    set_deadline(table, "2027-01-08")
    assert week(table.campaign, date(2027, 1, day)).deadline == f"Friday 8 January 2027: {left}"


def test_orders_are_wanted_from_each_player_who_has_not_given_them(table):
    table.supply("Ann")
    assert week(table.campaign, TODAY).tasks == {"p2": ["Supply"], "p3": ["Supply"]}


def fight_each_other(table):
    """Ann and Bob have two battles each, and Cat has none."""
    table.answer("Make a challenge", "Ann", "A3")
    table.answer("Make a challenge", "Bob", "A2")
    table.reach("Battle 1")


@pytest.fixture
def flags():
    table = stage(Army("A1 A2"), Army("A3 A4"), Army("C8"), rules=rule_set("flags"))
    fight_each_other(table)
    return table


def test_a_game_is_wanted_from_both_its_players_until_its_result_is_in(flags):
    flags.result(1, "Ann")
    tasks = week(flags.campaign, TODAY).tasks
    assert tasks["p1"] == ["Play battle 2, Challenge at A2, against Bob"]
    assert tasks["p2"] == ["Play battle 2, Challenge at A2, against Ann"]
    assert "p3" not in tasks


def test_several_battles_beside_none_is_warned_of_until_the_idle_player_has_a_game(flags):
    warning = week(flags.campaign, TODAY).warning
    assert warning.text == "Ann has 2 battles and Bob has 2 battles, but Cat has none."
    assert any(warning in section.notes for section in reports.seat_sections(flags.view()))
    flags.friendly("Cat", "Ann")
    assert week(flags.campaign, TODAY).warning is None


def test_a_player_who_is_away_needs_no_game():
    table = stage(Army("A1 A2"), Army("A3 A4"), Army("C8"), rules=rule_set("flags"))
    table.away("Cat")
    fight_each_other(table)
    assert week(table.campaign, TODAY).warning is None


def test_a_game_against_a_side_that_the_organiser_plays_is_wanted_from_them_too():
    campaign = demo_campaign(rule_set("detachments"), players=4, turns=0, seed=1)
    view = campaign.view()
    play(campaign, Random(1), lambda _: any("vates" in each.sides for each in open_battles(view)))
    tasks = week(campaign, TODAY).tasks
    assert any(task.startswith("Play battle") for task in tasks["organiser"])
    fighters = [s.banner.id for f in chronicle(campaign).chapters[-1].fights for s in f.sides]
    assert "vates" in fighters


@every_rule_set
def test_something_is_outstanding_until_the_end(rules):
    campaign = random_campaign(rules, 1, players=4, turns=2)
    for _ in at_each_prompt(campaign, 1):
        assert week(campaign, TODAY).tasks
    assert week(campaign, TODAY).lines()[-1] == "Nothing is outstanding."
