"""The organiser's bot makes up a score that suits the result."""

from forlorn.campaign.prompts import Answer, Form
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.terms import script_of
from forlorn.rules.tools.bots.judgement import Mind
from forlorn.rules.tools.bots.table import after_battle


@after_battle
def _score(battle: Battle, outcome: str, prompt: Form, mind: Mind) -> dict[str, Answer]:
    if script_of(mind.view, battle) is None:
        return {}
    lower, margin = mind.generator.randint(0, 6), mind.generator.randint(1, 5)
    return {f"{role}_score": lower + margin * (role == outcome) for role in battle.roles}
