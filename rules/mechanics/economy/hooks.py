"""The hooks that this mechanic calls."""

from forlorn.campaign.prompts import Answer, Field
from forlorn.campaign.ruleset import Moment, Query

# The Supply form is one sheet that every kind of purchase adds to. Each takes the player, and
# all but the first take the form's answer too.
SUPPLY_FIELDS: Query[[str], Field] = Query()
SUPPLY_FAULTS: Query[[str, Answer], str] = Query()
PURCHASES: Query[[str, Answer], tuple[int, str]] = Query()  # RP, and what for
SUPPLIED: Moment[[str, Answer]] = Moment()
# The boxes that start filled in, given where the landing craft is.
USUAL_ORDER: Query[[str, str], tuple[str, Answer]] = Query()
