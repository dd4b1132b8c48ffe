import pytest

from forlorn.campaign.errors import Refusal
from forlorn.campaign.players import Entrant, Pin
from forlorn.campaign.records import PUBLIC, UMPIRE, LedgerLine, LogLine, Total
from forlorn.campaign.view import View, common, for_now
from tests.campaign.toy import ANN, BO, Plot, asked, found, log, play, reopen


@pytest.mark.parametrize(("seat", "sees"), [(ANN, 1), (UMPIRE, 1), (BO, 0), (PUBLIC, 0)])
def test_a_secret_and_its_log_line_reach_only_their_audience(game, seat, sees):
    play(game, "scheme", {"words": "ambush"})
    view = game.view(seat)
    assert len(view.all(Plot)) == bool(view.find(Plot, ANN)) == sees
    assert log(view).count("You plot: ambush") == sees


def test_a_rival_sees_only_the_outline_of_a_private_prompt(game):
    play(game, "scheme", {"words": "ambush"}, "scheme")
    assert asked(game, ANN).example() == {"words": "ambush"}
    outline = asked(game, BO)
    assert (outline.actor, outline.prompt, outline.step) == (ANN, None, None)
    assert "ambush" not in repr(outline)
    game.answer(outline.id, outline.example())
    assert asked(game).title == "Act"


def test_a_player_cannot_widen_their_view(game):
    for seat in (ANN, UMPIRE):
        with pytest.raises(KeyError):
            game.view(BO).as_seat(seat)


def test_work_kept_for_now_holds_no_secret_and_lasts_until_a_change(game):
    plots = for_now(lambda view: [plot.words for plot in view.all(Plot)])
    play(game, "scheme", {"words": "ambush"})
    first = plots(game.view(ANN))
    assert first == []
    assert plots(game.view(BO)) is first
    play(game, "confess")
    assert plots(game.view(BO)) == ["ambush"]


def test_a_copy_passes_back_only_what_rests_on_records_that_it_has_not_changed(game):
    play(game, "score")
    totals = common(Total)(lambda view: [each.amount for each in view.all(Total)])
    changed, same = game.view().copy_of_state(), game.view().copy_of_state()
    changed.write(Total, f"{ANN}/vp", None)
    assert totals(View(changed, ANN)) == []
    first = totals(View(same, BO))
    assert first == [game.view().total(ANN, "vp")]
    assert totals(game.view()) is first


def test_a_view_follows_the_campaign(game):
    view = game.view(BO)
    play(game, "scheme", {"words": "ambush"})
    assert not view.all(Plot)
    play(game, "confess")
    assert [plot.words for plot in view.all(Plot)] == ["ambush"]


def test_the_last_lines_are_counted_after_secrets_are_left_out(game):
    play(game, "score", "scheme", {"words": "ambush"})
    assert [line.text for line in game.view(BO).filed(LogLine, last=1)] == ["Scored."]


def test_the_organisers_look_is_logged_for_all(game):
    play(game, "scheme", {"words": "ambush"})
    assert game.look("the plots").find(Plot, ANN)
    assert log(game.view())[-1] == "The organiser looked at the plots."


def test_a_past_turn_is_shown_as_it_ended(game):
    play(game, "score", "end", "score", "score", "end", "score")
    for turn, total in enumerate([0, 2, 5, 6]):
        past = game.view_of_turn(turn)
        assert (past.turn, past.total(ANN, "vp")) == (turn, total)
        assert len(past.filed(LedgerLine)) == total
    assert game.view().total(ANN, "vp") == 6


def test_a_past_turn_keeps_the_secrets_it_had_then(game):
    play(game, "scheme", {"words": "ambush"}, "end", "confess")
    assert not game.view_of_turn(1, BO).all(Plot)
    assert game.view_of_turn(1, ANN).all(Plot)


@pytest.mark.parametrize("turn", [-1, 2, 10**30])
def test_a_turn_that_has_not_been_is_refused(game, turn):
    with pytest.raises(Refusal, match="no turn"):
        game.view_of_turn(turn)


def test_a_long_log_comes_back_whole_and_in_order(saved):
    play(saved, *["end"] * 60)
    assert log(saved.view())[::2] == [f"Turn {turn} begins." for turn in range(1, 62)]


def test_players_are_named_in_any_case_or_spelling_of_accents():
    view = found(entrants=["Zoë  Ash", "Bo"]).view()
    assert view.player_named(" ZOE\N{COMBINING DIAERESIS} ash").id == ANN
    with pytest.raises(Refusal, match="Zoë Ash, Bo"):
        view.player_named("Cy")


def test_a_pin_guards_its_seat_and_is_not_written_down(path):
    found(path, entrants=[Entrant("Ann", pin="86421357"), "Bo"]).close()
    assert b"86421357" not in path.read_bytes()
    with reopen(path) as game:
        assert (game.has_pin(ANN), game.has_pin(BO)) == (True, False)
        for wrong in ("", "1234"):
            with pytest.raises(Refusal, match="not the PIN"):
                game.take_seat(ANN, wrong)
        assert game.take_seat(ANN, "86421357").find(Pin, ANN) is None


def test_a_pin_can_be_set_and_cleared_but_not_undone(game):
    game.set_pin(BO, "1234")
    assert game.has_pin(BO) and not game.undoable()
    with pytest.raises(Refusal, match="4 to 8 digits"):
        game.set_pin(BO, "12")
    game.set_pin(BO, "")
    assert game.take_seat(BO).seat == BO
