"""A league: who plays whom each turn, what a result is worth, and how the table is ordered."""

from forlorn.rules.mechanics.league import limit, pairing, standings

MODULES = (pairing.module, standings.module, limit.module)
