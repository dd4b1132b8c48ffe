"""Bots in the flag campaign."""

from collections import Counter
from itertools import chain

from forlorn.campaign.prompts import Answer, Choose, PickTerritory
from forlorn.campaign.view import View
from forlorn.rules.bots.judgement import Mind, decide
from forlorn.rules.core.ground import flags_of, owners
from forlorn.rules.features.income import Tithe
from forlorn.rules.flags.challenges import Challenge
from forlorn.rules.flags.draft import DraftFlag
from forlorn.rules.flags.expansion import Expand


def _flags_beside(view: View, player: str) -> Counter[str]:
    """How many of the player's flags touch each territory."""
    return Counter(chain.from_iterable(map(view.map.neighbours, flags_of(view, player))))


@decide.register(DraftFlag)
@decide.register(Expand)
def _settle(step: DraftFlag | Expand, prompt: PickTerritory, mind: Mind) -> Answer:
    """Prizes matter, and so does keeping together."""
    beside, worth = _flags_beside(mind.view, step.actor), mind.worth
    return mind.best(prompt.legal, lambda territory: worth(territory) + 2.2 * (territory in beside))


@decide.register
def _challenge(step: Challenge, prompt: PickTerritory, mind: Mind) -> Answer:
    view = mind.view
    beside, held, worth = _flags_beside(view, step.actor), owners(view), mind.worth
    vp = {player.id: view.total(player.id, "vp") for player in view.players}

    def score(territory: str) -> float:
        flags, ahead = beside.get(territory, 0), vp[held[territory]] > vp[step.actor]
        return worth(territory) + 3 * (flags > 0) + 0.3 * flags + 0.5 * ahead

    return mind.best(prompt.legal, score, 2) if prompt.legal and mind.chance(0.9) else None


@decide.register
def _tithe(step: Tithe, prompt: Choose, mind: Mind) -> Answer:
    return "take" if mind.chance(0.95) else "decline"
