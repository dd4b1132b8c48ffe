"""The organiser's desk: people who come and go, and corrections from today."""

from forlorn.rules.tools.desk import (
    effects,
    friendlies,
    ground,
    leaving,
    people,
    preview,
    revisions,
    sheets,
    skipping,
    totals,
)

# In the order of their menus.
MODULES = (
    people.module,
    leaving.module,
    ground.module,
    totals.module,
    effects.module,
    skipping.module,
    friendlies.module,
    preview.module,
    revisions.module,
    sheets.module,
)
