"""The hooks that units call."""

from forlorn.campaign.modules import Query
from forlorn.rules.mechanics.units.army_sheet import ArmySheet

# As the turn pack is made: the seated player's, in a campaign that has them.
ARMY_SHEETS: Query[[], ArmySheet] = Query()
