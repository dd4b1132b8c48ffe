"""The sums, on games that are made up so that the answers can be worked out by hand."""

import pytest
from msgspec.structs import replace
from pytest import approx

from forlorn.rules.tools.lab import wording
from forlorn.rules.tools.lab.experiment import Experiment
from forlorn.rules.tools.lab.findings import findings, games_to_be_fair, verdict
from forlorn.rules.tools.lab.game import Game
from forlorn.rules.tools.lab.places import Order
from tests.rules.ground import small_map
from tests.rules.shipped import FLAGS

EXPERIMENT = Experiment(rules=FLAGS, map=small_map(), players=3, seed=1)


def game(winners, halfway=(0,), flags=(2, 4, 6, 8, 8), battles=(1, 1, 1), holdings=()):
    """Four turns, on a map with room for ten flags."""
    return Game(
        order=Order("seat", ("First", "Second", "Third")),
        leaders=((0, 1, 2), (2,), halfway, (2,), winners),
        flags=flags,
        room=10,
        battles=battles,
        holdings=holdings,
        capped=False,
    )


def found(*games):
    return findings(EXPERIMENT, games)


def test_a_tie_splits_the_win():
    report = found(game((0,)), game((0, 1)), game((0, 1, 2)), game((1,)))
    assert report.wins_by_seat == approx((11 / 6, 11 / 6, 1 / 3))
    assert report.seats[2].rate == approx(1 / 12)


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(20, 100, 0.1334, 0.2888), (0, 20, 0, 0.1611), (10, 10, 0.7225, 1)],
)
def test_the_interval_is_wilsons(wins, games, low, high):
    first = found(*[game((0,))] * wins, *[game((1,))] * (games - wins)).seats[0]
    assert (first.low, first.high) == approx((low, high), abs=1e-4)


def test_joint_leaders_at_half_way_each_count_for_their_part():
    games = game((0,), halfway=(0,)), game((0,), halfway=(1,)), game((0,), halfway=(0, 1))
    assert found(*games).halfway_leader_wins.rate == approx(1.5 / 3)


def test_the_share_of_vp_from_the_table_is_of_all_the_games_together():
    games = replace(game((0,)), vp=100, table_vp=10), replace(game((0,)), vp=300, table_vp=10)
    assert found(*games).table_vp_share == approx(0.05)
    assert found(game((0,))).table_vp_share is None


def test_the_map_fills_at_the_median_of_the_games_in_which_it_does():
    fills = [(2, 10, 10, 10, 10), (2, 4, 10, 9, 10), (2, 4, 6, 8, 10), (2, 4, 6, 8, 9)]
    report = found(*(game((0,), flags=each) for each in fills))
    assert (report.map_fills.games, report.map_fills.turn) == (3, 2)
    assert report.map_fills.held_by_turn[:2] == approx((0.2, 0.55))
    assert wording.figures(report)[1].title == "Turn 2"


def test_a_map_that_never_fills_says_how_full_it_gets():
    note = wording.figures(found(game((0,))))[1]
    assert (note.title, note.text) == ("Never", "80% is held at the end")


def test_battles_are_counted_for_each_player():
    spread = found(game((0,), battles=(1, 3, 2)), game((0,), battles=(3, 3, 0))).battles_per_player
    assert (spread.mean, spread.fewest, spread.most, spread.counts) == (2, 0, 3, (1, 1, 1, 3))


def test_a_joint_winners_ground_is_half_as_hot():
    heat = found(game((0,), holdings=("A1", "A2")), game((0, 1), holdings=("A1", "B1"))).heat
    assert [heat[each] for each in ("A1", "A2", "B1", "C1")] == [0.75, 0.5, 0.25, 0]


@pytest.mark.parametrize(
    ("wins", "expected"),
    [
        ((250, 150, 200, 200, 200), "fair"),
        ((251, 189, 180, 190, 190), "uneven"),
        ((149, 211, 220, 210, 210), "uneven"),
        ((4, 4, 4, 4, 4), "unsure"),
        ((28, 18, 18, 18, 18), "unsure"),
        ((23, 1, 1, 0, 0), "uneven"),
        ((2, 1, 1, *[0] * 13), "unsure"),
    ],
)
def test_the_verdict_allows_for_luck(wins, expected):
    assert verdict(wins, sum(wins)) == expected


@pytest.mark.parametrize("places", [2, 4, 5, 8])
def test_the_games_asked_for_are_enough_for_a_verdict(places):
    games = games_to_be_fair(1 / places)
    assert verdict([games / places] * places, games) == "fair"
