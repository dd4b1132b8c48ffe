"""The hooks that units call."""

from forlorn.campaign.modules import Moment, Query
from forlorn.rules.mechanics.units.army_sheet import ArmySheet, ForceCard, ForceName
from forlorn.rules.mechanics.units.replacing import NewList

# As the turn pack is made: the seated player's, in a campaign that has them.
ARMY_SHEETS: Query[[], ArmySheet] = Query()
# As that player's army page is drawn: each of their forces, as far as the seat knows it.
FORCE_CARDS: Query[[str], ForceCard] = Query()
# Before one of that player's units is changed: how their list is kept, if it is. It is no secret.
LIST_KEEPERS: Query[[str], type[NewList]] = Query()

# Wherever a force is named: each of that player's.
FORCE_NAMES: Query[[str], ForceName] = Query()
# The force with that id has been given that name. Whoever keeps the force stores it.
FORCE_NAMED: Moment[[str, str]] = Moment()
