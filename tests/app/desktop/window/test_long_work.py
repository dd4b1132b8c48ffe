"""Long work that the table sets going: the rest of a replay, a turn's summary, or an opening."""

import pytest
from PySide6.QtWidgets import QApplication

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.engine import Campaign
from forlorn.campaign.replay.replaying import answers_waiting
from forlorn.campaign.storage.backups import backups_of
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.reports.status_json import status
from forlorn.rules.tools.bots.demo import demo_campaign
from tests.app import hands
from tests.app.driver import Driver


@pytest.fixture
def amended(qtbot, tmp_path):
    """It waits for turn 2's attendance, after which all its old answers fit again."""
    campaign = demo_campaign(RULE_SETS["flags"], players=3, turns=4, seed=1)
    campaign.save_as(tmp_path / "club.forlorn")
    before = scores(campaign)
    result = next(e for e, _ in campaign.journal.history() if e.step == "battles.result")
    question = OldQuestion(campaign, result.number)
    question.answers.remove(next(each for each in question.answers if each.turn == 2))
    Amendment(question, {"report": "Close"}).commit()
    assert campaign.view().turn == 2
    return Driver(qtbot, campaign), before


def scores(campaign):
    return [status(campaign.view())[key] for key in ("turn", "phase", "players", "territories")]


def test_a_replay_that_an_answer_sets_going_can_be_paused_and_carried_on(amended, progress_at_once):
    club, before = amended
    campaign = club.session.present
    waiting = answers_waiting(campaign.view())
    with hands.cancelling("Playing the later answers again", after=3):
        club.now.confirm()
    assert f"Old answers still to play again: {waiting - 3}." in club.words()
    assert club.session.prompts == [] and not club.curtain_is_down
    club.now.confirm()
    assert "The replay is paused" not in club.words()
    assert scores(campaign) == before


def test_a_replay_that_is_paused_in_a_later_turn_shows_no_reveal_or_summary(
    amended, progress_at_once
):
    club, _ = amended
    with hands.cancelling("Playing the later", after=answers_waiting(club.session.view) - 5):
        club.now.confirm()
    session = club.session
    assert session.view.turn == 4 and (session.reveal, session.week) == (None, None)


def test_a_replay_that_was_cut_short_goes_on_when_the_file_is_opened(
    qtbot, amended, progress_at_once
):
    club, before = amended
    path = club.session.present.path
    with hands.cancelling("Playing the later answers again", after=3):
        club.now.confirm()
    club.window.close_campaign()
    with Campaign.open(path, RULE_SETS) as campaign:
        assert campaign.view().turn == 2
    club.window.open_path(path)
    qtbot.waitUntil(lambda: not answers_waiting(club.session.view))
    assert scores(club.session.present) == before


def test_a_replay_sums_up_only_its_last_turn_and_pushes_out_no_backup(amended):
    club, _ = amended
    club.now.confirm()
    assert club.session.week.title == "Turn 4 is over"
    assert {line.turn for line in club.session.news} == {4, 5}
    club.session.present.backups.wait()
    assert [each.why for each in backups_of(club.session.present.path)] == ["before an amendment"]


def test_a_cancelled_summary_leaves_the_answer_saved(amended, progress_at_once):
    club, before = amended
    with hands.cancelling("Summing up the turn"):
        club.now.confirm()
    assert club.session.week is None
    assert scores(club.session.present) == before
    assert QApplication.overrideCursor() is None


def test_a_cancelled_opening_leaves_the_other_campaign_open(amended, tmp_path, progress_at_once):
    club, _ = amended
    with demo_campaign(RULE_SETS["flags"], players=3, turns=1, seed=2) as other:
        other.save_as(tmp_path / "other.forlorn")
    with hands.cancelling("Opening the campaign"):
        assert not club.window.open_path(tmp_path / "other.forlorn")
    assert club.session.present.path.name == "club.forlorn"
    assert club.session.view.turn == 2
