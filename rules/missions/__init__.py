"""The mission pack: eighteen missions for any battle, and a league with unit experience."""

from forlorn.rules.missions import (
    armies,
    assignment,
    casualties,
    choice,
    instructions,
    length,
    outlook,
    pairings,
    scoring,
)

# Every rule set has these, so that any battle can take a mission.
PACK_MODULES = (assignment.module, instructions.module)
LEAGUE_MODULES = (
    pairings.module,
    length.module,
    choice.module,
    scoring.module,
    armies.module,
    casualties.module,
    outlook.module,
)
