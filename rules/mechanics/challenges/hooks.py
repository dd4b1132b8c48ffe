"""How other rules limit challenges, and learn of them."""

from forlorn.campaign.modules import Moment, Query
from forlorn.campaign.notes import Note
from forlorn.rules.mechanics.battles.battle import Battle

# Before a player is asked for a challenge: why they have none this turn.
CANNOT_CHALLENGE: Query[[str], str] = Query()
# As targets are offered: why a player cannot be challenged.
CANNOT_DEFEND: Query[[str], str] = Query()
# As a challenge is previewed: more to weigh, such as the forces on hand.
CHALLENGE_NOTES: Query[[Battle], Note] = Query()
# A challenge has been made, and its battle stands.
CHALLENGE_MADE: Moment[[Battle]] = Moment()
# As that player's targets are offered: more that they may not challenge for, with the reason.
SPARED: Query[[str], tuple[str, str]] = Query()
