"""The hooks that this mechanic calls."""

from collections.abc import Sequence

from forlorn.campaign.ruleset import Moment, Query

# A player has raised a flag on a territory: player, territory, and its former owner or "".
FLAG_RAISED: Moment[[str, str, str]] = Moment()
# These territories are that player's for good, and rivals' pieces must leave them.
EVICTED: Moment[[Sequence[str], str]] = Moment()
# Territories that a player may not enter, challenge or take, each with the reason.
CLOSED: Query[[str], tuple[str, str]] = Query()
# Further territories that a player's detachments may not enter or claim, each with the reason.
NO_ENTRY: Query[[str], tuple[str, str]] = Query()
# Empty territories on which a player may not place a flag, each with the reason.
UNCLAIMABLE: Query[[str], tuple[str, str]] = Query()
