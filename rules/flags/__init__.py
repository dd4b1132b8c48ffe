"""The flag campaign: the draft, challenges and their spoils, expansion and scoring."""

from forlorn.rules.flags import challenges, expansion, scoring, spoils

MODULES = (scoring.module, challenges.module, spoils.module, expansion.module)
