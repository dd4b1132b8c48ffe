"""Mega battles: many players at one table between turns, for a prize and no VP."""

from forlorn.rules.mega import battle, papers, rewards

MODULES = (battle.module, rewards.module, papers.module)
