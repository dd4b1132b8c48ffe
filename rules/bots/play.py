"""Bots answering a campaign's prompts through the real engine."""

from collections.abc import Callable
from random import Random

from forlorn.campaign.asking import Asked
from forlorn.campaign.engine import Campaign
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import ORGANISER, UMPIRE
from forlorn.campaign.steps import Question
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


def _mind(campaign: Campaign, actor: str, generator: Random) -> Mind:
    # The organiser's bot plays out the games, where both armies are on the table.
    return Mind(campaign.view(UMPIRE if actor == ORGANISER else actor), generator)


def bot_answer(campaign: Campaign, asked: Asked, generator: Random) -> Answer:
    return decide(asked.step, asked.prompt, _mind(campaign, asked.actor, generator))


def play(campaign: Campaign, generator: Random, until: Callable[[Asked], bool]) -> None:
    """Play on until the next prompt is one to stop at, or the campaign is over."""

    def tempts(step: Question) -> bool:
        minded = type(step) in is_tempting.registry
        return minded and is_tempting(step, _mind(campaign, step.actor, generator))

    while (first := next(iter(prompts := campaign.open_prompts()), None)) and not until(first):
        asked = next(prompts.optional(tempts), first)
        campaign.answer(asked.id, bot_answer(campaign, asked, generator))
