"""The hooks that this mechanic calls."""

from forlorn.campaign.ruleset import Moment, Query

MARKED_AWAY: Moment[[]] = Moment()


TURN_BEGAN: Moment[[]] = Moment()
TURN_ENDED: Moment[[]] = Moment()
CAMPAIGN_ENDED: Moment[[]] = Moment()
# Whether the campaign is decided before its last turn. If so, no further phase is played.
DECIDED: Query[[], bool] = Query()
# A turn after which the rules end the campaign, if the option has not ended it sooner.
LAST_TURN: Query[[], int] = Query()
# What a player is ranked by, the weightiest first. More is better.
MERITS: Query[[str], int] = Query()
# The names of the sides that have won, where players win together.
VICTORS: Query[[], str] = Query()
