"""What sentences ask of the blocks."""

from typing import TYPE_CHECKING

from forlorn.campaign.modules import Query
from forlorn.rules.mechanics.battles.battle import Battle, Bonus

if TYPE_CHECKING:
    from forlorn.rules.custom.schema.definition import Definition

# As a sentence about a battle is read: the army that this player has in it.
ARMY_IN: Query[[Battle, str], str] = Query()
# As a figure is modified in a battle: a block's own, given the figure, a player and the battle.
BONUSES: Query[[str, str, str], Bonus] = Query()
# When a shipped game first reads its sentences: those, as a definition.
LENT_DEFINITION: Query[[], "Definition"] = Query()
