import pytest

from forlorn.campaign import audit
from forlorn.campaign.amending.amendment import Amendment, OldQuestion, holds_secrets
from forlorn.campaign.amending.restoring import restore
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.dice import Roll
from forlorn.campaign.errors import Refusal, SaveError
from forlorn.campaign.records import UMPIRE
from tests.campaign import toy
from tests.campaign.toy import ANN, BO, asked, everything, log, play, reopen, vp


def number_of(campaign, answer):
    """Of the first entry with this answer."""
    return next(entry.number for entry, _ in campaign.journal.history() if entry.answer == answer)


def amendment(campaign, old, new):
    return Amendment(OldQuestion(campaign, number_of(campaign, old)), new)


def faces(campaign):
    return [roll.faces for roll in campaign.view(UMPIRE).filed(Roll)]


def test_later_answers_and_acts_are_played_again_with_their_dice(game):
    play(game, "bow", "gamble", "end", "spree")
    game.act("toy.gift/p2", {"vp": 4})
    play(game, "duel")
    total, dice = vp(game), faces(game)
    amendment(game, "bow", "score").commit("A slip")
    assert (vp(game), vp(game, BO), faces(game)) == (total + 1, 4, dice)
    assert log(game.view())[-1] == "The organiser amended “Act” for Ann in turn 1. Reason: A slip"
    assert audit.faults(game) == []


def test_a_preview_changes_nothing_and_rolls_nothing(game):
    play(game, "bow", "end", "score")
    before, generator = everything(game), game.generator.getstate()
    preview = amendment(game, "bow", "gamble")
    assert (preview.stop.kind, len(preview.waiting)) == ("roll", 2)
    assert (everything(game), game.generator.getstate()) == (before, generator)
    preview.commit()
    assert (game.view().turn, vp(game)) == (2, 2 + sum(*faces(game)))


def test_amending_an_answer_to_itself_changes_nothing(game):
    play(game, "gamble", "end", "spree")
    before = everything(game), game.head
    amendment(game, "gamble", "gamble").commit()
    assert (everything(game), game.head) == before


def test_the_replay_waits_for_a_new_question_and_then_goes_on(saved, path):
    play(saved, "bow", "gamble", "end", "score")
    total = vp(saved)
    preview = amendment(saved, "bow", "scheme")
    assert (preview.stop.title, preview.stop.prompt) == ("Write a plot", None)
    with pytest.raises(Refusal, match="Only a public question"):
        preview.go_on({"words": "no"})
    preview.commit()
    with reopen(path) as later:
        assert (later.view().turn, vp(later)) == (1, 0)
        play(later, {"words": "ambush"})
        assert (later.view().turn, vp(later)) == (2, total)


def test_an_answer_that_is_no_longer_asked_is_dropped_and_returns_if_amended_back(game):
    play(game, "demand", "loudly", "end")
    preview = amendment(game, "demand", "bow")
    assert [(m.answer.title, m.asked_again) for m in preview.misfits()] == [("Boast", False)]
    preview.commit()
    assert "Boast: loudly" not in log(game.view())
    amendment(game, "bow", "demand").commit()
    assert "Boast: loudly" in log(game.view())


def test_an_answer_that_is_refused_now_is_asked_again(game, monkeypatch):
    def spend(tx, player):
        if not tx.total(player, "vp"):
            raise Refusal("You have nothing to spend.")

    monkeypatch.setitem(toy.DEEDS, "spend", spend)
    play(game, "score", "spend", "end")
    preview = amendment(game, "score", "bow")
    assert [(m.reason, m.asked_again) for m in preview.misfits()] == [
        ("You have nothing to spend.", True)
    ]
    preview.commit()
    assert game.view().turn == 1
    play(game, "score")
    assert (game.view().turn, vp(game)) == (2, 2)


def test_a_history_that_the_rules_no_longer_give_is_amended_by_todays(game, monkeypatch):
    play(game, "bow", "score", "end")
    scored = vp(game)
    monkeypatch.setitem(toy.DEEDS, "score", lambda tx, player: None)
    monkeypatch.setitem(vars(game.rules), "version", game.rules.version + 1)
    preview = amendment(game, "bow", "gamble")
    assert preview.replayed_unchanged.total(ANN, "vp") == scored - 1


def test_a_mistyped_roll_can_be_amended_but_one_that_the_product_made_cannot(real_dice):
    play(real_dice, "spree", [1, 2], [3], "gamble", None)
    total = vp(real_dice)
    amendment(real_dice, [1, 2], [6, 2]).commit()
    assert vp(real_dice) == total + 5
    play(real_dice, "gamble", None)
    with pytest.raises(Refusal, match="a roll that was typed in"):
        OldQuestion(real_dice, real_dice.head.serial)


def test_a_stale_preview_is_refused(game):
    play(game, "bow")
    preview = amendment(game, "bow", "score")
    play(game, "score")
    with pytest.raises(Refusal, match="moved on"):
        preview.commit()


def test_a_rewind_gives_no_second_roll(game):
    play(game, "spree", "duel", "end", "gamble")
    dice = faces(game)
    for _ in range(2):
        stale = asked(game).id
        rewind(game, number_of(game, "spree"))
        assert (game.view().turn, vp(game), faces(game)) == (1, 0, [])
        with pytest.raises(Refusal, match="not open"):
            game.answer(stale, "score")
        play(game, "spree", "duel", "end", "gamble")
        assert faces(game) == dice
    assert audit.faults(game) == []


def test_real_dice_are_not_asked_for_again_after_a_rewind(real_dice):
    play(real_dice, "gamble", [1, 1])
    rewind(real_dice, number_of(real_dice, "gamble"))
    with pytest.raises(Refusal, match="before the rewind, and stands"):
        play(real_dice, "gamble", dice=[6, 6])
    play(real_dice, "spree")
    assert asked(real_dice).prompt.sides == 3
    with pytest.raises(Refusal, match="half entered"):
        rewind(real_dice, number_of(real_dice, "spree"))
    play(real_dice, [2])
    assert faces(real_dice) == [(1, 1), (2,)]


def test_pins_and_the_record_of_looks_survive(game):
    game.set_pin(BO, "2222")
    play(game, "score", "end")
    game.set_pin(ANN, "1234")
    game.set_pin(BO, "")
    game.look("Bo’s plot")
    rewind(game, number_of(game, "score"), "Wrong night")
    assert (game.has_pin(ANN), game.has_pin(BO)) == (True, False)
    assert log(game.view())[-2:] == [
        "Still on record from turn 2: The organiser looked at Bo’s plot.",
        "The organiser rewound from turn 2 to “Act” for Ann in turn 1. Reason: Wrong night",
    ]
    assert not game.undoable()


def test_the_old_history_can_be_restored_and_so_can_the_new(game):
    play(game, "gamble", "end", "score")
    old = vp(game)
    rewind(game, number_of(game, "end"))
    play(game, "duel")
    new, dice = vp(game), faces(game)
    restore(game, f"history-{game.journal.formers()[0].serial}")
    assert (game.view().turn, vp(game)) == (2, old)
    assert sum("rewound" in line for line in log(game.view())) == 1
    restore(game, f"history-{game.journal.formers()[0].serial}")
    assert (game.view().turn, vp(game), faces(game)) == (1, new, dice)
    assert audit.faults(game) == []


def test_histories_that_were_set_aside_in_memory_are_saved(path):
    with toy.found() as campaign:
        play(campaign, "score", "score")
        rewind(campaign, number_of(campaign, "score"))
        campaign.save_as(path)
        restore(campaign, f"history-{campaign.journal.formers()[0].serial}")
        assert vp(campaign) == 2


def test_a_rewind_is_refused_if_another_writer_came_first(saved, path):
    play(saved, "score")
    with reopen(path) as other:
        play(other, "score")
    with pytest.raises(SaveError, match="another window"):
        rewind(saved, number_of(saved, "score"))
    assert saved.refresh() and vp(saved) == 2


def test_only_a_history_with_secrets_needs_a_look(game):
    game.set_pin(ANN, "1234")
    play(game, "gamble")
    assert not holds_secrets(game.journal.history())
    play(game, "scheme", {"words": "ambush"})
    assert holds_secrets(game.journal.history())


def test_a_question_takes_in_a_look_but_never_drops_an_answer_given_meanwhile(saved):
    play(saved, "bow", "end", "score")
    question = OldQuestion(saved, number_of(saved, "bow"))
    saved.look("the past")
    question.catch_up()
    assert question.pages == saved.journal.history()
    play(saved, "score")  # from a phone, while the organiser is asked whether to look
    saved.look("the past")
    question.catch_up()
    with pytest.raises(Refusal, match="has moved on"):
        Amendment(question, "score")
