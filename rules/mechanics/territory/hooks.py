"""How other rules close ground, and learn that it has changed hands."""

from forlorn.campaign.modules import Moment, Query

# A player has raised a flag on a territory: player, territory, and its former owner or "".
FLAG_RAISED: Moment[[str, str, str]] = Moment()
# Whenever ground is offered: what a player may not enter, challenge or take, each with the reason.
CLOSED: Query[[str], tuple[str, str]] = Query()
# As routes are found: what else a player's detachments may not enter or claim, with the reason.
NO_ENTRY: Query[[str], tuple[str, str]] = Query()
# As a flag is placed: empty territories that a player may not have, each with the reason.
UNCLAIMABLE: Query[[str], tuple[str, str]] = Query()
# Whenever features are read: a territory, and one that the club has put there.
ADDED_FEATURES: Query[[], tuple[str, str]] = Query()
# Likewise: those that the club has taken out of play, wherever they stand.
HIDDEN_FEATURES: Query[[], str] = Query()
