import multiprocessing
from dataclasses import replace

import pytest

from forlorn.campaign.errors import Refusal
from forlorn.map.files import read_map
from forlorn.rules.tools.lab.experiment import Experiment
from forlorn.rules.tools.lab.run import Run
from tests.rules.shipped import FORLORN

TRIAL = Experiment(
    rules=FORLORN, map=read_map("forlorn"), players=3, games=4, seed=3, options={"turns": 2}
)


def played(experiment, **how):
    run = Run(experiment, **how)
    run.play()
    return run.games


@pytest.fixture(scope="module")
def alone():
    return played(TRIAL, cores=1)


def test_spawned_workers_play_the_same_games(alone):
    """They also hash strings differently, so this catches a rule that leans on a set's order."""
    assert played(TRIAL, start_method="spawn") == alone
    assert multiprocessing.active_children() == []


def test_each_game_and_each_seed_has_its_own_luck(alone):
    other = played(replace(TRIAL, games=2, seed=4), cores=1)
    assert len({*alone, *other}) == 6


@pytest.mark.parametrize("cores", [1, 2])
def test_a_cancelled_run_is_a_shorter_one(alone, cores):
    run, heard = Run(replace(TRIAL, games=500), cores=cores), []

    def progress(done):
        heard.append(done)
        if done == 2:
            run.cancel()

    run.play(progress)
    assert 2 <= len(run.games) < 500
    assert heard == list(range(1, len(run.games) + 1))
    assert run.games[:2] == alone[:2]
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_reported():
    run = Run(replace(TRIAL, games=500), start_method=multiprocessing.get_start_method())
    with pytest.raises(Refusal, match="processes stopped"):
        run.play(lambda done: done == 1 and multiprocessing.active_children()[0].terminate())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"games": 0}, "1 to 100,000 games"),
        ({"games": 100_001}, "1 to 100,000 games"),
        ({"players": 10**9}, "2 to 32 players"),
        ({"players": 21}, "need 84 territories"),
        ({"options": {"turn": 3}}, "no option “turn”"),
        ({"options": {"dice": "loaded"}}, "one of: app, typed"),
    ],
)
def test_what_cannot_be_played_is_refused_before_any_game(change, message):
    with pytest.raises(Refusal, match=message):
        Run(replace(TRIAL, **change))
