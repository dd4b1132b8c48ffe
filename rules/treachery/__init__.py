"""Treachery and Honour: a battle for three or four, in a league or as a mega battle."""

from forlorn.rules.treachery import entry, fixtures, papers
from forlorn.rules.treachery.companion import secrets, stages

BATTLE = (entry.module, papers.module, fixtures.module, stages.module, secrets.module)
