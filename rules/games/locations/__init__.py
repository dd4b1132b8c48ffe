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
from forlorn.rules.mechanics.features import placing
from forlorn.rules.mechanics.teams import choosing, standings
from forlorn.rules.mechanics.territory import features

MODULES = (
    places.module,
    control.module,
    arranging.module,
    benefits.module,
    ground.module,
    drada.module,
    wordings.module,
    standings.module,
    display.module,
    choosing.module,
    desk.module,
    features.module,
    placing.module,
)
