"""The battle sequence, from Crusade Blessings to the final score."""

import pytest

from tests.rules.games.treachery.club import ANN, BOB, CAT, DEE, FOUR, begun, club, crusaders
from tests.rules.table import refused


def bid(game, *bids):
    for player, amount in zip(FOUR, bids, strict=True):
        game.sit(player, bid=amount)


def score_round(game, number, **tallies):
    answer = {
        f"{player}_{key}": amount
        for key, amounts in tallies.items()
        for player, amount in zip(FOUR, amounts, strict=True)
    }
    game.answer(f": round {number}", answer)


def underdog_points(game, round):
    game.answer(f": round {round}", {"then": "stay"})
    return [game.play.state.underdog[player] for player in FOUR]


def test_the_rule_books_example_of_turn_order_gives_a_c_d_b():
    game = begun()
    bid(game, 2, 0, 1, 0)
    game.roll([6, 5, 3], [3], [2, 6], [4])
    assert game.play.order == (ANN, CAT, DEE, BOB)
    assert [game.play.state.command[player] for player in FOUR] == [4, 6, 5, 6]


def test_the_highest_single_die_counts_and_then_the_bid_and_then_a_roll_off():
    game = begun()
    bid(game, 3, 0, 1, 1)
    game.roll([4, 4, 4, 4], [5], [4, 1], [1, 4], [2, 2], [1, 6])
    assert game.play.order == (BOB, ANN, DEE, CAT)


@pytest.mark.parametrize("amount", [4, -1])
def test_a_bid_outside_0_to_3_is_refused(amount):
    with refused("from 0 to 3. A bid is at most 3 CP"):
        begun().sit(ANN, bid=amount)


def test_nobody_bids_more_than_they_have():
    with refused("you have 1"):
        begun(start={"p1_cp": 1}).sit(ANN, bid=2)


def test_crusade_blessings_are_half_the_gap_to_the_highest_rounded_up():
    game = begun(start={"p1_crusade": 7, "p2_crusade": 4, "p3_crusade": 6})
    assert [game.play.state.command[player] - 6 for player in FOUR] == [0, 2, 1, 4]


@pytest.mark.parametrize(
    ("units", "power", "fault"),
    [(4, 24, ""), (5, 24, "At most half your units"), (4, 25, "less than half")],
)
def test_reserves_are_at_most_half_the_units_and_less_than_half_the_power(units, power, fault):
    game, answer = begun(), {"units": units, "power": power, "of_units": 8, "of_power": 50}
    if fault:
        with refused(fault):
            game.sit(ANN, **answer)
    else:
        game.sit(ANN, **answer)
        game.reach(": round 1")
        assert "Ann holds back 4 units (24 Power)." in game.log()


def test_a_mustered_army_picks_its_reserves_by_name():
    game = crusaders()
    game.choose("probe")
    game.answer("use the companion", {})
    with refused("less than half your army's 45 Power"):
        game.sit(ANN, held=["captain", "tank"])
    game.sit(ANN, held=["guard", "scouts"], riders="Guard in the Tank")
    game.reach(": round 1")
    assert "Ann holds back Guard and Scouts (20 Power); Guard in the Tank." in game.log()


def test_the_vanguard_mission_rolls_for_the_half_that_deploys_and_has_no_limit():
    game = begun("vanguard")
    assert list(game.reach("your secret choices").example())[-2:] == ["reserves_now", "riders"]
    game.reach("Which half")
    game.roll([3], [4], [1], [6])
    assert "for Ann, the first half deploys" in game.log()
    assert "for Bob, the second half deploys" in game.log()


@pytest.mark.parametrize(("round", "words"), [(1, "none arrives"), (3, "are destroyed")])
def test_the_rounds_that_limit_reserves_say_so(round, words):
    assert words in begun().reach(f": round {round}").prompt.about[0].text


def test_underdog_points_come_after_an_agreed_swap_which_lasts():
    game = begun()
    game.answer(": round 1", {"then": "deal", "deal": "swap", "from": DEE, "to": ANN, "cp": 2})
    assert underdog_points(game, 1) == [1, 0, 0, 0]
    assert (game.play.state.command[ANN], game.play.state.command[DEE]) == (8, 4)
    game.reach(": round 2")
    assert game.play.order == (DEE, BOB, CAT, ANN)


def test_command_points_are_traded_up_to_what_the_giver_has():
    game = begun()
    game.answer(": round 1", {"then": "deal", "deal": "pay", "from": BOB, "to": CAT, "cp": 4})
    with refused("Bob has only 2 CP"):
        game.answer(": round 1", {"then": "deal", "deal": "pay", "from": BOB, "to": ANN, "cp": 3})
    with refused("needs two players"):
        game.answer(": round 1", {"then": "deal", "deal": "swap", "from": BOB, "to": BOB})
    assert (game.play.order, game.play.state.command[CAT]) == (FOUR, 10)


def test_fewest_vp_counts_from_round_2_for_all_who_tie():
    game = begun()
    assert underdog_points(game, 1) == [0, 0, 0, 1]
    score_round(game, 1, points=(5, 10, 5, 10))
    assert underdog_points(game, 2) == [1, 0, 1, 2]


def test_heaviest_losses_counts_only_for_a_player_who_is_alone_in_it():
    game = begun()
    score_round(game, 1, points=(5, 5, 5, 0), lost=(9, 9, 0, 0))
    assert underdog_points(game, 2) == [0, 0, 0, 3]
    score_round(game, 2, lost=(0, 1, 8, 0))
    assert underdog_points(game, 3) == [0, 1, 0, 5]


def test_what_is_counted_in_a_round_does_not_change_its_underdogs():
    game = begun()
    score_round(game, 1, points=(0, 5, 5, 5))
    game.answer(": round 2", {"then": "deal", "p1_points": 20, "p2_lost": 9})
    assert underdog_points(game, 2) == [1, 0, 0, 2]
    assert (game.play.totals[ANN], game.play.state.losses[BOB]) == (20, 9)


def test_a_bonus_is_paid_for_and_taken_once_a_step():
    game = begun()
    score_round(game, 1, points=(0, 5, 5, 5))
    with refused("That costs Ann 2, and they have 1"):
        game.answer(": round 2", {"bonus_rally": ANN, "p1_orders": 1})
    with refused("once the deals are over"):
        game.answer(": round 2", {"bonus_rally": DEE, "then": "deal"})
    game.answer(": round 2", {"bonus_rally": ANN, "then": "stay"})
    with refused("Nothing here is called “bonus_rally”"):
        game.answer(": round 2", {"bonus_rally": DEE})
    game.answer(": round 2", {"p4_orders": 2, "p4_cp": 1, "then": "stay"})
    assert (underdog_points(game, 2), game.play.state.command[DEE]) == ([0, 0, 0, 0], 3)
    game.answer(": round 3", {"bonus_rally": DEE, "then": "stay"})
    assert game.play.state.taken == {"rally": DEE}


def test_five_rounds_add_up_and_are_handed_in():
    game = begun()
    for number in range(1, 6):
        score_round(game, number, points=(19, 10, 0, 1))
    game.answer("final score", {"p1_painted": True, "p4_points": 20})
    game.answer("Close the Battles", {})
    assert game.totals("vp") == [100, 50, 0, 20]
    assert game.totals("wins") == [1, 0, 0, 0]


def test_95_mission_points_and_a_painted_army_score_100():
    game = club()
    game.fight("probe", 95, 95, 80, 0, painted=[ANN, CAT])
    assert game.totals("vp") == [100, 90, 90, 0]


def test_a_negative_score_is_refused():
    game = begun()
    with refused("yourselves, Bob: give a whole number from 0"):
        score_round(game, 1, points=(0, -1, 0, 0))
    with refused("Mission points, Ann: give a whole number from 0"):
        game.result(-5)


def test_typing_the_result_ends_the_companion_at_any_point():
    game = begun()
    game.sit(ANN, bid=3)
    game.result(10, 20, 30, 40)
    assert game.titles() == ["Close the Battles phase", "Table 1: change the result"]


def test_a_result_can_be_changed_or_taken_back_until_the_phase_closes():
    game = club()
    game.choose("probe")
    game.result(10, 20, 30, 40)
    game.answer("change the result", {"p1_points": 50})
    assert game.tables[0].winner == ANN
    game.answer("change the result", {"unplayed": True})
    assert "Table 1: use the companion" in game.titles()
    game.answer("Close the Battles", {"battle_1": "void"})
    assert game.totals("vp") == [0, 0, 0, 0]


def test_two_tables_play_at_once_and_the_one_last_heard_from_comes_first():
    game = club(7, dice="app")
    game.answer("Table 1: use the companion", {})
    game.answer("Table 2: use the companion", {})
    game.reach("Table 2: round 2")
    assert game.titles()[:2] == ["Table 2: round 2", "Table 1: your secret choices"]
    game.answer("Table 1: your secret choices", {"agendas": ["oath", "knife"]})
    game.reach("Table 1: round 1")
    assert game.titles()[:2] == ["Table 1: round 1", "Table 2: round 2"]
