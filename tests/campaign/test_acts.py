import pytest

from forlorn.campaign.errors import Refusal
from tests.campaign.toy import asked, everything, play, vp


def test_an_act_is_an_entry_of_its_own_and_leaves_the_question_open(game):
    waiting = asked(game).id
    game.act("toy.gift/p1", {"vp": 3})
    entry = next(game.journal.entries())
    assert (entry.step, entry.actor, entry.subject) == ("toy.gift", "organiser", "p1")
    assert (vp(game), asked(game).id) == (3, waiting)
    game.undo()
    assert vp(game) == 0


@pytest.mark.parametrize(
    ("id", "answer", "reason"),
    [("toy.gift/p9", {}, "no act “toy.gift/p9”"), ("toy.gift/p1", {"vp": 99}, "VP: .* 0 to 9")],
)
def test_a_bad_act_changes_nothing(game, id, answer, reason):
    before = everything(game)
    with pytest.raises(Refusal, match=reason):
        game.act(id, answer)
    assert everything(game) == before


def test_no_act_comes_between_an_answer_and_its_dice(real_dice):
    play(real_dice, "gamble")
    with pytest.raises(Refusal, match="Dice are waiting"):
        real_dice.act("toy.gift/p1", {"vp": 1})
