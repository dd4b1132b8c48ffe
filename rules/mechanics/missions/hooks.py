"""How other rules learn of a battle's mission."""

from forlorn.campaign.modules import Moment, Query
from forlorn.rules.mechanics.battles.battle import Battle

# The battle's mission has been set, changed or taken away.
MISSION_GIVEN: Moment[[Battle]] = Moment()
# As the missions are being changed: the id of each battle, filed or not, with its mission's.
MISSIONS_IN_USE: Query[[], tuple[str, str]] = Query()
