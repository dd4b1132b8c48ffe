"""The table companion: it follows a battle's script round by round, and hands in the result."""

from forlorn.rules.mechanics.companion import keeping, scores

MODULES = (scores.module, keeping.module)
