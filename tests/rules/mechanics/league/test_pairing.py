"""Who plays whom, in pairs and at tables of three or four."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.records import UMPIRE
from forlorn.rules import reports
from forlorn.rules.mechanics.battles.battle import battles
from forlorn.rules.mechanics.league.history import byes_of
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.tools.desk.preview import answers_given
from tests.rules.games.missions.league import league
from tests.rules.games.treachery.club import club
from tests.rules.table import refused

MANY = [f"Player {number}" for number in range(1, 33)]
WHO = "Who plays whom?"


def play_turn(table, winner):
    """Returns who met. Asking for every prompt anew after each result would be slow."""
    table.reach("Close the Battles")
    met = [battle.sides for battle in battles(table.umpire)]
    table.close(**{f"battle_{n}": winner(*sides) for n, sides in enumerate(met, 1)})
    return met


@pytest.mark.parametrize("pairing", ["round_robin", "swiss"])
@pytest.mark.parametrize(("players", "changes"), [(32, False), (31, False), (29, True)])
def test_in_six_turns_nobody_meets_twice_or_has_two_byes(pairing, players, changes):
    table, dice, met = league(players, MANY, turns=6, pairing=pairing), Random(players), Counter()
    for turn in range(1, 7):
        if changes and turn in (2, 3, 5):
            table.campaign.act("desk.join", {"name": f"Latecomer {turn}"})
        if changes and turn in (3, 4, 6):
            table.campaign.act(f"desk.leave/p{turn}", {"holdings": "neutral"})
        here = present(table.umpire)
        games = play_turn(table, lambda *_: dice.choice(["attacker", "defender"]))
        playing = [player for game in games for player in game]
        assert len(set(playing) & set(here)) == len(playing) == len(here) // 2 * 2
        met.update(map(frozenset, games))
    assert table.umpire.clock.finished and set(met.values()) == {1}
    byes = [len(byes_of(table.umpire, player.id)) for player in table.umpire.players]
    assert max(byes) == (players != 32) and (changes or sum(byes) == 6 * (players % 2))


@pytest.mark.parametrize("pairing", ["round_robin", "swiss"])
@pytest.mark.parametrize("players", [32, 31])
def test_in_six_turns_nobody_shares_a_table_twice(pairing, players):
    game, dice, met = club(players, MANY, pairing=pairing, dice="app"), Random(1), Counter()
    for _ in range(6):
        game.reach("Close the Battles")
        for table in game.tables:
            met.update(combinations(table.sides, 2))
            scores = {f"{player}_points": dice.randint(0, 90) for player in table.sides}
            game.answer(f"Table {table.number}: result", scores)
        game.answer("Close the Battles", {})
    assert game.umpire.clock.finished and set(met.values()) == {1}


def test_swiss_finds_the_one_unbeaten_player_of_eight_in_three_turns():
    table = league(8, turns=3, pairing="swiss")
    for _ in range(3):
        before = {player: table.umpire.total(player, "cvp") for player in present(table.umpire)}
        assert all(before[a] == before[b] for a, b in play_turn(table, lambda *_: "defender"))
    points = [row.values[0] for row in reports.standings(table.umpire).rows]
    assert points == [3, 2, 2, 2, 1, 1, 1, 0]


def test_a_swiss_bye_goes_to_the_last_player_and_not_to_a_newcomer():
    table = league(4, pairing="swiss")
    assert play_turn(table, lambda *_: "attacker") == [("p1", "p2"), ("p3", "p4")]
    table.campaign.act("desk.join", {"name": "Eve"})
    table.games()
    assert [byes_of(table.umpire, player) for player in ("p4", "p5")] == [(2,), ()]


def test_a_swap_changes_two_games_and_can_move_the_bye():
    table = league(5, pairing="swiss")
    assert table.prompt(WHO).example() == {"tables": {"1": ["p1", "p2"], "2": ["p3", "p4"]}}
    table.answer(WHO, None, {"tables": {"swap": [["p2", "p3"], ["p4", "p5"]]}})
    assert [battle.sides for battle in battles(table.umpire)] == [("p1", "p3"), ("p2", "p5")]
    assert byes_of(table.umpire, "p4") == (1,)


@pytest.mark.parametrize(
    ("tables", "why"),
    [
        ({"1": ["p1", "p2", "p3"]}, "Table 1: It seats 2 players, not 3"),
        ({"1": ["p1", "p2"], "2": ["p1", "p3"]}, "Ann cannot be in two places"),
        ({"swap": ["p1", "p2"]}, "give a list of pairs of: p1, p2, p3, p4"),
        ({"swap": [["p1", "p9"]]}, "give a list of pairs"),
        ({"swap": 3}, "give a list of pairs"),
    ],
)
def test_impossible_pairings_are_refused(tables, why):
    with refused(why):
        league(4).answer(WHO, None, {"tables": tables})


def test_by_hand_starts_empty_and_warns_of_a_rematch_and_a_second_bye():
    table, same = league(3, pairing="by_hand"), {"tables": {"1": ["p1", "p3"]}}
    with refused("Nobody has a seat yet"):
        table.answer(WHO, None, {})
    table.answer(WHO, None, same)
    table.play_round()
    notes = table.prompt(WHO).preview(same)
    assert [(note.title, note.text) for note in notes] == [
        ("1 rematch", ""),
        ("Bob has a bye", "They had one in turn 1."),
    ]


@pytest.mark.parametrize(("players", "pairing"), [(2, "swiss"), (4, "automatic")])
def test_the_organiser_is_not_always_asked(players, pairing):
    table = league(players, pairing=pairing)
    table.games()
    assert not [title for title in table.history if WHO in str(title)]


def test_amending_a_result_keeps_the_swiss_pairings_that_were_played():
    table = league(8, pairing="swiss")
    for _ in range(2):
        table.play_round("attacker")
    played = table.games()
    first = next(each for each in answers_given(table.campaign) if "Battle 1" in each.title)
    Amendment(OldQuestion(table.campaign, first.number), {"winner": "defender"}).commit("Slip")
    assert (table.cvp("Ann"), table.umpire.turn, table.games()) == (1, 3, played)


def test_swiss_tables_bring_the_winners_together():
    game = club(12, pairing="swiss", dice="app")
    game.reach("Close the Battles")
    first, winners = [table.sides for table in game.tables], set()
    for table in game.tables:
        winners.add(table.sides[0])
        game.answer(f"Table {table.number}: result", {f"{table.sides[0]}_points": 50})
    game.answer("Close the Battles", {})
    game.reach("Close the Battles")
    second = [table.sides for table in game.tables]
    assert any(winners <= set(table) for table in second)
    # Four players from three tables must include two who have met.
    before, after = ({p for t in turn for p in combinations(t, 2)} for turn in (first, second))
    assert len(before & after) == 3


def test_seats_are_swapped_between_tables():
    game = club(7)
    game.answer("Seat the players", {"tables": {"swap": [["p1", "p2"]]}})
    assert [table.sides for table in game.tables] == [("p2", "p3", "p5", "p7"), ("p1", "p4", "p6")]
    assert game.campaign.prompts(UMPIRE)[0].title == "Determine the missions"
