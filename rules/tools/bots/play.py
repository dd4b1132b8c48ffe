"""Bots answering a campaign's prompts through the real engine."""

from collections.abc import Callable
from functools import cache
from random import Random

from forlorn.campaign.asking import Asked
from forlorn.campaign.engine import Campaign
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import ORGANISER, UMPIRE
from forlorn.campaign.steps import Question
from forlorn.rules.games.detachments import bot as detachments
from forlorn.rules.games.flags import bot as flags
from forlorn.rules.games.flags.agendas import bot
from forlorn.rules.games.locations import bot as locations
from forlorn.rules.games.missions import bot as missions
from forlorn.rules.games.treachery import bot as treachery
from forlorn.rules.tools.bots import companion, table
from forlorn.rules.tools.bots.judgement import Mind, decide, is_tempting

# Importing these registers their judgements.
JUDGEMENTS = (bot, companion, detachments, flags, locations, missions, table, treachery)

_judgement_of: Callable[[type], Callable[..., Answer]] = cache(decide.dispatch)


def _mind(campaign: Campaign, actor: str, generator: Random) -> Mind:
    # The organiser's bot plays out the games, where both armies are on the table.
    return Mind(campaign.view(UMPIRE if actor == ORGANISER else actor), generator)


def bot_answer(campaign: Campaign, asked: Asked, generator: Random) -> Answer:
    return _answer(asked, _mind(campaign, asked.actor, generator))


def _answer(asked: Asked, mind: Mind) -> Answer:
    return _judgement_of(type(asked.step))(asked.step, asked.prompt, mind)


def play(campaign: Campaign, generator: Random, until: Callable[[Asked], bool]) -> None:
    """Play on until the next prompt is one to stop at, or the campaign is over."""
    mind_of = cache(lambda actor: _mind(campaign, actor, generator))
    minded = set(is_tempting.registry)
    while (asked := (prompts := campaign.open_prompts()).first()) and not until(asked):
        for offer in prompts.offers(minded):
            assert isinstance(offer.step, Question)
            tempts = is_tempting(offer.step, mind_of(offer.step.actor))
            if tempts and (tempting := prompts.find(offer.id)):
                asked = tempting
                break
        campaign.answer(asked.id, _answer(asked, mind_of(asked.actor)))
