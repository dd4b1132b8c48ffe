import pytest

from forlorn.campaign.dice import Roll, parse_dice
from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import ORGANISER, LogLine
from tests.campaign.toy import ANN, BO, asked, everything, found, play, reopen, vp


def rolls(campaign, seat=ANN):
    return [(roll.faces, roll.typed) for roll in campaign.view(seat).filed(Roll)]


def test_the_product_rolls_and_records_each_die_with_its_purpose(game):
    play(game, "gamble")
    [roll] = game.view().filed(Roll)
    assert (roll.purpose, roll.subject, roll.sides, roll.typed) == ("Fortune", ANN, 6, False)
    assert vp(game) == sum(roll.faces)
    assert game.view().filed(LogLine)[-1].faces == roll.faces


def test_the_same_seed_rolls_the_same_dice():
    first, second = found(), found()
    for campaign in (first, second):
        play(campaign, "spree", "spree")
    assert rolls(first) == rolls(second)


def test_real_dice_are_asked_for_and_then_used(real_dice):
    play(real_dice, "gamble")
    assert (asked(real_dice).kind, asked(real_dice).actor, vp(real_dice)) == ("roll", ANN, 0)
    play(real_dice, [3, 5])
    assert (vp(real_dice), rolls(real_dice)) == (8, [((3, 5), True)])


def test_asking_for_faces_commits_the_answer(real_dice, path):
    play(real_dice, "gamble")
    with pytest.raises(Refusal, match="nothing to undo"):
        real_dice.undo()
    with reopen(path) as later:
        assert asked(later).id == asked(real_dice).id
        play(later, [1, 1])
        assert vp(later) == 2


def test_a_step_that_rolls_twice_takes_effect_once(real_dice):
    play(real_dice, "spree", [3, 5])
    assert (vp(real_dice), asked(real_dice).prompt.sides) == (0, 3)
    play(real_dice, 2)
    assert vp(real_dice) == 1 + 8 + 2


def test_a_later_step_waits_for_dice_without_holding_up_the_answer(real_dice):
    play(real_dice, "tempt")
    assert vp(real_dice) == 1
    play(real_dice, [6, 6])
    assert (vp(real_dice), asked(real_dice).title) == (13, "Act")


def test_an_aside_can_be_answered_while_dice_are_awaited(real_dice):
    play(real_dice, "goad", "gamble")
    roll, boast = real_dice.prompts()
    real_dice.answer(boast.id, "loudly")
    assert [each.id for each in real_dice.prompts()] == [roll.id]
    play(real_dice, [3, 4])
    assert (vp(real_dice), asked(real_dice).title) == (7, "Act")


@pytest.mark.parametrize("first", [0, 1])
def test_two_rolls_can_wait_at_once_and_be_entered_in_either_order(real_dice, first):
    play(real_dice, "dare", "gamble")
    real_dice.answer(real_dice.prompts()[1].id, "yes")
    rolls = real_dice.prompts()
    assert [(each.kind, each.actor) for each in rolls] == [("roll", "p1"), ("roll", "p2")]
    for place in (first, 1 - first):
        real_dice.answer(rolls[place].id, [1, 1 + place])
    assert [real_dice.view().total(player, "vp") for player in ("p1", "p2")] == [2, 3]
    assert [each.title for each in real_dice.prompts()] == ["Act"]


def test_null_has_the_product_roll_just_this_once(real_dice):
    play(real_dice, "spree", None)
    assert asked(real_dice).kind == "roll"
    play(real_dice, 1)
    assert [typed for _, typed in rolls(real_dice)] == [False, True]


@pytest.mark.parametrize("mode", ["app", "typed"])
def test_dice_can_come_with_the_answer(mode):
    campaign = found(dice=mode)
    play(campaign, "spree", dice=[3, 5, 2])
    assert rolls(campaign) == [((3, 5), True), ((2,), True)]


@pytest.mark.parametrize("mode", ["app", "typed"])
@pytest.mark.parametrize("dice", [[7, 1], [0, 1], [True, 1], ["3", 1], [1.0, 1], [1], [1, 2, 3]])
def test_wrong_dice_with_an_answer_are_refused(mode, dice):
    campaign = found(dice=mode)
    before = everything(campaign)
    with pytest.raises(Refusal):
        play(campaign, "gamble", dice=dice)
    assert everything(campaign) == before


@pytest.mark.parametrize("faces", [[7, 1], [1], [1, 2, 3], "3,5", {}, [[3], 5], [None, None]])
def test_wrong_faces_leave_the_roll_open(real_dice, faces):
    play(real_dice, "gamble")
    before = everything(real_dice)
    with pytest.raises(Refusal):
        play(real_dice, faces)
    assert everything(real_dice) == before


def test_a_roll_off_names_each_die(real_dice):
    play(real_dice, "duel")
    assert (asked(real_dice).actor, asked(real_dice).prompt.labels) == (ORGANISER, ("Ann", "Bo"))
    play(real_dice, [2, 6])
    thrown = real_dice.view().filed(Roll)
    assert [(roll.roller, roll.faces) for roll in thrown] == [(ANN, (2,)), (BO, (6,))]


def test_a_secret_roll_shows_a_rival_neither_purpose_nor_faces(real_dice):
    play(real_dice, "sneak")
    assert (asked(real_dice, ANN).title, asked(real_dice, BO).title) == ("Fortune", "Roll the dice")
    play(real_dice, [4, 4])
    assert (rolls(real_dice, ANN), rolls(real_dice, BO)) == ([((4, 4), True)], [])


@pytest.mark.parametrize(("text", "dice"), [("D6", (1, 6)), ("2d3", (2, 3)), ("100D6", (100, 6))])
def test_notation(text, dice):
    assert parse_dice(text) == dice


@pytest.mark.parametrize("text", ["", "6", "0D6", "D1", "D101", "2D6+1", "101D6", "9" * 50 + "D6"])
def test_bad_notation(text):
    with pytest.raises(Refusal):
        parse_dice(text)
