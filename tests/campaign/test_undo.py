import pytest

from forlorn.campaign.errors import Refusal
from tests.campaign.toy import ANN, BO, everything, play, reopen, vp


def undo_all(campaign):
    undone = 0
    while campaign.undoable():
        campaign.undo()
        undone += 1
    return undone


def test_undo_restores_everything_one_answer_at_a_time(game):
    states = []
    for answer in ("score", "goad", "scheme", {"words": "ambush"}, "end"):
        states.append(everything(game))
        play(game, answer)
    for state in reversed(states):
        game.undo()
        assert everything(game) == state


def test_the_founding_cannot_be_undone(game):
    with pytest.raises(Refusal, match="nothing to undo"):
        game.undo()


def test_undo_stops_at_a_roll(game):
    play(game, "score", "gamble", "score", "score")
    assert undo_all(game) == 2


def test_undo_stops_at_another_players_answer(game):
    play(game, "score", "pass", "score")
    assert undo_all(game) == 1
    assert (vp(game, ANN), vp(game, BO)) == (1, 0)


def test_a_hand_over_bars_undo_but_sitting_down_again_does_not(game):
    play(game, "score")
    game.take_seat(ANN)
    assert game.undoable()
    game.take_seat(BO)
    assert not game.undoable()


def test_undo_stops_at_a_secret_made_public(game):
    play(game, "scheme", {"words": "ambush"}, "confess", "score")
    assert undo_all(game) == 1


def test_undo_stops_where_a_rivals_secret_was_consulted(game):
    play(game, "scheme", {"words": "ambush"}, "pass", "score", "spy")
    assert undo_all(game) == 0


def test_undo_stops_at_the_organisers_look(game):
    play(game, "score")
    game.look("the plots")
    play(game, "score")
    assert undo_all(game) == 1


def test_reopening_keeps_both_what_can_be_undone_and_the_barrier(saved, path):
    play(saved, "gamble")
    before = everything(saved)
    play(saved, "score")
    with reopen(path) as later:
        assert undo_all(later) == 1
    with reopen(path) as later:
        assert (everything(later), later.undoable()) == (before, None)
