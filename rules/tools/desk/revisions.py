"""The answers, other than corrections, that revise something, and replay as that change alone."""

from collections.abc import Iterator
from dataclasses import asdict

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer
from forlorn.campaign.replay.revising import STANDING, Standing
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.entry import ResultQuestion
from forlorn.rules.mechanics.corrections.correction import Correction, defaults
from forlorn.rules.tools.desk.styling import Restyle, RestyleOwn
from forlorn.rules.tools.house_rules.change import ChangeRules
from forlorn.rules.tools.house_rules.choices import in_force

module = Module()


@module.adds(STANDING)
def _standing(view: View, step: Question, answer: Answer) -> Iterator[Standing]:
    match step:
        case Correction():
            yield Standing(step.standing(view, answer), by_difference=True)
        case ResultQuestion() | Restyle() | RestyleOwn():
            yield Standing(defaults(step.ask(view), answer))
        case ChangeRules():
            yield Standing(asdict(in_force(view)))
