"""The hooks that the companion calls."""

from forlorn.campaign.modules import Moment, Query
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.script import Event, Script

# When the companion or a form needs it: the script of a battle's mission, if it has one.
SCRIPTS: Query[[Battle], Script] = Query()
# Likewise: what the ground adds. Its length and scoring serve a battle that has no mission.
GROUND_SCRIPTS: Query[[Battle], Script] = Query()
# A count is being checked: how many units that player has, if their list is open.
UNITS_LISTED: Query[[Battle, str], int] = Query()
# The scoreboard is being drawn: a few words on that player, such as "4 CP".
SIDE_FACTS: Query[[Battle, str], str] = Query()

# The battle has come to this stage of its course, which lasts until all that is asked is answered.
STAGE_BEGUN: Moment[[Battle, str]] = Moment()
# An event with a `special` is due.
SPECIAL_ROLL: Moment[[Battle, Event]] = Moment()
