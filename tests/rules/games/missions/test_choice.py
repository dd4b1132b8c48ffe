"""Random, page-order and free choice, and a mission for a battle in another rule set."""

import pytest

from forlorn.campaign.records import UMPIRE
from forlorn.rules import reports
from forlorn.rules.mechanics.missions.assignment import Assignment
from tests.rules.games.locations.war import War
from tests.rules.games.missions.league import league
from tests.rules.table import Army, refused, stage


def roll_mission(table, group, place):
    table.roll("Mission for battle 1: the group", group)
    table.roll("Mission for battle 1", place)


@pytest.mark.parametrize(("d3", "d6", "mission"), [(1, 6, 6), (3, 1, 13), (1, 1, 1), (3, 6, 18)])
def test_a_random_mission_is_a_group_and_a_place_in_it(d3, d6, mission):
    table = league(missions="random")
    roll_mission(table, d3, d6)
    assert table.mission() == mission


def test_the_players_may_roll_again_if_they_cannot_meet_its_conditions():
    table = league(missions="random")
    roll_mission(table, 1, 2)
    assert "Psychic Nightmare. Each army must have at least one psychic." in table.log()
    table.answer("Change a mission", None, {"mission": "roll"})
    roll_mission(table, 2, 1)
    assert table.sheet(1).title == "Excavation Site"


def test_page_order_moves_on_each_turn_and_comes_round_again():
    table, played = league(4, first_mission=17), []
    for _ in range(3):
        played.append((table.mission(1), table.mission(2)))
        table.play_round()
    assert played == [(17, 17), (18, 18), (1, 1)]


def test_free_choice_is_asked_for_each_game():
    table = league(4, missions="free")
    with refused("not one of the choices"):
        table.answer("Mission for battle 1", None, {"mission": "19"})
    table.answer("Mission for battle 1", None, {"mission": "12"})
    table.answer("Mission for battle 2", None, {"mission": "5"})
    assert (table.mission(1), table.mission(2)) == (12, 5)


def test_a_one_off_game_asks_only_for_its_result():
    table = league(turns=1, first_mission=9)
    assert table.open_titles() == ["Battle 1: Fire & Rubble", "Close the Battles phase"]
    table.play("Bob")
    assert reports.heading(table.umpire).outcome == "Victory to Bob"


def test_a_negative_score_is_refused():
    table = league()
    with refused("Score, Bob: give a whole number from 0 to 999"):
        table.result(1, "Ann", attacker_score=3, defender_score=-1)
    assert table.battle(1).result is None


def test_a_league_sheet_leaves_the_first_turn_to_the_mission():
    assert [roll.title for roll in league(first_mission=2).sheet(1).rolls] == ["Psychic Terrors"]


def challenge():
    table = stage(Army("A1", combat="A1"), Army("A2", combat="A2"))
    table.challenge("Ann", "A2")
    return table


def headings(sheet):
    return [note.title for section in sheet.ground for note in section.notes]


def test_a_battle_on_the_map_takes_a_mission_onto_its_sheet_card_and_result():
    table = challenge()
    assert "Weathered Tech" not in [roll.title for roll in table.sheet(1).rolls]
    table.answer("Give a battle a mission", None, {"battle": table.battle(1).id, "mission": "12"})
    added = {"12. Portal Net", "Portal Stabilizers", "The campaign comes first"}
    assert added <= set(headings(table.sheet(1)))
    assert table.sheet(1).rolls[-1].title == "Weathered Tech"
    assert table.briefing("Bob").battles[0].notes[0].title == "12. Portal Net"
    table.result(1, "Ann", attacker_score=9, defender_score=4)
    assert "Mission 12: Portal Net." in table.log().splitlines()[-1]
    assert "9–4" in table.log().splitlines()[-1]


def test_a_mission_can_be_taken_away_again():
    table = challenge()
    before = headings(table.sheet(1))
    table.answer("Give a battle a mission", None, {"mission": "12"})
    table.answer("Change a mission", None, {"mission": "none"})
    assert headings(table.sheet(1)) == before


def test_a_mission_is_carried_with_its_battle_and_forgotten_after_it():
    table = league()
    table.close(battle_1="carry")
    assert (table.umpire.turn, table.games(), table.mission()) == (2, [("Ann", "Bob")], 1)
    table.play()
    assert [each.mission for each in table.umpire.all(Assignment)] == [3]


def test_one_question_serves_every_battle_and_none_is_asked_without_one():
    def offers(table):
        table.reach("Close the Battles")
        return [a.title for a in table.campaign.prompts(UMPIRE) if "mission" in a.title]

    assert offers(league(8)) == ["Change a mission"]
    assert offers(stage(Army("A1"), Army("A2"))) == []


def test_a_battle_arranged_late_takes_a_mission_unless_it_has_one_of_its_own():
    war = War()
    war.arrange("Palo")
    war.answer("Give a battle a mission", mission="2")
    assert "2. Psychic Nightmare" in headings(war.sheet(1))
    war.next_turn(dice=[6, 1], battle_1="void")
    war.arrange("Drada")
    assert not [title for title in war.titles() if "mission" in title]
