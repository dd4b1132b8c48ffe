"""Five locations: two sides contest control points, and each place has rules of its own."""

from forlorn.rules.games.locations import (
    arranging,
    benefits,
    control,
    desk,
    display,
    drada,
    ground,
    places,
    wordings,
)

MODULES = (
    places.module,
    control.module,
    arranging.module,
    benefits.module,
    ground.module,
    drada.module,
    wordings.module,
    display.module,
    desk.module,
)
