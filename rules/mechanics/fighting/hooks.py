"""How other rules add to a force as it is drawn up."""

from forlorn.campaign.modules import Moment
from forlorn.rules.mechanics.battles.battle import Battle

# A side's `Muster` has been drawn up, and is not yet shown to the other.
MUSTERED: Moment[[Battle, str]] = Moment()
