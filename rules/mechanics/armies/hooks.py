"""The hooks that this mechanic calls."""

from forlorn.campaign.ruleset import Moment
from forlorn.rules.mechanics.armies.forces import Detachment

ANNIHILATED: Moment[[Detachment]] = Moment()
