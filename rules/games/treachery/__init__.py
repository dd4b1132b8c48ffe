"""Treachery and Honour: a battle for three or four, in a league or as a mega battle."""

from forlorn.rules.games.treachery import battle_sheet, entry, fixtures
from forlorn.rules.games.treachery.companion import secrets, stages

BATTLE = (entry.module, battle_sheet.module, fixtures.module, stages.module, secrets.module)
