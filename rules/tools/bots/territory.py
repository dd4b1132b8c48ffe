"""Bots that draft, expand and challenge."""

from collections.abc import Iterator
from itertools import chain

from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.view import View
from forlorn.rules.mechanics.challenges.challenging import Challenge
from forlorn.rules.mechanics.expansion.draft import DraftFlag
from forlorn.rules.mechanics.expansion.expanding import Expand
from forlorn.rules.mechanics.territory.control import control, flags_of
from forlorn.rules.tools.judgement import Bot, Mind

bot = Bot()


def _beside_flags(view: View, player: str) -> Iterator[str]:
    """Each territory, once for every flag of the player's that it touches."""
    return chain.from_iterable(map(view.map.neighbours, flags_of(view, player)))


@bot.answers(DraftFlag, Expand)
def _settle(step: DraftFlag | Expand, prompt: PickTerritory, mind: Mind) -> Answer:
    """Prizes matter, and so does keeping together."""
    beside, worth = set(_beside_flags(mind.view, step.actor)), mind.worth
    scores = [worth[each] + 2.2 if each in beside else worth[each] for each in prompt.legal]
    return mind.highest(prompt.legal, scores)


@bot.answers(Challenge)
def _challenge(step: Challenge, prompt: PickTerritory, mind: Mind) -> Answer:
    if not (prompt.legal and mind.chance(0.9)):
        return None
    view = mind.view
    held, worth, vp = control(view).holders, mind.worth, view.total(step.actor, "vp")
    ahead = {rival.id: 0.5 * (view.total(rival.id, "vp") > vp) for rival in view.players}
    beside: dict[str, float] = dict.fromkeys(prompt.legal, 0)
    for territory in filter(beside.__contains__, _beside_flags(view, step.actor)):
        beside[territory] = (beside[territory] or 3) + 0.3
    scores = [worth[each] + near + ahead[held[each]] for each, near in beside.items()]
    return mind.highest(prompt.legal, scores, 2)
