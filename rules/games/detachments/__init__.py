"""The detachment campaign: supply, movement, stacking, and what battles do to armies."""

from forlorn.rules.games.detachments import stratagems
from forlorn.rules.mechanics.armies import corrections as army_corrections
from forlorn.rules.mechanics.armies import forces, waivers
from forlorn.rules.mechanics.economy import (
    extras,
    income,
    redistribution,
    replacements,
    suggestions,
    supply,
)
from forlorn.rules.mechanics.fighting import casualties, dice_losses, losses, retreats, stacking
from forlorn.rules.mechanics.movement import (
    aftermath,
    corrections,
    display,
    force_cards,
    marching,
    unit_display,
)
from forlorn.rules.mechanics.scouting import exploration, intelligence

MODULES = (
    forces.module,
    force_cards.module,
    display.module,
    unit_display.module,
    waivers.module,
    income.module,
    # Purchases are delivered in this order, so units are replaced before they change detachment.
    supply.module,
    replacements.module,
    stratagems.module,
    redistribution.module,
    extras.module,
    suggestions.module,
    marching.module,
    exploration.module,
    intelligence.module,
    stacking.module,
    losses.module,
    casualties.module,
    dice_losses.module,
    aftermath.module,
    retreats.module,
    corrections.module,
    army_corrections.module,
)
