"""An army's page, and renaming, editing and retiring its units."""

import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.audit import faults
from forlorn.campaign.seat import Seat
from forlorn.rules.mechanics.units.editing import RenameOwnUnit
from forlorn.rules.reports.army import army_json, army_page
from tests.rules.games.missions.league import UNITS, with_armies
from tests.rules.mechanics.fighting.test_casualties import fight, invasion
from tests.rules.random_play.test_desk import answers
from tests.rules.table import refused

WHY = {"reason": "A new list"}


@pytest.fixture
def league():
    table = with_armies()
    table.play(rangers={"kills": 2, "lost": 1})
    return table


@pytest.fixture
def war():
    """Ann's Alpha has a kill and 3 XP, and her Guard is destroyed."""
    table = fight(invasion(guard={"xp": 4}), alpha={"lost": 4, "kills": 1}, guard={"lost": 3})
    table.end_turn()
    return table


def units(view, player="p1"):
    return {each.card.id: each for force in army_page(view, player).forces for each in force.units}


def story(unit):
    return [(each.fought.when, each.fought.words, each.words) for each in unit.deeds]


def rename(table, unit, name):
    seat = Seat(table.campaign, "p1")
    seat.run_errand(seat.errand(RenameOwnUnit).id, {"unit": unit, "name": name})


def test_a_renamed_unit_keeps_its_battles_and_the_name_can_be_undone(league):
    rename(league, "rangers", "Old Guard")
    unit = units(league.campaign.view())["rangers"]
    assert (unit.card.name, unit.card.service.xp, unit.to_go) == ("Old Guard", 3, "2 to level 1")
    assert story(unit) == [("Turn 1", "Beat Bob", "2 kills, lost 1 model")]
    assert unit.deeds[0].fought.mission and "Ann renamed their Rangers" in league.log()
    Seat(league.campaign, "p1").undo()
    assert league.unit("rangers").name == "Rangers"


def test_points_change_only_by_a_correction_that_everyone_reads(league):
    seat = Seat(league.campaign, "p1")
    with refused("Nothing here is called “points”"):
        seat.run_errand(seat.errand(RenameOwnUnit).id, {"unit": "rangers", "points": 1})
    with refused("Reason"):
        league.campaign.act("units.edit/p1", {"unit": "rangers", "points": 90})
    league.campaign.act("units.edit/p1", {"unit": "rangers", "points": 90, **WHY})
    assert "is Rangers (5 models, 90 pts). It was Rangers (5 models, 150 pts)." in league.log()
    assert army_page(league.umpire, "p1").forces[0].card.size == "310 pts"
    assert league.unit("rangers").service.xp == 3


@pytest.mark.parametrize("by_act", [True, False])
def test_a_retired_unit_keeps_its_history_and_a_namesake_starts_afresh(league, by_act):
    if by_act:
        league.campaign.act("units.retire/p1", {"unit": "rangers", **WHY})
    else:
        league.campaign.act("missions.change_army/p1", {"roster": [UNITS[0] | {"id": "captain"}]})
    rows = [UNITS[0] | {"id": "captain"}, UNITS[1]]
    league.campaign.act("missions.change_army/p1", {"roster": rows})
    page = army_page(league.campaign.view(), "p1")
    [old] = (each for each in page.retired if each.card.name == "Rangers")
    assert (old.card.service.xp, old.retired, len(old.deeds)) == (3, 2, 1)
    assert (units(league.umpire)["rangers"].deeds, page.forces[0].card.size) == ((), "250 pts")


def test_a_unit_cannot_retire_from_under_a_result():
    table = with_armies()
    table.result(1, "Ann")
    with refused("a result still to apply"):
        table.campaign.act("units.retire/p1", {"unit": "rangers", **WHY})


def test_an_amended_result_reaches_units_that_were_since_renamed_and_retired(league):
    campaign = league.campaign
    rename(league, "rangers", "Old Guard")
    campaign.act("units.retire/p1", {"unit": "rangers", **WHY})
    entry = next(each for each in answers(campaign) if each.step.endswith(".result"))
    question = OldQuestion(campaign, entry.number)
    answer = question.asked.prompt.check(entry.answer | {"winner": "defender"})
    Amendment(question, answer).commit("Wrong sheet")
    [old] = army_page(campaign.view(), "p1").retired
    assert (old.card.name, story(old)[0][1], faults(campaign)) == ("Old Guard", "Lost to Bob", [])


def test_a_destroyed_unit_loses_its_experience_and_keeps_its_story(war):
    guard = units(war.view("Ann"))["guard"]
    assert (guard.card.service.xp, guard.card.harm) == (0, "Destroyed")
    assert story(guard) == [("Turn 1", "Beat Bob", "Destroyed")]


def test_a_secret_roster_stays_secret_through_every_change(war):
    rename(war, "alpha", "Omega")
    war.campaign.act("units.edit/p1", {"unit": "alpha", "points": 300, **WHY})
    war.campaign.act("units.retire/p1", {"unit": "tank", **WHY})
    assert war.points("Ann", "combat") == 150 + 300 * 6 // 10 + 150
    own = army_json(war.view("Ann"), "p1")
    assert [each["name"] for each in own["retired"]] == ["Tank"] and "Omega" in war.log("Ann")
    assert "its points are changed" in war.log() and "Omega" not in war.log("Bob")
    assert war.campaign.act_prompt("units.edit/p1", "p2").prompt is None
    seen = army_json(war.view("Cat"), "p1")
    assert (seen["retired"], {force["units"] for force in seen["forces"]}) == ([], {None})
    assert [each["territory"] for each in seen["forces"][0]["battles"]] == ["A2"]


def test_a_detachment_keeps_a_unit(war):
    for unit in ("captain", "alpha", "beta"):
        war.campaign.act("units.retire/p1", {"unit": unit, **WHY})
    with refused("needs a unit"):
        war.campaign.act("units.retire/p1", {"unit": "tank", **WHY})


def test_a_force_of_points_has_its_size_and_its_battles(war):
    force = next(each for each in army_page(war.view("Bob"), "p2").forces if each.battles)
    assert (force.card.size, force.battles[0].words) == ("700 pts", "Lost to Ann")
    assert force.card.notes[0].title == "Field any list of up to 700 pts"


def test_an_edit_cannot_take_a_list_past_a_leagues_limit():
    table = with_armies(points_limit=400)
    table.campaign.act("units.edit/p1", {"unit": "rangers", "points": 180, **WHY})
    with refused("limit"):
        table.campaign.act("units.edit/p1", {"unit": "rangers", "points": 181, **WHY})


def test_names_given_in_private_outlast_an_amendment(war):
    campaign = war.campaign
    rename(war, "alpha", "Omega")
    campaign.act("forces.name/p1", {"name_1": "Ravens"})
    entry = next(each for each in answers(campaign) if each.step.endswith(".result"))
    question = OldQuestion(campaign, entry.number)
    answer = question.asked.prompt.check(entry.answer | {"report": "Close"})
    Amendment(question, answer).commit("Wrong sheet")
    force = army_page(campaign.view("p1"), "p1").forces[0]
    assert (force.card.name, force.units[1].card.name, faults(campaign)) == ("Ravens", "Omega", [])
    assert force.units[1].card.service.xp == 3 and "Omega" not in war.log("Bob")
