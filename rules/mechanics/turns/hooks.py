"""The calendar's moments, and what decides when a campaign ends and who has won."""

from forlorn.campaign.modules import Moment, Query
from forlorn.campaign.steps import Step

# Attendance has been taken, and somebody is away.
MARKED_AWAY: Moment[[]] = Moment()

# The clock has moved on, and the first phase is still to come.
TURN_BEGAN: Moment[[]] = Moment()
# It is known who is playing, and no order has been given.
TURN_OPENED: Moment[[]] = Moment()
# After the last phase: steps to be taken before the turn ends.
LAST_STEPS: Query[[], Step] = Query()
# The turn's last phase is over.
TURN_ENDED: Moment[[]] = Moment()
# The winners have been named.
CAMPAIGN_ENDED: Moment[[]] = Moment()
# Between phases: whether the campaign is decided early. If so, no further phase is played.
DECIDED: Query[[], bool] = Query()
# Whenever its length is needed: a turn after which the rules end it, unless the option is sooner.
LAST_TURN: Query[[], int] = Query()
# Whenever players are ranked: by what, the weightiest first. More is better.
MERITS: Query[[str], int] = Query()
# As the winners are named: the sides that have won, where players win together.
VICTORS: Query[[], str] = Query()
