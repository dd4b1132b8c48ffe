"""How other rules learn what becomes of a detachment."""

from forlorn.campaign.modules import Moment, Query
from forlorn.rules.mechanics.armies.forces import Detachment
from forlorn.rules.mechanics.battles.battle import Battle, Bonus

# A detachment has been wiped out, and is off the map.
ANNIHILATED: Moment[[Detachment]] = Moment()
# As a whole army's size is worked out: more or fewer points for that player in that battle.
EXTRA_POINTS: Query[[Battle, str], Bonus] = Query()
