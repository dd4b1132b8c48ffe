"""What the flag campaign tells a campaign that it is part of."""

from collections.abc import Sequence

from forlorn.campaign.modules import Moment

# These territories are that player's for good, and rivals' pieces must leave them.
EVICTED: Moment[[Sequence[str], str]] = Moment()
