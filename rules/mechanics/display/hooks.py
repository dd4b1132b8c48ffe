"""What the reports ask of the modules. Each answer is worked out from the view it is given."""

from typing import Any

from forlorn.campaign.modules import Query
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.order_text.paper import OrderLine
from forlorn.rules.mechanics.display.board import Counter, Line, Symbol
from forlorn.rules.mechanics.display.sheets import Column

# As the map is drawn: a territory, and a feature of it.
FEATURE_SYMBOLS: Query[[], tuple[str, Symbol]] = Query()
# As the map is drawn: a territory, and a passing state of it.
MARKS: Query[[], tuple[str, Symbol]] = Query()
# As the map is drawn: the pieces that stand on it.
COUNTERS: Query[[], Counter] = Query()
# As the map is drawn: roads, rivers and the like.
LINES: Query[[], Line] = Query()
# As the map is drawn: a territory, and its terrain where play has changed or hides the map's.
TERRAIN: Query[[], tuple[str, str]] = Query()
# As the map is drawn: a territory, and its income.
YIELDS: Query[[], tuple[str, int]] = Query()

# As a territory is inspected.
TERRITORY_NOTES: Query[[str], Note] = Query()
# As a prompt offers a territory: what it is worth having, or fearing.
PROSPECTS: Query[[str], Note] = Query()
# As the standings are drawn: a figure in that player's row.
SCORES: Query[[str], tuple[Column, int]] = Query()
# As the standings are drawn: a word beside that player's name, such as "Out".
REMARKS: Query[[str], str] = Query()
# As a ledger is shown: a currency's id, title and unit, where those are not the usual.
CURRENCY_NAMES: Query[[], tuple[str, str, str]] = Query()

# For the seated player's briefing: benefits and penalties away from the table.
STANDING_NOTES: Query[[], Note] = Query()
# For the seated player's briefing and side panel: their pieces. Only the first answer is shown.
FORCES: Query[[], Section] = Query()
# For the seated player's briefing: whole sections.
BRIEFING_SECTIONS: Query[[], Section] = Query()
# For the seated player's briefing: what they can still decide in that turn, besides their plan.
ORDERS: Query[[int], OrderLine] = Query()
# For the seated player's secret slip.
SECRETS: Query[[], Section] = Query()

# For the foot of the side panel: public matters.
NOTICES: Query[[], Section] = Query()
# For the campaign's last page, and the end of its chronicle.
EPILOGUE: Query[[], Section] = Query()

# As a battle's sheet is made: the lasting rules of its territory.
BATTLEFIELD: Query[[str], Note] = Query()
# As a battle's sheet is made: its territory's colour, not rules.
SCENE: Query[[str], Note] = Query()

# For the status command, of any battle, past or present: its id, a key and its value.
BATTLE_FACTS: Query[[], tuple[str, str, Any]] = Query()

# For briefings and the league page: what is to be played beside this turn's battles.
FIXTURES: Query[[], Section] = Query()
# For briefings: this turn's battles that have a way of their own. A league's page has its own list.
OTHER_GAMES: Query[[], Section] = Query()

# For the status command: a key that only this rule set has, and its value.
STATUS: Query[[], tuple[str, Any]] = Query()
# For the status command: the titles of that player's secrets.
SECRET_TITLES: Query[[str], str] = Query()
