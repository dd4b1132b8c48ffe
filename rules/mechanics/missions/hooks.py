"""How other rules learn of a battle's mission."""

from forlorn.campaign.modules import Moment
from forlorn.rules.mechanics.battles.battle import Battle

# The battle's mission has been set, changed or taken away.
MISSION_GIVEN: Moment[[Battle]] = Moment()
