"""The detachment campaign: supply, movement, stacking, and what battles do to armies."""

from forlorn.rules.detachments import (
    aftermath,
    exploration,
    forces,
    income,
    intelligence,
    losses,
    movement,
    reporting,
    retreats,
    stacking,
    supply,
)

MODULES = (
    forces.module,
    reporting.module,
    income.module,
    supply.module,
    movement.module,
    exploration.module,
    intelligence.module,
    stacking.module,
    losses.module,
    aftermath.module,
    retreats.module,
)
