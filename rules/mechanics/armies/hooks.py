"""How other rules learn what becomes of a detachment."""

from forlorn.campaign.modules import Moment
from forlorn.rules.mechanics.armies.forces import Detachment

# A detachment has been wiped out, and is off the map.
ANNIHILATED: Moment[[Detachment]] = Moment()
