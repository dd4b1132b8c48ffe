"""The notes on a game, checked against the same campaign as its log and status tell it."""

import gc
from random import Random

import pytest
from pytest import approx

from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import LogLine
from forlorn.map.files import finished_map
from forlorn.rules.catalogue import RULE_SETS, map_for
from forlorn.rules.mechanics.territory.control import owners
from forlorn.rules.reports.status_json import status
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.lab import game as games
from forlorn.rules.tools.lab.experiment import Experiment
from forlorn.rules.tools.lab.findings import findings
from forlorn.rules.tools.lab.game import play_game
from forlorn.rules.tools.map_checks.generator import generate
from tests.rules.shipped import FORLORN


def experiment(id, players=3, map=None, **options):
    rules = RULE_SETS[id]
    return Experiment(
        rules=rules, map=map or map_for(rules), players=players, seed=7, options=options
    )


def replayed(trial, number):
    generator = Random(f"{trial.seed}/{number}")
    campaign = Campaign.found(trial.founding(), generator=generator)
    play(campaign, generator, lambda _: False)
    return campaign


def first_in(state):
    return [player["name"] for player in state["players"] if player["rank"] == 1]


@pytest.mark.parametrize("number", range(3))
def test_the_notes_agree_with_the_campaign(number):
    trial = experiment("flags", 4, turns=4)
    game, campaign = play_game(trial, number), replayed(trial, number)
    end, halfway = status(campaign.view()), status(campaign.view_of_turn(2))
    names = [player["name"] for player in end["players"]]
    [draft] = [line.text for line in campaign.view().filed(LogLine) if "draft runs" in line.text]
    order = sorted(names, key=draft.index)

    assert game.order.by == "place in the draft"
    assert {order[place] for place in game.winners} == set(end["winners"])
    assert {order[place] for place in game.leaders[2]} == set(first_in(halfway))
    assert game.flags == tuple(len(owners(campaign.view_of_turn(turn))) for turn in range(5))
    assert set(game.holdings) == {
        t["id"] for t in end["territories"] if t["owner"] in end["winners"]
    }
    assert game.battles == tuple(sum(n in b["players"] for b in end["battles"]) for n in names)
    assert game.table_vp == sum(bool(b["winner"] and b["attacker"]) for b in end["battles"])
    assert game.vp == sum(line["amount"] for line in end["ledger"] if line["amount"] > 0)


@pytest.mark.parametrize("id", RULE_SETS)
def test_every_rule_set_simulates(id):
    trial = experiment(id, turns=2, dice="typed")
    report = findings(trial, [play_game(trial, number) for number in range(2)])
    assert sum(report.wins_by_seat) == approx(2)
    assert report.turns.most == 2
    assert any(report.heat.values()) == bool(trial.rules.map)


def test_detachments_go_by_start_position():
    trial = experiment("detachments", 4, turns=1)
    start = {player: flag for flag, player in owners(replayed(trial, 0).view_of_turn(0)).items()}
    game = play_game(trial, 0)
    assert game.order.names == tuple(f"Start {start[f'p{seat}']}" for seat in (1, 2, 3, 4))
    assert game.room == 91 - 3  # the Spire and the two holders are never claimed


def test_players_who_win_together_are_one_place():
    game = play_game(experiment("locations", 5), 0)
    assert (game.order.by, len(game.order.names)) == ("side", 2)


def test_a_small_map_fills():
    trial = experiment("flags", 4, finished_map(generate(FORLORN, 24, 4, 1)), turns=4)
    game, campaign = play_game(trial, 0), replayed(trial, 0)
    assert len(owners(campaign.view_of_turn(game.filled))) == 24
    assert len(owners(campaign.view_of_turn(game.filled - 1))) < 24


def test_only_a_campaign_with_no_last_turn_is_capped(monkeypatch):
    monkeypatch.setattr(games, "TURN_CAP", 2)
    endless = play_game(experiment("missions", 2, length="endless"), 0)
    limited = play_game(experiment("missions", 2, turns=3), 0)
    assert (endless.turns, endless.capped) == (2, True)
    assert (limited.turns, limited.capped) == (3, False)


def test_the_garbage_collector_is_left_as_it_was_found():
    usual = gc.get_threshold()
    gc.set_threshold(701)
    try:
        play_game(experiment("locations", turns=1), 0)
        assert gc.get_threshold()[0] == 701
    finally:
        gc.set_threshold(*usual)
