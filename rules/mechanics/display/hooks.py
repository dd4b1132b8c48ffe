"""What the reports ask of the modules. Each answer is worked out from the view it is given."""

from typing import Any

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.ruleset import Query
from forlorn.rules.mechanics.display.army_sheet import ArmySheet
from forlorn.rules.mechanics.display.board import Counter, Symbol
from forlorn.rules.mechanics.display.crusade_sheet import CrusadeSheet
from forlorn.rules.mechanics.display.sheets import Column, OrderLine, TeamStanding

# The map. A pair starts with a territory; a supply line starts with a player.
FEATURE_SYMBOLS: Query[[], tuple[str, Symbol]] = Query()
MARKS: Query[[], tuple[str, Symbol]] = Query()
COUNTERS: Query[[], Counter] = Query()
SUPPLY_LINES: Query[[], tuple[str, tuple[str, ...]]] = Query()
YIELDS: Query[[], tuple[str, int]] = Query()

# The inspector's notes on a territory.
TERRITORY_NOTES: Query[[str], Note] = Query()
# What a territory is worth having, or fearing: for a prompt that offers it.
PROSPECTS: Query[[str], Note] = Query()
# A player's row in the standings.
SCORES: Query[[str], tuple[Column, int]] = Query()
REMARKS: Query[[str], str] = Query()  # a word beside their name: "Out"
# What a rule set calls a currency, where that is not the usual: its id, its title and its unit.
CURRENCY_NAMES: Query[[], tuple[str, str, str]] = Query()
TEAMS: Query[[], TeamStanding] = Query()

# The seated player's briefing and slip.
FORCES: Query[[], Note] = Query()
STANDING_NOTES: Query[[], Note] = Query()  # benefits and penalties away from the table
BRIEFING_SECTIONS: Query[[], Section] = Query()
ORDERS: Query[[], OrderLine] = Query()
SECRETS: Query[[], Section] = Query()

# Public matters for the foot of the side panel, and for the campaign's last page.
NOTICES: Query[[], Section] = Query()
EPILOGUE: Query[[], Section] = Query()

BATTLEFIELD: Query[[str], Note] = Query()  # of a territory
SCENE: Query[[str], Note] = Query()  # of a territory: colour, not rules

# The status command's keys for a battle, past or present: its id, a key and its value.
BATTLE_FACTS: Query[[], tuple[str, str, Any]] = Query()

# What is to be played, beside this turn's battles: tables, byes, a mega battle.
FIXTURES: Query[[], Section] = Query()

# For the status command.
DETACHMENTS: Query[[], dict[str, Any]] = Query()
SECRET_TITLES: Query[[str], str] = Query()


# The seated player's, in a campaign that has them.
ARMY_SHEETS: Query[[], ArmySheet] = Query()


# The seated player's, in a campaign that keeps them.
CRUSADE_SHEETS: Query[[], CrusadeSheet] = Query()
