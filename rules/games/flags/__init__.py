"""The flag campaign: the draft, challenges and their spoils, expansion and scoring."""

from forlorn.rules.mechanics.challenges import challenging, spoils
from forlorn.rules.mechanics.expansion import expanding
from forlorn.rules.mechanics.scoring import victory_points

MODULES = (victory_points.module, challenging.module, spoils.module, expanding.module)
