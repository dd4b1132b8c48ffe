import pytest

from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import Total
from tests.campaign.toy import ANN, BO, asked, everything, log, play, vp


def test_an_answer_makes_one_entry_that_says_what_it_changed(game):
    play(game, "score", "score")
    latest, _, _ = game.journal.entries()
    assert (latest.turn, latest.step, latest.actor, latest.answer) == (1, "toy.act", ANN, "score")
    [total] = [change for change in latest.changes if isinstance(change.record, Total)]
    assert (total.before.amount, total.after.amount) == (1, 2)


@pytest.mark.parametrize(
    ("answer", "error"),
    [("fly", Refusal), ("cheat", Refusal), ("horde", Refusal), ("stumble", ZeroDivisionError)],
)
def test_an_answer_that_fails_changes_nothing(game, answer, error):
    before, prompt = everything(game), asked(game).id
    with pytest.raises(error):
        play(game, answer)
    assert everything(game) == before
    game.answer(prompt, "score")
    assert vp(game) == 1


def test_a_prompt_cannot_be_answered_twice(game):
    prompt = asked(game).id
    game.answer(prompt, "score")
    with pytest.raises(Refusal, match="not open"):
        game.answer(prompt, "score")


def test_no_prompt_id_comes_twice_even_after_undo(game):
    seen = [asked(game).id]
    for move in ("score", None, "score", "score", None, None, "score", None):
        play(game, move) if move else game.undo()
        seen.append(asked(game).id)
    assert len(set(seen)) == len(seen)
    for stale in seen[:-1]:
        with pytest.raises(Refusal, match="not open"):
            game.answer(stale, "score")


def test_a_public_step_with_one_legal_answer_resolves_itself(game):
    play(game, "bow")
    assert log(game.view())[-1] == "Bow: low"
    assert asked(game).title == "Act"


def test_an_optional_aside_waits_while_play_goes_on(game):
    play(game, "goad")
    _, aside = game.prompts()
    assert (aside.actor, aside.optional) == (BO, True)
    play(game, "score")
    line = asked(game).id
    game.answer(aside.id, "loudly")
    assert [each.id for each in game.prompts()] == [line]


def test_an_aside_that_is_due_is_asked_first(game):
    play(game, "demand")
    assert [each.title for each in game.prompts()] == ["Boast", "Act"]


def test_the_line_says_who_is_still_to_act(game):
    play(game, "pass")
    assert [(note.title, note.player) for note in game.still_to_act()] == [("To act", BO)]
