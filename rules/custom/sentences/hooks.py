"""What sentences ask of the blocks."""

from forlorn.campaign.modules import Query
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.mechanics.battles.battle import Battle, Bonus

# As a sentence about a battle is read: the army that this player has in it.
ARMY_IN: Query[[Battle, str], str] = Query()
# As a figure's modifiers are gathered: a block's own, given the figure, a player and a battle.
BONUSES: Query[[str, str, str], Bonus] = Query()
# When a shipped game first reads its sentences: those, as a definition.
LENT_DEFINITION: Query[[], Definition] = Query()
