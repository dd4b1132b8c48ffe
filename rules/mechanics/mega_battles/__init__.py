"""Mega battles: many players at one table between turns, for a prize and no VP."""
