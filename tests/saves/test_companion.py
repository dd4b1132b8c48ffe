"""Format 1 kept a Treachery table's progress apart from other battles' scorecards.

In this save Dee and Ann swapped places. Ann scored 5 and Cat 10 in round 1, when Bob lost 7 Power,
and Ann 15 and Dee 1 in round 2. Round 3 is over, and the die for its debris is being thrown.
"""

import lzma
from pathlib import Path

import pytest

from forlorn.app import api
from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.past import Past
from forlorn.campaign.records import UMPIRE
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.games.treachery.battle import tables
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from tests.rules.games.treachery.club import Club
from tests.rules.random_play.test_desk import answers
from tests.saves.test_upgrade import old_save


@pytest.fixture
def game(tmp_path):
    path, packed = tmp_path / "c.forlorn", Path(__file__).with_name("companion-in-format-1.xz")
    path.write_bytes(lzma.decompress(packed.read_bytes()))
    with Campaign.open(path, RULE_SETS) as campaign:
        yield Club(campaign)
        assert faults(campaign) == []


def shown(view):
    board = scoreboard(view, tables(view)[0])
    return board.stage, ", ".join(f"{side.banner.name} {side.total}" for side in board.sides)


def scoring(game, round):
    return next(e.number for e in answers(game.campaign) if f"score round {round}" in e.title)


def test_a_table_goes_on_from_its_die_to_its_result(game):
    assert shown(game.umpire) == ("Round 3", "Dee 1, Bob 0, Cat 10, Ann 20")
    assert game.play.state.losses["p2"] == 7
    game.roll([2])
    assert "debris struck marker 2" in game.log().splitlines()[-1]
    game.answer("score round 3", {"p1_points": 1, "p2_points": 30})
    game.answer("final score", {})
    assert game.tables[0].scores == {"p1": 21, "p2": 30, "p3": 10, "p4": 1}


def test_its_past_is_shown(game):
    past = Past(game.campaign, UMPIRE).at(scoring(game, 1))
    assert shown(past.view()) == ("Round 2", "Dee 0, Bob 0, Cat 10, Ann 5")


def test_it_is_rewound_and_scored_again(game):
    rewind(game.campaign, scoring(game, 2))
    game.answer("score round 2", {"p1_points": 2})
    assert shown(game.umpire) == ("Round 3", "Dee 0, Bob 0, Cat 10, Ann 7")


def test_a_round_is_amended_and_the_later_ones_follow(game):
    question = OldQuestion(game.campaign, scoring(game, 1))
    answer = question.asked.prompt.check({"p1_points": 6, "p3_points": 10, "p2_lost": 7})
    Amendment(question, answer).commit("Miscounted")
    assert shown(game.campaign.view()) == ("Round 3", "Dee 1, Bob 0, Cat 10, Ann 21")


@pytest.fixture
def league(tmp_path):
    """Three play The Swarm Below, The Device of Youth and Falling Skies, with deals and deeds.

    In The Heathen Shrines, Cat is about to spend an underdog point in round 2.
    """
    path, packed = tmp_path / "c.forlorn", Path(__file__).with_name("tables-in-format-1.xz")
    path.write_bytes(lzma.decompress(packed.read_bytes()))
    with Campaign.open(path, RULE_SETS) as campaign:
        yield Club(campaign)


def test_an_alliance_step_goes_on_as_the_rounds_screen(league):
    league.answer(": round 2", {"bonus_rally": "p3", "marker_1": "p2"})
    assert shown(league.umpire) == ("Round 3", "Cat 2, Ann 8, Bob 9")
    assert league.play.state.underdog["p3"] == 0


def test_every_question_of_a_table_replays_after_an_amendment(league):
    def story(game):
        # Bonuses are listed in the book's order, and were in the order of the clicks.
        lines = (line for line in game.log().splitlines() if "amended" not in line)
        return [sorted(line.replace(",", "").rstrip(".").split()) for line in lines]

    before, state = story(league), league.play.state
    start = next(e.number for e in answers(league.campaign) if e.step == "treachery.start")
    Amendment(OldQuestion(league.campaign, start), {"done": ["1"]}).commit("A tick")
    after = Club(league.campaign)
    assert story(after) == before and after.totals("vp") == [93, 81, 86]
    assert (after.play.state.command, after.play.state.underdog) == (state.command, state.underdog)


def test_a_score_becomes_part_of_its_result_in_every_history(tmp_path):
    """Turn 2's battle was entered as 5, 7 and 9 to 1, and then rewound and entered as 6 to 1."""
    path, packed = tmp_path / "c.forlorn", Path(__file__).with_name("scores-in-format-1.xz")
    path.write_bytes(lzma.decompress(packed.read_bytes()))

    def scores():
        return [list(each["scores"].values()) for each in campaign.status()["battles"]]

    with api.open(path) as campaign:
        assert scores() == [[6, 1], [6, 1]]
        campaign.restore("history-8")
        assert scores() == [[6, 1], [9, 1]]
        for earlier in (7, 5):
            campaign.rewind(max(each["number"] for each in campaign.answers()))
            assert scores() == [[6, 1], [earlier, 1]] and campaign.check() == []


def test_a_game_of_two_goes_on_from_its_deployment(tmp_path):
    with Campaign.open(old_save(tmp_path / "c.forlorn", "missions"), RULE_SETS) as campaign:
        game = Club(campaign)
        [title] = [title for title in game.titles() if title.startswith("Deployment")]
        game.answer(title, {})
        assert title.replace("Deployment", "Round 1") in game.titles()
