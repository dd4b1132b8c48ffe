"""A battle's life, from its terms and sheet to its result and what that changes."""

from forlorn.campaign.modules import Moment, Query
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer, Choice, Field
from forlorn.campaign.replay.answers import OldAnswer
from forlorn.rules.mechanics.battles.battle import Battle, Bonus, Stake
from forlorn.rules.mechanics.display.sheets import OwnRules, TableRoll

# As its sheet or card is made: what a battle with a way of its own puts there, once that is known.
OWN_RULES: Query[[Battle], OwnRules] = Query()

# As the usual sheet is made: what that player brings.
FIELDED: Query[[Battle, str], Note] = Query()
# For the sheet, the card and the bots: that player's main force, then any in reserve.
POINTS: Query[[Battle, str], int] = Query()
# When a form asks about units: the names of those that player fields, if there is a roster.
UNITS: Query[[Battle, str], str] = Query()
# As the sheet is made: the mission in brief.
MISSION: Query[[Battle], Note] = Query()
# As the sheet is made: the mission's rules in full.
MISSION_SECTIONS: Query[[Battle], Section] = Query()
# As the sheet is made of a battle that has no mission: a house mission's id, and more to say.
HOUSE_MISSION: Query[[Battle], tuple[str, tuple[Note, ...]]] = Query()
# As the sheet is made: rules of the ground, for this battle only.
BATTLE_RULES: Query[[Battle], Note] = Query()
# As the sheet is made: boxes that on paper replace the result's own group.
WRITE_INS: Query[[Battle], Field] = Query()
# As the sheet is made: rolls to make at the table, each with its place in the order.
TABLE_ROLLS: Query[[Battle], tuple[int, TableRoll]] = Query()

# As terms are drawn up: bonuses to seize the initiative, given player, territory and if they
# attack.
SEIZE: Query[[str, str, bool], Bonus] = Query()
# Wherever its stakes are shown: what follows if that player wins, or for "" after a draw.
STAKES: Query[[Battle, str], Stake] = Query()
# It has its number and its terms.
BATTLE_ARRANGED: Moment[[Battle]] = Moment()

# As a result is asked for: more boxes, such as losses. They count only if it was played.
RESULT_FIELDS: Query[[Battle], Field] = Query()
# As that form is checked: what is wrong between those boxes and the winner.
RESULT_FAULTS: Query[[Battle, Answer], str] = Query()
# As a result is logged or listed: those boxes in a few words, to check them by.
RESULT_DETAILS: Query[[Battle, Answer], str] = Query()
# Those boxes have been filled in. This can happen again, so store them and apply nothing.
RESULT_ENTERED: Moment[[Battle, Answer]] = Moment()
# As the phase closes on an unplayed battle: why it cannot be carried over.
NO_CARRY: Query[[Battle], str] = Query()
# More ways to close an unplayed battle, asked for as the closing form is built.
OTHER_OUTCOMES: Query[[Battle], Choice] = Query()
# The phase is closing with one of those. Whoever offered it gives the battle its result.
OUTCOME_CHOSEN: Moment[[Battle, str]] = Moment()
# A result that was entered has been taken back.
RESULT_WITHDRAWN: Moment[[Battle]] = Moment()
# A battle of any way can be fought. This can happen again.
PLAY_BEGAN: Moment[[Battle]] = Moment()
# It is over, whether or not it was fought. This can happen again.
PLAY_ENDED: Moment[[Battle]] = Moment()
# As an amendment drops an old answer that gave a result: the battle's id, and if it was played.
RESULT_IN: Query[[OldAnswer], tuple[str, bool]] = Query()
# The phase is open, and modules may offer their own questions.
BATTLES_OPENED: Moment[[]] = Moment()
# The phase is over, and those questions close with it.
BATTLES_CLOSED: Moment[[]] = Moment()

# As a result is applied, first: what the battle cost.
BATTLE_FOUGHT: Moment[[Battle]] = Moment()
# Second: what it changes on the map.
BATTLE_DECIDED: Moment[[Battle]] = Moment()
# Last: tidying up.
BATTLE_SETTLED: Moment[[Battle]] = Moment()
