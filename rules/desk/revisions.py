"""The answers, other than corrections, that revise something, and replay as that change alone."""

from collections.abc import Iterator
from dataclasses import asdict

from forlorn.campaign.amending.revising import STANDING, Standing
from forlorn.campaign.prompts import Answer
from forlorn.campaign.ruleset import Module
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View
from forlorn.rules.battles.entry import EnterResult
from forlorn.rules.desk.correction import Correction, defaults
from forlorn.rules.desk.people import Restyle
from forlorn.rules.house.change import ChangeRules
from forlorn.rules.house.choices import in_force
from forlorn.rules.treachery.entry import EnterScores

module = Module()


@module.adds(STANDING)
def _standing(view: View, step: Question, answer: Answer) -> Iterator[Standing]:
    match step:
        case Correction():
            yield Standing(step.standing(view, answer), by_difference=True)
        case EnterResult() | EnterScores() | Restyle():
            yield Standing(defaults(step.ask(view), answer))
        case ChangeRules():
            yield Standing(asdict(in_force(view)))
