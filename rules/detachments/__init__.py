"""The detachment campaign: supply, movement, stacking, and what battles do to armies."""

from forlorn.rules.detachments import (
    aftermath,
    corrections,
    exploration,
    forces,
    income,
    intelligence,
    losses,
    movement,
    reporting,
    retreats,
    stacking,
    stratagems,
    supply,
)
from forlorn.rules.detachments.armies import (
    advice,
    casualties,
    extras,
    papers,
    redistribution,
    replacements,
    waivers,
)
from forlorn.rules.detachments.armies import corrections as army_corrections

MODULES = (
    forces.module,
    reporting.module,
    papers.module,
    waivers.module,
    income.module,
    # Purchases are delivered in this order, so units are replaced before they change detachment.
    supply.module,
    replacements.module,
    stratagems.module,
    redistribution.module,
    extras.module,
    advice.module,
    movement.module,
    exploration.module,
    intelligence.module,
    stacking.module,
    losses.module,
    casualties.module,
    aftermath.module,
    retreats.module,
    corrections.module,
    army_corrections.module,
)
