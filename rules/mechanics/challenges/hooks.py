"""The hooks that this mechanic calls."""

from forlorn.campaign.notes import Note
from forlorn.campaign.ruleset import Moment, Query
from forlorn.rules.mechanics.battles.battle import Battle

# Why a player has no challenge this turn, and why a player cannot be challenged.
CANNOT_CHALLENGE: Query[[str], str] = Query()
CANNOT_DEFEND: Query[[str], str] = Query()
# More for a challenger to weigh, such as the forces on hand.
CHALLENGE_NOTES: Query[[Battle], Note] = Query()
CHALLENGE_MADE: Moment[[Battle]] = Moment()
