"""The organiser's bot, which stands in for the games on the table.

The stronger army is the likelier to win: its chance is its share of the squared points on the
table, with stacked points counting in full. One game in ten is a draw.
"""

from forlorn.campaign.prompts import Answer, Form
from forlorn.rules.battles.battle import Battle
from forlorn.rules.battles.entry import EnterResult
from forlorn.rules.bots.judgement import Mind, decide
from forlorn.rules.core.attendance import TakeAttendance
from forlorn.rules.detachments.engagements import muster_of

DRAWS = 0.1


@decide.register
def _everyone_comes(step: TakeAttendance, prompt: Form, mind: Mind) -> Answer:
    return {}


@decide.register
def _fight(step: EnterResult, prompt: Form, mind: Mind) -> Answer:
    battle = mind.view.get(Battle, step.battle)
    roles = dict(zip(("attacker", "defender"), battle.sides, strict=True))
    musters = {role: muster_of(mind.view, battle, player) for role, player in roles.items()}
    might = {r: (m.points + m.support_points) ** 2 if m else 1 for r, m in musters.items()}
    winner = "attacker" if mind.chance(might["attacker"] / sum(might.values())) else "defender"
    answer: dict[str, Answer] = {"winner": "draw" if mind.chance(DRAWS) else winner}

    for role, muster in musters.items():
        if muster:
            low, high = (0.05, 0.35) if role == answer["winner"] else (0.2, 0.65)
            share = mind.generator.uniform(low, high)
            answer[f"{role}_losses"] = int(muster.points * share) // 5 * 5
            answer[f"{role}_support_losses"] = int(muster.support_points * share) // 5 * 5
    return {field.key: answer[field.key] for field in prompt.fields if field.key in answer}
