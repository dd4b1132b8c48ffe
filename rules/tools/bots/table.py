"""The organiser's bot, which stands in for the games on the table.

The stronger army is the likelier to win: its chance is its share of the squared points on the
table, with stacked points counting in full. One game in ten is a draw.
"""

from collections.abc import Callable, Mapping

from forlorn.campaign.prompts import Answer, Form
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.mechanics.battles.hooks import POINTS
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.tools.bots.judgement import Mind, decide

DRAWS = 0.1

# Given "attacker", "defender" or "draw", it fills in its own module's boxes of the result.
Reporter = Callable[[Battle, str, Form, Mind], Mapping[str, Answer]]
_REPORTERS: list[Reporter] = []


def after_battle(reporter: Reporter) -> Reporter:
    _REPORTERS.append(reporter)
    return reporter


@decide.register
def _everyone_comes(step: TakeAttendance, prompt: Form, mind: Mind) -> Answer:
    return {}


@decide.register
def _fight(step: EnterResult, prompt: Form, mind: Mind) -> Answer:
    battle = mind.view.get(Battle, step.battle)
    attack = (sum(POINTS(mind.view, battle, battle.attacker)) or 1) ** 2
    defence = (sum(POINTS(mind.view, battle, battle.defender)) or 1) ** 2
    winner = "attacker" if mind.chance(attack / (attack + defence)) else "defender"
    outcome = "draw" if mind.chance(DRAWS) else winner
    answer: dict[str, Answer] = {"winner": outcome}
    for reporter in _REPORTERS:
        answer.update(reporter(battle, outcome, prompt, mind))
    return {field.key: answer[field.key] for field in prompt.fields if field.key in answer}
