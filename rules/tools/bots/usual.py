"""The bot that plays the mechanics. A game's own bot builds on it."""

from forlorn.rules.tools.bots import armies, mega_battles, movement, table, territory
from forlorn.rules.tools.judgement import Bot

USUAL = Bot(territory.bot, movement.bot, armies.bot, mega_battles.bot, table.bot)
