"""The Supply form is one sheet that every kind of purchase adds to."""

from forlorn.campaign.modules import Moment, Query
from forlorn.campaign.prompts import Answer, Field
from forlorn.rules.mechanics.battles.battle import Bonus

# As that player's Supply form is made: the boxes for one kind of purchase.
SUPPLY_FIELDS: Query[[str], Field] = Query()
# As that form is checked: what is wrong with its answer.
SUPPLY_FAULTS: Query[[str, Answer], str] = Query()
# As that form is priced: RP, and what for.
PURCHASES: Query[[str, Answer], tuple[int, str]] = Query()
# That form has been answered: deliver what it bought.
SUPPLIED: Moment[[str, Answer]] = Moment()
# As that form is made: the boxes that start filled in, given where the landing craft is.
USUAL_ORDER: Query[[str, str], tuple[str, Answer]] = Query()
# As that player's income is worked out: more or less RP.
EXTRA_INCOME: Query[[str], Bonus] = Query()
