"""The organiser's bot, which stands in for the games on the table.

The stronger army is the likelier to win: its chance is its share of the squared points on the
table, with stacked points counting in full. One game in ten is a draw.
"""

from forlorn.campaign.prompts import Answer, Form
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.mechanics.fixtures.fixing import ChooseFixtures
from forlorn.rules.mechanics.fixtures.fixture_rules import BATTLE_MISSIONS
from forlorn.rules.mechanics.fixtures.sizes import on_table
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.tools.judgement import Bot, Mind

DRAWS = 0.1

bot = Bot()


@bot.answers(TakeAttendance, ChooseFixtures)
def _as_proposed(step: TakeAttendance | ChooseFixtures, prompt: Form, mind: Mind) -> Answer:
    return {}


@bot.answers(EnterResult)
def _fight(step: EnterResult, prompt: Form, mind: Mind) -> Answer:
    battle = mind.view.get(Battle, step.battle)
    attack = (sum(on_table(mind.view, battle, battle.attacker)) or 1) ** 2
    defence = (sum(on_table(mind.view, battle, battle.defender)) or 1) ** 2
    winner = "attacker" if mind.chance(attack / (attack + defence)) else "defender"
    outcome = "draw" if mind.chance(DRAWS) else winner
    answer: dict[str, Answer] = {"winner": outcome}
    for reporter in mind.bot.reporters:
        answer.update(reporter(battle, outcome, prompt, mind))
    return {field.key: answer[field.key] for field in prompt.fields if field.key in answer}


@bot.after_battle
def _score(battle: Battle, outcome: str, prompt: Form, mind: Mind) -> dict[str, Answer]:
    # Where a score decides nothing, the winner alone is given, and can be amended alone.
    keys = (field.key for field in prompt.fields)
    if BATTLE_MISSIONS.name in mind.view.rules.options or "attacker_score" not in keys:
        return {f"{role}_score": 0 for role in battle.roles}  # in place of any entered before
    lower, margin = mind.generator.randint(0, 6), mind.generator.randint(1, 5)
    return {f"{role}_score": lower + margin * (role == outcome) for role in battle.roles}
