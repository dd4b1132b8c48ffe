"""The organiser's bot calls a mega battle every few turns, and makes up its finish."""

from typing import Final

from forlorn.campaign.prompts import Answer, Form
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.mega_battles.battle import CallMegaBattle, EnterFinish
from forlorn.rules.mechanics.mega_battles.hooks import NOT_NOW
from forlorn.rules.mechanics.mega_battles.records import MEGA
from forlorn.rules.mechanics.mega_battles.scenarios import MEGA_RULES, OWN, PLANETSTRIKE
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.tools.judgement import Bot, Mind

TURNS_BETWEEN_MEGA_BATTLES: Final = 3

bot = Bot()


@bot.takes_up(CallMegaBattle)
def _time_for_a_mega_battle(step: CallMegaBattle, mind: Mind) -> bool:
    turn = mind.view.turn
    due = turn > 1 and turn % TURNS_BETWEEN_MEGA_BATTLES == 1
    return due and not any(battle.kind == MEGA for battle in battles_since(mind.view, turn))


@bot.answers(CallMegaBattle)
def _call(step: CallMegaBattle, prompt: Form, mind: Mind) -> Answer:
    usual = (id for id in MEGA_RULES(mind.view).battles if id not in (OWN, PLANETSTRIKE))
    scenario = mind.generator.choice([id for id in usual if not NOT_NOW(mind.view, id)])
    return {"scenario": scenario, "prize": "The warlord re-rolls one die in each battle."}


@bot.answers(EnterFinish)
def _finish(step: EnterFinish, prompt: Form, mind: Mind) -> Answer:
    """The armies are equal, so every order is as likely as any other."""
    entrants = present(mind.view)
    players = [each for each in mind.view.get(Battle, step.battle).sides if each in entrants]
    if len(players) < 2:
        return {"outcome": "off"}
    return {"order": mind.generator.sample(players, len(players))}
