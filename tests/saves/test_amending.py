"""A save from the first release can be amended, however the rules have been fixed since."""

import lzma
from pathlib import Path
from random import Random

import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import UMPIRE, LogLine
from forlorn.campaign.replay.answers import OldAnswer
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.desk.preview import preview
from tests.rules.random_play.test_amending import another_winner
from tests.rules.random_play.test_desk import answers, play

FIRST_SIX = ("forlorn", "flags", "detachments", "locations", "missions", "treachery")


@pytest.mark.parametrize("rules", FIRST_SIX)
def test_an_answer_is_amended_and_the_campaign_plays_to_its_end(rules, tmp_path):
    path = tmp_path / "c.forlorn"
    path.write_bytes(
        lzma.decompress(Path(__file__).with_name(f"{rules}-1.forlorn.xz").read_bytes())
    )
    with Campaign.open(path, RULE_SETS) as saved:
        given = answers(saved)
        if entry := next((each for each in given if each.step.endswith(".result")), None):
            question = OldQuestion(saved, entry.number)
            answer = question.asked.prompt.check(another_winner(entry.answer))
        else:  # nobody has fought yet, so a detachment stays where it was
            entry = next(each for each in given if each.step.endswith(".move") and each.answer)
            question, answer = OldQuestion(saved, entry.number), []
        amendment = Amendment(question, answer)
        amendment.commit("Wrong sheet")
        assert any(each.title.startswith("The log") for each in preview(amendment))
    with Campaign.open(path, RULE_SETS) as saved:
        assert any("Wrong sheet" in line.text for line in saved.view().filed(LogLine))
        pages = MemoryJournal(saved.journal.history(), saved.head)
        campaign = Campaign(saved.rules, saved.map, pages, Random(1))
        assert faults(saved) == []
    play(campaign, 1)
    assert campaign.view().clock.finished and not campaign.view(UMPIRE).all(OldAnswer)
    assert faults(campaign) == []
