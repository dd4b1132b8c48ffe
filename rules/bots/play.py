"""Bots answering a campaign's prompts through the real engine."""

from collections.abc import Callable
from random import Random

from forlorn.campaign.asking import Asked
from forlorn.campaign.engine import Campaign
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import ORGANISER, UMPIRE
from forlorn.rules.bots import detachments, flags, table
from forlorn.rules.bots.judgement import Mind, decide

# Importing these registers their judgements.
JUDGEMENTS = (detachments, flags, table)


def bot_answer(campaign: Campaign, asked: Asked, generator: Random) -> Answer:
    # The organiser's bot plays out the games, where both armies are on the table.
    seat = UMPIRE if asked.actor == ORGANISER else asked.actor
    return decide(asked.step, asked.prompt, Mind(campaign.view(seat), generator))


def play(campaign: Campaign, generator: Random, until: Callable[[Asked], bool]) -> None:
    """Play on until the next prompt is one to stop at, or the campaign is over."""
    while (prompts := campaign.prompts(UMPIRE)) and not until(prompts[0]):
        campaign.answer(prompts[0].id, bot_answer(campaign, prompts[0], generator))
