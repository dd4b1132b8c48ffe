"""The mission pack: eighteen missions for any battle, and a league with unit experience."""

from forlorn.rules.games.missions import (
    armies,
    army_display,
    casualties,
    choice,
    corrections,
    length,
    pairings,
    scoring,
)
from forlorn.rules.mechanics import league

LEAGUE_MODULES = (
    corrections.module,
    length.module,
    *league.MODULES,
    pairings.module,
    choice.module,
    scoring.module,
    armies.module,
    casualties.module,
    army_display.module,
)
