"""Treachery and Honour: a battle for three or four, in a league or as a mega battle."""

from forlorn.rules.games.treachery import battle_sheet, entry, fixtures, missions
from forlorn.rules.games.treachery.companion import secrets, stages

BATTLE = (
    entry.module,
    missions.module,
    battle_sheet.module,
    fixtures.module,
    stages.module,
    secrets.module,
)
