"""The 21 missions: their data, their dice and their secrets."""

from itertools import pairwise

import pytest
from msgspec import structs

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.records import PUBLIC
from forlorn.rules import reports
from forlorn.rules.games.treachery.battle import terms_of
from forlorn.rules.games.treachery.battle_rules import MISSIONS, TREACHERY_RULES
from forlorn.rules.games.treachery.wording import dice_tables
from forlorn.rules.mechanics.dice_tables import Table
from tests.rules.games.treachery.club import ANN, BOB, CAT, DEE, begun, club
from tests.rules.table import refused

TABLES = [each for each in structs.astuple(TREACHERY_RULES.shipped()) if isinstance(each, Table)]


def secrets(game, seat):
    players = reports.status(game.campaign.view(seat))["players"]
    return [title for player in players for title in player["secrets"]]


def last_line(game):
    return game.log().splitlines()[-1].removeprefix("Table 1: ")


def test_there_are_21_missions_and_six_have_a_victor_bonus():
    missions = MISSIONS.shipped().missions
    assert len({each.id for each in missions}) == len({each.title for each in missions}) == 21
    assert [n for n, each in enumerate(missions, 1) if each.bonus] == [4, 5, 6, 12, 20, 21]
    assert [n for n, each in enumerate(missions, 1) if each.roles] == [10, 16, 20, 21]
    lost = [rule for each in missions for rule in each.house_rules]
    assert lost == list(TREACHERY_RULES.shipped().lost_rules.rows)
    assert [table for each in missions for table in dice_tables(club().umpire, each)] == TABLES


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_every_dice_table_covers_every_result_it_can_roll(table):
    dice, sides = parse_dice(table.dice)
    tops = [dice - 1, *(row.up_to for row in table.rows)]
    spans = [range(low + 1, high + 1) for low, high in pairwise(tops)]
    assert all(spans)
    assert [total for span in spans for total in span] == list(range(dice, dice * sides + 1))


def test_two_dice_reach_each_mission_once_and_roll_again_above_21():
    rolled = []
    for dice in ([first, second] for first in range(1, 7) for second in range(1, 7)):
        game = club(3)
        game.choose("roll")
        game.roll(dice)
        rolled.append(terms_of(game.umpire, game.tables[0]).mission)
    assert rolled == [each.id for each in MISSIONS.shipped().missions] + [""] * 15
    game.roll([1, 2])
    assert terms_of(game.umpire, game.tables[0]).mission == "crate"


def test_each_choice_of_a_sitting_stays_secret_until_its_step():
    game = begun()
    for player in (ANN, BOB, CAT):
        game.sit(player, agendas=["oath", "knife"], bid=2, riders="Guard in the Tank")
    reserves = "Reserves: nothing; Guard in the Tank"
    assert secrets(game, ANN) == ["Agendas: Oath Kept and Knife in the Back", "Bid: 2 CP", reserves]
    assert secrets(game, DEE) == [] and "Oath" not in game.log(DEE)
    game.sit(DEE, bid_now=False)
    assert game.log().count("chose Oath Kept and Knife in the Back") == 3
    game.reach("your bid", DEE)
    assert (secrets(game, BOB), secrets(game, DEE)) == (["Bid: 2 CP", reserves], [])
    assert set(game.play.state.command.values()) == {6}
    game.reach("zones and markers")
    assert "Bob bid 2 CP" in game.log() and "Tank" not in game.log(DEE)
    game.reach(": round 1")
    assert game.log().count("Guard in the Tank") == 3


def test_a_declared_role_may_be_a_lie_and_the_truth_comes_out_at_the_end():
    game = begun("pods")
    game.sit(BOB, role="Rescuer")
    game.answer(": round 1", {f"{player}_claims": "Raider" for player in (ANN, BOB, CAT, DEE)})
    game.reach(": round 5")
    assert "Rescuer" not in game.log(ANN)
    assert "Role: Rescuer" in repr(reports.slip(game.campaign.view(BOB)))
    truths = game.reach("final score").prompt.about
    assert [note.text for note in truths[:2]] == ["Role: Raider", "Role: Rescuer"]
    assert "the true role of Bob was Rescuer. They lied." in game.log()
    assert game.log().count("They lied") == 1


def test_the_hidden_die_is_seen_only_by_those_who_search_from_round_2():
    game = begun("archeotech", dice="app")
    with refused("Nobody may search in round 1"):
        game.deed(1, "search", CAT)
    assert [secrets(game, seat) for seat in (PUBLIC, ANN, CAT)] == [[], [], []]
    game.deed(2, "search", CAT)
    found = game.reach("your search", CAT).prompt.about[0].title.removeprefix("The ")
    assert secrets(game, CAT) == [f"The hidden die: {found[-8:]}"]
    assert secrets(game, ANN) == [] and "marker" not in game.log(ANN)
    game.reach("final score")
    assert f"the archeotech was at {found[-8:]}." in game.log()


def test_a_real_hidden_die_is_typed_once_in_private():
    game = begun("archeotech")
    game.deed(2, "search", CAT)
    assert [(asked.seat, asked.prompt) for asked in game.campaign.prompts()] == [(CAT, None)]
    game.roll([5])
    game.answer("your search", {})
    game.deed(2, "search", ANN)
    assert game.reach("your search", ANN).prompt.about[0].title.endswith("marker 5")
    assert secrets(game, BOB) == []


def test_a_real_die_that_nobody_looked_at_is_typed_at_the_end():
    game = begun("archeotech")
    game.answer(": round 5", {})
    game.roll([2])
    assert last_line(game) == "the archeotech was at marker 2."


def note(game, round, player, what):
    game.deed(round, "investigate", player)
    game.answer("your secret note", what, player)


def test_each_current_saboteur_rolls_to_wound_on_1_to_3():
    game = begun("device")
    for player in (ANN, BOB, CAT):
        note(game, 1, player, "sabotage")
    note(game, 2, ANN, "nothing")
    assert "sabotaged" not in game.log(DEE)
    game.deed(2, "activate", DEE)
    game.roll([3, 4])
    assert "Ann did nothing in round 2, turn 1, Bob sabotaged the device in round 1" in game.log()
    assert last_line(game) == "the sabotage dealt 1 mortal wound."
    assert secrets(game, ANN) == ["Note: sabotaged the device in round 1, turn 1"]


@pytest.mark.parametrize(
    ("fate", "outcome"),
    [
        ("destroy", "the CHARACTER regains 2 lost wounds."),
        ("keep", "the sabotage dealt 1 mortal wound."),
    ],
)
def test_a_repair_shows_the_notes_to_one_player_who_may_destroy_them(fate, outcome):
    game = begun("device")
    note(game, 1, ANN, "sabotage")
    game.deed(1, "repair", BOB)
    assert "sabotaged" in game.reach("your repair", BOB).prompt.about[0].text
    assert secrets(game, CAT) == []
    game.answer("your repair", fate)
    with refused("Bob has done that in this round already"):
        game.deed(1, "repair", BOB)
    game.deed(1, "activate", BOB)
    game.roll([2])
    assert last_line(game) == outcome


def test_debris_falls_on_one_marker_or_on_a_6_on_three():
    game = begun("debris")
    game.answer(": round 1", {})
    assert game.reach("Where the debris falls").actor == DEE
    game.roll([5])
    assert last_line(game) == "debris struck marker 5."
    game.answer(": round 2", {})
    game.roll([6], [4, 6, 4], [4, 1], [2])
    assert last_line(game) == "debris struck markers 1, 2 and 4."


def test_debris_is_kinder_to_characters_and_harder_on_titans():
    game = begun("debris")
    game.answer("orbital debris", {"p1_units": 4, "p1_characters": 3, "p2_titans": 3})
    sides = []
    for faces in ([3, 4, 5, 6], [1], [2], [6], [1, 4, 6], [3], [1, 2, 6], [2], [5]):
        sides.append(game.reach("").prompt.sides)
        game.roll(faces)
    assert sides == [6, 3, 3, 6, 6, 3, 6, 3, 6]
    assert [line.partition(": mortal wounds, ")[2] for line in game.log().splitlines()[-3:]] == [
        "1 to unit 2, 2 to unit 3 and 6 to unit 4.",
        "3 to unit 3.",
        "2 to unit 2 and 5 to unit 3.",
    ]


def test_the_swarm_bites_on_a_6_and_its_tide_deals_a_d6_to_each_unit():
    game = begun("swarm")
    game.answer(": round 1", {"then": "swarm", "units": 2})
    game.roll([5, 6], [3])
    assert last_line(game) == "the swarm dealt mortal wounds, 3 to unit 2."
    game.answer(": round 1", {"then": "tide", "units": 2})
    game.roll([6, 1])
    assert last_line(game) == "the rising tide dealt mortal wounds, 6 to unit 1 and 1 to unit 2."


def test_sniper_fire_costs_a_command_point():
    game = begun("snipers")
    game.deed(1, "sniper_fire", BOB)
    game.roll([3])
    assert last_line(game) == "Bob used Sniper Fire, and dealt 1 mortal wound."
    assert game.play.state.command[BOB] == 5
