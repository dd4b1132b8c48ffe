"""The hooks that this mechanic calls."""

from forlorn.campaign.ruleset import Query
from forlorn.rules.mechanics.events.edge import Edge

# The edges that a player has now, wherever they hold.
EDGES: Query[[str], Edge] = Query()
