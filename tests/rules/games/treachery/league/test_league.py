"""Seating, standings and mega battles."""

from itertools import combinations

import pytest

from forlorn.campaign.acts import ACTS
from forlorn.campaign.records import UMPIRE
from forlorn.rules import reports
from forlorn.rules.catalogue import rule_set
from forlorn.rules.games.treachery.battle import terms_of
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.mega_battles.records import MegaTerms
from forlorn.rules.mechanics.territory.control import owner
from forlorn.rules.reports.chronicle import chronicle
from forlorn.rules.reports.league import league
from tests.rules.games.treachery.club import ANN, BOB, CAT, DEE, FOUR, Club, begun, club
from tests.rules.random_play.player import random_campaign
from tests.rules.table import refused


def seatings(players, turns):
    game = club(players, turns=turns, dice="app")
    for _ in range(turns):
        game.reach("Close the Battles")
        yield [table.sides for table in game.tables]
        for table in game.tables:
            game.result(table=table.number)
        game.answer("Close the Battles", {})


def test_it_needs_three_players():
    with refused("takes 3 to 32 players, not 2"):
        club(2)


@pytest.mark.parametrize("players", range(3, 33))
def test_every_number_from_three_is_seated_in_threes_and_fours(players):
    game = club(players, [f"Player {n}" for n in range(players)])
    game.reach("Determine the mission")
    seated = [player for table in game.tables for player in table.sides]
    assert {len(table.sides) for table in game.tables} <= {3, 4}
    assert len(seated) == len(set(seated)) == players - (players == 5)


def test_of_five_players_each_takes_one_bye_in_five_turns():
    five = {*FOUR, "p5"}
    assert {(five - set(table)).pop() for [table] in seatings(5, 5)} == five


def test_seats_rotate_so_that_everyone_meets():
    met = {
        frozenset(p) for turn in seatings(8, 4) for table in turn for p in combinations(table, 2)
    }
    assert len(met) == 28


@pytest.mark.parametrize("seated", [[*FOUR, "p5"], [ANN, BOB]])
def test_a_fifth_player_at_a_table_is_refused_and_so_are_two(seated):
    with refused(f"Table 1: It seats 3 or 4 players, not {len(seated)}"):
        club(5).answer("Seat the players", {"tables": {"1": seated}})


def test_the_organiser_can_reseat_players_and_size_each_table():
    game = club(7)
    tables = {"1": [ANN, BOB, CAT], "2": [DEE, "p5", "p6"]}
    game.answer("Seat the players", {"tables": tables, "size": "onslaught", "size_2": "incursion"})
    assert [(t.sides, terms_of(game.umpire, t).size) for t in game.tables] == [
        ((ANN, BOB, CAT), "onslaught"),
        ((DEE, "p5", "p6"), "incursion"),
    ]
    assert "Gus has a bye, since no table had a seat for them." in game.log()


def test_the_absent_have_no_seat_and_two_cannot_play():
    game = club(5)
    game.answer("Is anyone away?", {"absent": [BOB, DEE]})
    game.fight("probe", 1, 2, 3)
    assert game.totals("vp") == [1, 0, 2, 0, 3]
    game.answer("Is anyone away?", {"absent": [ANN, BOB, CAT]})
    assert game.reach("").prompt.text.startswith("Nobody has a battle")


def test_the_ranking_is_by_wins_and_then_vp():
    game = club(turns=3)
    game.fight("probe", 10, 9, 9, 0)
    game.fight("crate", 0, 80, 80, 70)
    game.fight("plans", 0, 4, 5, 6)
    rows = reports.standings(game.umpire).rows
    assert [(row.banner.name, row.values[:2]) for row in rows] == [
        ("Dee", (1, 76)),
        ("Ann", (1, 10)),
        ("Cat", (0, 94)),
        ("Bob", (0, 93)),
    ]
    assert game.umpire.clock.winners == (DEE,)
    fought = reports.status(game.umpire)["battles"]
    assert [(row["mission"], row["winner"]) for row in fought] == [
        ("Probing Attack", "Ann"),
        ("The Lost Crate", None),
        ("Stolen Plans", "Dee"),
    ]


def test_a_table_keeps_its_players_report():
    game = club()
    game.choose("beacon")
    game.answer("Table 1: result", {"report": "Bob lied."})
    game.answer("change the result", {"p1_points": 5})
    game.answer("Close the Battles", {})
    [row] = reports.status(game.umpire)["battles"]
    assert (row["title"], row["report"]) == ("Table 1: The Beacon", "Bob lied.")


def test_a_battle_goes_on_when_a_player_leaves_in_the_middle_of_it():
    game = begun("beacon", dice="app")
    game.sit(ANN, bid=1)
    game.campaign.act(f"desk.leave/{BOB}", {"holdings": "neutral"})
    while "final score" not in (asked := game.reach("")).title:
        assert asked.actor != BOB
        game.campaign.answer(asked.id, asked.example())


def test_a_one_off_game_asks_only_about_its_battle():
    game, asked = club(3, turns=1, dice="app"), []
    while prompts := game.campaign.prompts(UMPIRE):
        asked.append(prompts[0].title)
        game.campaign.answer(prompts[0].id, prompts[0].example())
    assert asked[:3] == ["Select battle size", "Determine the mission", "Table 1: result"]
    assert len(asked) == 4


def mega(rules, players=FOUR):
    game = Club(random_campaign(rule_set(rules), 1, players=5, dice="app", planetstrike="no"))
    called = {"scenario": "asteroids", "way": "treachery", "players": list(players)}
    game.answer("Call a mega battle", called)
    return game


@pytest.mark.parametrize("rules", ["flags", "forlorn"])
def test_a_mega_battle_fought_as_treachery_and_honour_gives_its_prize_and_no_vp(rules):
    game = mega(rules)
    before = game.totals("vp")
    game.choose("substation")
    [sheet] = reports.battle_sheets(game.umpire)
    assert (sheet.title, len(sheet.armies)) == ("The Substation", 4)
    assert "Requisition" not in repr((sheet.ground, sheet.rolls, sheet.stakes))
    game.answer("use the companion", {})
    assert game.titles()[0] == "Mega battle: the battlefield"
    game.answer(": round 2", {"p3_points": 30, "p4_points": 20, "p1_points": 10})
    game.reach("Is anyone away?")
    assert [each.sides for each in game.umpire.filed(Battle)] == [(CAT, DEE, ANN, BOB)]
    rocks = [id for id, each in game.umpire.map.territories.items() if each.body == "asteroids"]
    assert [owner(game.umpire, rock) for rock in rocks] == [CAT] * 3
    assert (game.totals("vp"), game.tables) == (before, [])


def test_a_tied_mega_battle_rolls_off_and_an_unplayed_one_is_called_off():
    game = mega("flags")
    game.answer("Mega battle: result", {"p1_points": 5, "p2_points": 5, "p3_points": 1})
    game.answer("End the mega battle", {})
    [battle] = game.umpire.filed(Battle)
    assert battle.sides[2:] == (CAT, DEE) and "Finishing order: Army A" in game.log()
    game = mega("flags")
    game.answer("End the mega battle", {"battle_1": "void"})
    assert not (game.umpire.all(MegaTerms) or battles_since(game.umpire))


def test_a_fifth_player_cannot_join_that_mega_battle():
    with refused("seats three or four players, not 5"):
        mega("flags", [*FOUR, "p5"])


def test_a_mega_battle_keeps_its_mission_its_scores_and_its_report():
    game = mega("flags")
    game.choose("substation")
    game.answer("Mega battle: result", {"p2_points": 95, "p1_points": 5, "report": "Betrayed!"})
    game.answer("End the mega battle", {})
    [row] = reports.status(game.umpire)["battles"]
    assert (row["mission"], row["report"]) == ("The Substation", "Betrayed!")
    assert row["scores"] == {"Army A": 5, "Army B": 90, "Army C": 0, "Army D": 0}
    [fight] = chronicle(game.campaign).chapters[-1].fights
    assert (fight.about, fight.report) == ("The Substation", "Betrayed!")


@pytest.mark.parametrize(("players", "asked"), [(3, False), (4, True)])
def test_attendance_is_taken_only_if_someone_could_be_spared(players, asked):
    assert ("Is anyone away?" in club(players).titles()) == asked


def test_a_battle_goes_on_when_the_last_bid_is_skipped():
    game = begun(dice="app")
    for player in (ANN, BOB, CAT):
        game.sit(player)
    [skip] = (act for act in ACTS(game.umpire) if getattr(act, "whose", "") == DEE)
    game.campaign.act(skip.id, {"reason": "Gone for chips"})
    assert game.titles()[0] == "Table 1: zones and markers"


def test_a_drawn_table_is_listed_by_its_scores():
    game = club()
    game.fight("crate", 0, 80, 70, 80)
    [note] = league(game.umpire).results[0].notes
    assert note.title == "Bob and Dee drew, ahead of Cat and Ann"
    assert note.text == "The Lost Crate · 80–80–70–0"


def test_the_table_whose_score_is_kept_heads_the_fixtures_with_its_rules():
    game = club(8)
    game.answer("Table 2: use the companion", {})
    titles = [section.title.partition(":")[0] for section in reports.fixtures(game.umpire)[1:]]
    assert titles == ["Table 2", "Table 2", "Table 1"]
