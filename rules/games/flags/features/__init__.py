"""The features of the Forlorn system, and what holding them gives."""

from forlorn.rules.games.flags.features import income, outlaws, ruins
from forlorn.rules.mechanics.battles import ground_rolls, nominations
from forlorn.rules.mechanics.features import benefits, lapses, placing, uses
from forlorn.rules.mechanics.territory import features, worlds

MODULES = (
    features.module,
    placing.module,
    benefits.module,
    uses.module,
    income.module,
    ruins.module,
    outlaws.module,
    lapses.module,
    worlds.module,
    ground_rolls.module,
    nominations.module,
)
