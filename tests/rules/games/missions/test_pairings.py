import re
from collections import Counter
from itertools import combinations

import pytest

from forlorn.rules import reports
from tests.rules.games.missions.league import NAMES, UNITS, league, with_armies


def byes(table):
    lines = table.log().splitlines()
    said = (re.fullmatch("(.+) has a bye, since no table had a seat for them.", x) for x in lines)
    return [each[1] for each in said if each]


@pytest.mark.parametrize("players", range(2, 13))
def test_everyone_meets_everyone_once_and_has_one_bye_before_any_repeat(players):
    rounds = players - 1 + players % 2
    table, met = league(players, turns=rounds), Counter()
    for _ in range(rounds):
        games = table.games()
        assert len({name for game in games for name in game}) == players - players % 2
        met.update(games)
        table.play_round()
    assert met == Counter(combinations(NAMES[:players], 2))
    assert sorted(byes(table)) == sorted(NAMES[:players] if players % 2 else ())


def test_an_absence_brings_neither_a_needless_repeat_nor_a_second_bye():
    table, met = league(4), Counter()
    for _ in range(3):
        table.away("Bob")
        met.update(table.games())
        table.play_round()
    assert met == Counter(combinations(("Ann", "Cat", NAMES[3]), 2))
    assert sorted(byes(table)) == ["Ann", "Cat", NAMES[3]]


def test_players_with_a_carried_game_are_not_paired_again():
    table = league(4)
    first = table.games()
    table.result(2, "draw")
    table.close(battle_1="carry")
    assert table.games() == first
    assert [table.battle(number).carried for number in (1, 2)] == [True, False]


def test_a_round_with_nobody_present_passes():
    table = league(3)
    table.away("Ann", "Bob", "Cat")
    assert table.games() == []
    table.close()
    assert (table.umpire.turn, byes(table)) == (2, [])


def test_a_win_or_a_forfeit_scores_and_a_draw_or_a_void_game_does_not():
    table = league()
    table.play("Ann")
    table.play("draw")
    table.close(battle_1="defender")
    table.close(battle_1="void")
    table.play("Ann")
    standings = reports.standings(table.umpire)
    assert [column.title for column in standings.columns] == ["CVP", "W", "D", "L"]
    assert [row.values for row in standings.rows] == [(2, 2, 1, 1), (1, 1, 1, 2)]


def test_a_bye_is_in_the_fixtures_and_scores_nothing():
    table = league(3)
    table.games()
    [resting] = byes(table)
    [section] = [each for each in reports.fixtures(table.umpire) if each.title == "Bye"]
    assert [note.title for note in section.notes] == [resting]
    table.play_round()
    assert table.cvp(resting) == 0


def test_a_late_player_hands_in_a_list_and_is_paired_next_turn():
    table = with_armies()
    table.campaign.act("desk.join", {"name": "Cat"})
    assert table.games() == [("Ann", "Bob")]
    table.play()
    table.answer("Your army list", "Cat", {"roster": UNITS})
    [game] = table.games()
    assert "Cat" in game
    assert table.fielded(1, "Cat") == [("3 units listed", "370 pts")]


def test_a_player_who_leaves_forfeits_and_the_rest_play_on_with_a_bye():
    table, met = league(4), Counter()
    table.games()
    table.campaign.act("desk.leave/p2", {"holdings": "neutral"})
    table.close(**{field.key: "void" for field in table.prompt("Close the Battles").fields})
    assert sum(table.umpire.total(player.id, "cvp") for player in table.umpire.players) == 1
    for _ in range(3):
        met.update(table.games())
        table.play_round()
    assert met == Counter(combinations(("Ann", "Cat", NAMES[3]), 2))


def test_a_player_whose_carried_game_is_called_off_is_paired_afresh():
    table = league(3)
    [(first, second)] = table.games()
    table.close(battle_1="carry")
    table.away(first)
    table.answer("What becomes of battle 1", None, "void")
    [(_, _), fresh] = table.games()
    assert second in fresh and first not in fresh
    table.result(2, "draw")
    table.close()
    assert table.umpire.turn == 3
