"""A club's missions, played through the engine in each kind of rule set."""

import re
from random import Random

import pytest

from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import UMPIRE
from forlorn.rules import reports
from forlorn.rules.catalogue import templates
from forlorn.rules.custom.book.rule_book import rule_book
from forlorn.rules.custom.checks.review import problems
from forlorn.rules.custom.files import parse_definition, to_toml
from forlorn.rules.games.treachery.battlefield import diagram_of
from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.mechanics.companion.play import script_of
from forlorn.rules.mechanics.missions.assignment import mission_of
from forlorn.rules.mechanics.missions.scenario import shelves
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.house_rules.choices import in_force
from tests.rules.custom.club import definition
from tests.rules.custom.test_conquest import WAR, war
from tests.rules.games.locations.war import War
from tests.rules.games.missions.league import league
from tests.rules.games.treachery.club import club
from tests.rules.mechanics.missions.test_own import BRIDGE, DRAWN, EXAMPLE, NO_PACK, OURS
from tests.rules.random_play.player import random_campaign
from tests.rules.table import Army, stage
from tests.rules.tools.desk.test_amending import amend

FOR_THREE = BRIDGE | {"sides": [3], "diagrams": {"3": DRAWN}}
IN_A_DEFINITION = EXAMPLE[EXAMPLE.index("[house.missions.bridge]") :].replace(
    "house.missions", "missions.written"
)


def change(campaign, missions):
    campaign.act("house.change", {"house": {"missions": missions}})


def words(sheet):
    return " ".join(f"{note.title}: {note.text}" for each in sheet.ground for note in each.notes)


def league_with(missions, /, **options):
    """Of five, who are asked for attendance before their games are arranged."""
    table = league(5, **options)
    change(table.campaign, missions)
    return table


def test_a_league_rolls_among_its_pool_and_throws_again_for_a_face_left_over():
    kept = {id: each for id, each in NO_PACK.items() if id not in ("2", "4", "9")}
    table = league_with(kept | {"4": {"rounds": 6}, "bridge": BRIDGE}, missions="random")
    assert "New missions: The Bridge." in table.log()
    for purpose, face in ("battle 1", 5), ("battle 1", 4), ("battle 2", 2):
        table.roll(f"Mission for {purpose}", face)
    bridge, snow = table.sheet(1), table.sheet(2)
    assert (bridge.title, bridge.diagram.markers[0].at) == ("The Bridge", (36, 24))
    assert "2 VP each: The bridge held (marker X)." in words(bridge)
    assert (snow.title, "6 rounds" in words(snow)) == ("Blood & Snow", True)
    script = script_of(table.umpire, table.battle(1))
    assert (script.length.rounds, [line.points for line in script.scoring]) == (4, [2, 3])


def test_page_order_skips_what_is_out_of_the_pool_and_ends_with_the_clubs_own():
    table, played = league_with({"18": {"in_pool": False}, "bridge": BRIDGE}, first_mission=17), []
    for _ in range(3):
        table.reach("Close the Battles")
        played.append(mission_of(table.umpire, table.battle(1)).id)
        table.play_round()
    assert played == ["17", "bridge", "1"]


def test_one_that_was_played_can_leave_the_pool_but_not_the_record():
    table = league_with(NO_PACK | {"bridge": BRIDGE})
    table.play_round()
    with pytest.raises(Refusal, match="Take it out of the pool instead"):
        change(table.campaign, {})
    change(table.campaign, {"bridge": BRIDGE | {"in_pool": False}})
    assert "Out of the pool: The Bridge." in table.log()
    table.campaign.undo()
    assert in_force(table.umpire).house["missions"] == NO_PACK | {"bridge": BRIDGE}


def test_they_outlast_an_amendment():
    table = league_with(NO_PACK | {"bridge": BRIDGE})
    table.play_round()
    change(table.campaign, OURS)
    amend(table, "Battle 1", {"winner": "defender"}).commit()
    assert in_force(table.campaign.view()).house["missions"] == OURS


def test_a_map_battles_house_mission_is_the_clubs_on_the_sheet_and_in_the_companion():
    table = stage(Army("A1", combat="A1"), Army("A2", combat="A2"))
    ours = {key: BRIDGE[key] for key in ("rounds", "scoring", "diagrams")}
    change(table.campaign, {"invasion": ours})
    table.challenge("Ann", "A2")
    sheet = table.sheet(1)
    assert "4 rounds" in words(sheet)
    assert "3 VP: The enemy general killed." in words(sheet)
    assert sheet.diagram.key == "X is the bridge."
    assert script_of(table.umpire, table.battle(1)).diagram == sheet.diagram


def test_a_location_has_the_clubs_diagram():
    fight = War(start=False)
    change(fight.campaign, {"Palo": {"diagrams": {"2": DRAWN}}})
    fight.answer("Choose sides")
    fight.answer("Write Vosch", blast="Strength 7.")
    fight.to_battles()
    fight.arrange("Palo")
    assert fight.sheet(1).diagram.key == "X is the bridge."


def test_a_treachery_table_plays_one_that_is_for_its_players():
    game = club(7)
    change(game.campaign, {"bridge": FOR_THREE, "probe": {"name": "Feelers", "rounds": 3}})
    fields = game.reach("Determine the missions").prompt.fields
    sizes = [len(table.sides) for table in game.tables]
    assert [any(x.id == "bridge" for x in each.choices) for each in fields] == [
        n == 3 for n in sizes
    ]
    game.answer(
        "Determine the missions",
        {x.key: "bridge" if n == 3 else "probe" for x, n in zip(fields, sizes, strict=True)},
    )
    sheets = {len(each.armies): each for each in reports.battle_sheets(game.campaign.view(UMPIRE))}
    assert "The bridge held (+2\xa0each) (marker X)." in words(sheets[3])
    assert (sheets[4].title, "3 rounds" in words(sheets[4])) == ("Feelers", True)
    three = next(table for table in game.tables if len(table.sides) == 3)
    drawn = diagram_of(game.umpire, three)
    assert drawn.markers[0].at == (drawn.length / 2, drawn.width / 2)
    assert script_of(game.umpire, three).length.rounds == 4


def test_a_clubs_own_campaign_plays_its_own_and_no_other_games():
    table = war(IN_A_DEFINITION)
    table.challenge("Ann", "C1")
    asked = table.prompt("Change a mission")
    assert [each.id for each in asked.fields[0].choices] == ["roll", "bridge", "none"]
    assert table.sheet(1).diagram.key == "X is the bridge."
    assert any("Keep score" in each.title for each in table.campaign.prompts(UMPIRE))
    ours = definition(WAR + IN_A_DEFINITION)
    assert parse_definition(to_toml(ours)) == ours
    assert "The bridge held" in rule_book(ours)
    assert "Storm Clash" not in rule_book(ours)
    assert "Storm Clash" in rule_book(definition(WAR + "missions.pack = true"))


def test_a_battle_of_three_in_a_clubs_own_campaign_gets_the_mission_for_three():
    three = IN_A_DEFINITION.replace("bridge]", "melee]\nsides = [3]").replace("The Bridge", "Melee")
    three = three.replace("bridge.diagrams.2", "melee.diagrams.3")
    table = war(f'battles.rival_claims = "battle"\n{IN_A_DEFINITION}{three}', players=3)
    table.hold("Cat", "D1")
    table.challenge("Ann", "C1")
    table.challenge("Cat", "C1")
    with pytest.raises(Refusal, match="choices: roll, melee, none"):
        table.answer("Change a mission", None, {"mission": "bridge"})
    table.answer("Keep score", None, {})
    table.answer("Deployment", None, {})
    table.answer("Round 1", None, {"marker_X": "p3"})
    assert "Ann: 0 · Bob: 0 · Cat: 2" in table.log()
    level = {"attacker_score": 1, "defender_score": 4, "side_3_score": 4}
    with pytest.raises(Refusal, match="A level score is a draw"):
        table.answer("Battle 1:", None, level | {"winner": "side_3"})
    table.answer("Battle 1:", None, level | {"winner": "side_3", "side_3_score": 6})
    assert table.battle(1).scores == {"p1": 1, "p2": 4, "p3": 6}
    assert "Score: 6–4–1." in table.log()


@pytest.mark.parametrize("id", templates())
def test_every_battle_of_a_template_has_a_mission_that_says_who_is_who(id):
    campaign, turns = random_campaign(templates()[id], 1, players=5, dice="app", turns=4), []

    def look(asked):
        if isinstance(asked.step, EnterResult) and campaign.view().turn not in turns:
            for sheet in reports.battle_sheets(campaign.view(UMPIRE)):
                assert sheet.diagram and "Most VP wins" in words(sheet)
                if "The defender deploys" in words(sheet):
                    assert sheet.armies[0].role or "is the attacker, and" in words(sheet)
            turns.append(campaign.view().turn)
        return False

    play(campaign, Random(1), look)
    assert turns


def test_a_treachery_table_rolls_within_its_pool():
    game = club(7)
    ids = [id for shelf in shelves(game.campaign.rules) for id in shelf.missions]
    change(game.campaign, {id: {"in_pool": False} for id in ids if id not in ("crate", "heights")})
    game.answer("Determine the missions", {})
    game.roll([3], [4])
    assert re.findall("play (.*)\\.", game.log()) == ["The Lost Crate", "The High Ground"]


def test_a_mission_cannot_change_under_a_carried_battles_score():
    table = stage(Army("A1", combat="A1"), Army("A2", combat="A2"))
    table.challenge("Ann", "A2")
    table.answer("Keep score", None, {})
    table.close(battle_1="carry")
    table.end_turn()
    with pytest.raises(Refusal, match="until battle 1 is over"):
        change(table.campaign, {"invasion": {"rounds": 2}})


def test_a_definitions_faulty_mission_is_a_problem_with_its_place():
    [problem] = [x for x in problems(definition(WAR + "missions.written.3.rounds = 6")) if x.blocks]
    assert problem.place == "missions.written.3"
    assert "pack = true" in problem.fix
