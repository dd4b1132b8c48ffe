"""What sentences ask of the blocks."""

from forlorn.campaign.modules import Query
from forlorn.rules.mechanics.battles.battle import Battle

# As a sentence about a battle is read: the army that this player has in it.
ARMY_IN: Query[[Battle, str], str] = Query()
