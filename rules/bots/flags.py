"""Bots in the flag campaign."""

from forlorn.campaign.prompts import Answer, Choose, PickTerritory
from forlorn.rules.bots.judgement import Mind, decide
from forlorn.rules.core.ground import owner, touching
from forlorn.rules.features.income import Tithe
from forlorn.rules.flags.challenges import Challenge
from forlorn.rules.flags.draft import DraftFlag
from forlorn.rules.flags.expansion import Expand


@decide.register(DraftFlag)
@decide.register(Expand)
def _settle(step: DraftFlag | Expand, prompt: PickTerritory, mind: Mind) -> Answer:
    """Prizes matter, and so does keeping together."""

    def score(territory: str) -> float:
        return mind.worth(territory) + 2.2 * bool(touching(mind.view, step.actor, territory))

    return mind.best(prompt.legal, score)


@decide.register
def _challenge(step: Challenge, prompt: PickTerritory, mind: Mind) -> Answer:
    view = mind.view

    def score(territory: str) -> float:
        flags = len(touching(view, step.actor, territory))
        lead = view.total(owner(view, territory), "vp") - view.total(step.actor, "vp")
        return mind.worth(territory) + 3 * bool(flags) + 0.3 * flags + 0.5 * (lead > 0)

    return mind.best(prompt.legal, score, 2) if prompt.legal and mind.chance(0.9) else None


@decide.register
def _tithe(step: Tithe, prompt: Choose, mind: Mind) -> Answer:
    return "take" if mind.chance(0.95) else "decline"
