"""Bots answering a campaign's prompts through the real engine."""

from collections.abc import Callable
from random import Random

from forlorn.campaign.asking import Asked
from forlorn.campaign.engine import Campaign
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import ORGANISER, UMPIRE
from forlorn.rules.bots import (
    agendas,
    companion,
    detachments,
    flags,
    locations,
    missions,
    table,
    treachery,
)
from forlorn.rules.bots.judgement import Mind, decide, is_tempting

# Importing these registers their judgements.
JUDGEMENTS = (agendas, companion, detachments, flags, locations, missions, table, treachery)


def _mind(campaign: Campaign, asked: Asked, generator: Random) -> Mind:
    # The organiser's bot plays out the games, where both armies are on the table.
    seat = UMPIRE if asked.actor == ORGANISER else asked.actor
    return Mind(campaign.view(seat), generator)


def bot_answer(campaign: Campaign, asked: Asked, generator: Random) -> Answer:
    return decide(asked.step, asked.prompt, _mind(campaign, asked, generator))


def play(campaign: Campaign, generator: Random, until: Callable[[Asked], bool]) -> None:
    """Play on until the next prompt is one to stop at, or the campaign is over."""
    while (prompts := campaign.prompts(UMPIRE)) and not until(prompts[0]):
        extras = (a for a in prompts[1:] if is_tempting(a.step, _mind(campaign, a, generator)))
        asked = next(extras, prompts[0])
        campaign.answer(asked.id, bot_answer(campaign, asked, generator))
