"""Bots in the flag campaign."""

from forlorn.campaign.prompts import Answer, Choose
from forlorn.rules.games.flags.agendas.bot import bot as warlords
from forlorn.rules.games.flags.features.income import Tithe
from forlorn.rules.tools.bots.usual import USUAL
from forlorn.rules.tools.judgement import Bot, Mind

bot = Bot(
    warlords, USUAL, prizes={"hive_city": 3, "spaceport": 2, "drug_laboratory": 3, "ruins": 1.5}
)


@bot.answers(Tithe)
def _tithe(step: Tithe, prompt: Choose, mind: Mind) -> Answer:
    return "take" if mind.chance(0.95) else "decline"
