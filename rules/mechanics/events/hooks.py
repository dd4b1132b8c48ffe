"""How other rules give players edges in battle."""

from forlorn.campaign.modules import Query
from forlorn.rules.mechanics.events.edge import Edge

# For a battle's terms and a briefing: the edges that a player has now, wherever they hold.
EDGES: Query[[str], Edge] = Query()
