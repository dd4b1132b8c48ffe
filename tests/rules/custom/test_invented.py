"""No definition that passes the checker crashes, or reaches a dead end."""

import pytest

from tests.rules.custom.club import start
from tests.rules.custom.invented import play


@pytest.mark.parametrize("seed", range(6))
def test_a_random_definition_plays_to_its_end(seed):
    assert play(seed, ("sealed", "in_turn")[seed % 2]).view().clock.finished


def test_the_very_first_question_may_be_a_reminder():
    club = start(
        '[[rules]]\nname = "Lists"\nwhen = "campaign_begins"\n'
        'then = [{ do = "remind", to = "organiser", text = "Collect them." }]'
    )
    assert club.campaign.open_prompts().first().prompt.text == "Collect them."
