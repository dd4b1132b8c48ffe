"""Bots on the Forlorn map play both campaigns."""

from forlorn.rules.games.detachments.bot import bot as detachments
from forlorn.rules.games.flags.bot import bot as flags
from forlorn.rules.tools.judgement import Bot

bot = Bot(flags, detachments)
