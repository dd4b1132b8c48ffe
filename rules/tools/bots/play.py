"""Bots answering a campaign's prompts through the real engine."""

from collections.abc import Callable
from functools import cache
from random import Random

from forlorn.campaign.asking import Asked
from forlorn.campaign.engine import Campaign
from forlorn.campaign.orders.sitting import Seal
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import ORGANISER, UMPIRE
from forlorn.campaign.steps import Question
from forlorn.rules.tools.bots.usual import USUAL
from forlorn.rules.tools.judgement import Bot, Mind


def _mind(bot: Bot, campaign: Campaign, actor: str, generator: Random) -> Mind:
    # The organiser's bot plays out the games, where both armies are on the table.
    return Mind(bot, campaign.view(UMPIRE if actor == ORGANISER else actor), generator)


def bot_answer(campaign: Campaign, asked: Asked, generator: Random) -> Answer:
    return _answer(asked, _mind(campaign.rules.bot() or USUAL, campaign, asked.actor, generator))


def _answer(asked: Asked, mind: Mind) -> Answer:
    assert asked.prompt
    if type(asked.step) is Seal:
        return {}  # it keeps the usual standing orders
    if asked.slot:
        mind = Mind(mind.bot, asked.slot.view, mind.generator)
    return mind.answer(asked.step, asked.prompt)


def play(campaign: Campaign, generator: Random, until: Callable[[Asked], bool]) -> None:
    """Play on until the next prompt is one to stop at, or the campaign is over."""
    bot: Bot = campaign.rules.bot() or USUAL
    mind_of = cache(lambda actor: _mind(bot, campaign, actor, generator))
    while (asked := (prompts := campaign.open_prompts()).first()) and not until(asked):
        for offer in prompts.offers(bot.temptations) if bot.temptations else ():
            assert isinstance(offer.step, Question)
            tempts = bot.temptations[type(offer.step)](offer.step, mind_of(offer.step.actor))
            if tempts and (tempting := prompts.find(offer.id)):
                asked = tempting
                break
        campaign.respond(asked, _answer(asked, mind_of(asked.actor)))
