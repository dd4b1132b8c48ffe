"""Rosters and their units, and reading one from the files that players bring."""
