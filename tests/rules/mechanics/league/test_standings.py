"""Points for results, tie-breaks and the limit on armies."""

import pytest

from forlorn.rules import reports
from tests.rules.games.missions.league import UNITS, league, with_armies
from tests.rules.games.treachery.club import ANN, club, crusaders
from tests.rules.table import refused


def table_of(view):
    return [(row.rank, row.banner.id, *row.values) for row in reports.standings(view).rows]


def play(table, *games):
    """Each game is two seats and their scores, the lower seat first."""
    tables = {str(n): [f"p{a}", f"p{b}"] for n, (a, b, *_) in enumerate(games, 1)}
    table.answer("Who plays whom?", None, {"tables": tables})
    for number, (*_, first, second) in enumerate(games, 1):
        winner = "draw" if first == second else "attacker" if first > second else "defender"
        table.result(number, winner, attacker_score=first, defender_score=second)
    table.close()


def test_each_result_earns_its_points_and_a_forfeit_earns_the_loser_none():
    table = league(5, win_points=5, draw_points=3, loss_points=1, bye_points=4)
    play(table, (1, 2, 9, 2), (3, 4, 4, 4))
    assert [table.umpire.total(f"p{n}", "cvp") for n in range(1, 6)] == [5, 1, 3, 3, 4]
    table.answer("Who plays whom?", None, {"tables": {"1": ["p1", "p5"], "2": ["p2", "p3"]}})
    table.close(battle_1="defender", battle_2="void")
    assert [table.umpire.total(f"p{n}", "cvp") for n in range(1, 6)] == [5, 1, 3, 7, 9]
    assert reports.status(table.umpire)["league"][4] == {
        **{"name": "Eve", "points": 9, "won": 1, "drawn": 0, "lost": 0},
        **{"byes": [1], "tie_breaks": {}},
    }


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ((), [(1, "p1"), (1, "p2"), (3, "p3"), (3, "p4")]),
        (("head_to_head",), [(1, "p2", 1), (2, "p1", -1), (3, "p3", 1), (4, "p4", -1)]),
        (("vp",), [(1, "p1", 22), (2, "p2", 12), (3, "p4", 11), (4, "p3", 6)]),
        (("margin",), [(1, "p1", 13), (2, "p2", 0), (3, "p4", -6), (4, "p3", -7)]),
        (("opponents",), [(1, "p1", 12), (1, "p2", 12), (3, "p3", 15), (3, "p4", 15)]),
        (("opponents", "vp"), [(1, "p1", 12, 22), (2, "p2", 12, 12), (3, "p4", 15, 11)]),
        (("vp", "head_to_head"), [(1, "p1", 22, 0), (2, "p2", 12, 0)]),
    ],
)
def test_tie_breaks_apply_in_order_and_decide_the_winner(order, expected):
    chosen = {f"tie_break_{n}": each for n, each in enumerate(order, 1)}
    table = league(4, turns=3, win_points=3, draw_points=1, **chosen)
    play(table, (1, 2, 4, 5), (3, 4, 3, 2))
    play(table, (1, 3, 8, 1), (2, 4, 4, 6))
    play(table, (1, 4, 10, 3), (2, 3, 3, 2))
    shown = [(rank, id, *rest[: len(order)]) for rank, id, _, *rest in table_of(table.umpire)]
    assert shown[: len(expected)] == expected
    assert list(table.umpire.clock.winners) == [id for rank, id, *_ in expected if rank == 1]


def test_the_last_game_counts_for_the_tie_break_that_names_the_winner():
    table = league(4, turns=1, tie_break_1="margin")
    play(table, (1, 2, 4, 3), (3, 4, 1, 9))
    assert table.umpire.clock.winners == ("p4",)


def test_at_a_table_the_leaders_draw_and_the_rest_lose():
    game = club(win_points=3, draw_points=1)
    game.fight("crate", 0, 80, 80, 70)
    game.fight("probe", 10, 9, 8, 0)
    assert [column.title for column in reports.standings(game.umpire).columns] == [
        *("Pts", "VP", "W", "D", "L")
    ]
    assert table_of(game.umpire) == [
        (1, "p1", 3, 10, 1, 0, 1),
        (2, "p2", 1, 89, 0, 1, 1),
        (3, "p3", 1, 88, 0, 1, 1),
        (4, "p4", 0, 70, 0, 0, 2),
    ]


def test_a_list_is_checked_against_a_limit_that_grows():
    table = league(progression="on", points_limit=300, points_growth=100)
    with refused("It is 70 pts over turn 1’s limit of 300"):
        table.answer("Your army list", "Ann", {"roster": UNITS})
    for name in ("Ann", "Bob"):
        table.answer("Your army list", name, {"roster": UNITS[:2]})
    table.games()
    with refused("It is 70 pts over turn 2’s limit of 400"):
        table.campaign.act("missions.change_army/p1", {"roster": [*UNITS, UNITS[0]]})
    table.campaign.act("missions.change_army/p1", {"roster": UNITS})
    assert "leave at least 70 pts at home" in repr(reports.battle_sheets(table.umpire))
    table.play()
    assert table.prompt("Your army list", "Bob").text.endswith("limit is 400 pts.")
    table.games()
    assert ("Points limit", "400 pts") in table.fielded(1, "Ann")
    assert "at home" not in repr(reports.battle_sheets(table.umpire))


def test_the_organiser_is_told_of_a_list_that_levels_took_over_the_limit():
    table = with_armies(4, points_limit=370)
    table.season("rangers", xp=5, traits=("agile",))
    prompt = table.prompt("Who plays whom?")
    [note] = prompt.preview(prompt.example())
    assert note.text == "Ann by 25. Their sheets will say so."


def test_a_list_cannot_be_edited_past_the_limit_but_may_stay_over_a_lowered_one():
    table = with_armies(points_limit=370)
    table.campaign.act("house.change", {"options": {"points_limit": 300}})
    table.campaign.act("missions.change_army/p1", {"roster": UNITS})
    with refused("It is 75 pts over"):
        table.campaign.act("units.edit/p1", {"unit": "captain", "points": 105, "reason": "Sword"})


def test_a_muster_is_checked_against_the_limit():
    game = crusaders(points_limit=450)
    assert game.reach("Select battle size").example() == {"size": "combat_patrol"}
    with refused("It is 50 pts over the points limit"):
        game.answer("Muster", {"units": {"army": ["captain", "guard", "scouts"]}}, ANN)
    assert game.reach("Muster", ANN).example()["units"] == {"army": ["captain", "guard"]}
