"""The hooks that battles call."""

from forlorn.campaign.amending.answers import OldAnswer
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer, Field
from forlorn.campaign.ruleset import Moment, Query
from forlorn.rules.mechanics.battles.battle import Battle, Bonus, Stake
from forlorn.rules.mechanics.battles.script import Event, Script
from forlorn.rules.mechanics.display.sheets import OwnRules, TableRoll
from forlorn.rules.mechanics.events.edge import Edge

CARD_NOTES: Query[[Battle], Note] = Query()  # labelled lines at the top of a battle's card

# What a battle with a way of its own puts on its sheet and card, once that is known.
OWN_RULES: Query[[Battle], OwnRules] = Query()

# The usual sheet. The string is one of its two players.
FIELDED: Query[[Battle, str], Note] = Query()
POINTS: Query[[Battle, str], int] = Query()  # the main force, then any in reserve
UNITS: Query[[Battle, str], str] = Query()  # the names of the units fielded, if there is a roster
MISSION: Query[[Battle], Note] = Query()
MISSION_SECTIONS: Query[[Battle], Section] = Query()  # a mission's rules in full
BATTLE_RULES: Query[[Battle], Note] = Query()  # of the ground, for this battle only
NOMINATIONS: Query[[Battle, str, Edge], tuple[str, tuple[str, ...]]] = Query()  # its use and units
WRITE_INS: Query[[Battle], Field] = Query()  # on paper, they replace the result's own group
TABLE_ROLLS: Query[[Battle], tuple[int, TableRoll]] = Query()  # each with its place in the order


# A player's bonuses to seize the initiative: player, territory, whether they attack.
SEIZE: Query[[str, str, bool], Bonus] = Query()
# What follows if that player wins, or for "" after a draw.
STAKES: Query[[Battle, str], Stake] = Query()
BATTLE_ARRANGED: Moment[[Battle]] = Moment()


# More boxes for a battle's result, such as losses. They are asked only if it was played.
RESULT_FIELDS: Query[[Battle], Field] = Query()
# What is wrong between those boxes and the winner.
RESULT_FAULTS: Query[[Battle, Answer], str] = Query()
# Those boxes in a few words, to check them by.
RESULT_DETAILS: Query[[Battle, Answer], str] = Query()
# Those boxes have been filled in. This can happen again, so store them and apply nothing.
RESULT_ENTERED: Moment[[Battle, Answer]] = Moment()
# Why a battle cannot be carried over.
NO_CARRY: Query[[Battle], str] = Query()
RESULT_WITHDRAWN: Moment[[Battle]] = Moment()
# A battle of any way can be fought; and it is over, whether or not it was. Both can happen again.
PLAY_BEGAN: Moment[[Battle]] = Moment()
PLAY_ENDED: Moment[[Battle]] = Moment()
# If an old answer gave a result: the battle's id, and whether it said that the game was played.
RESULT_IN: Query[[OldAnswer], tuple[str, bool]] = Query()
# The phase is open, and modules may offer their own questions. All close with it.
BATTLES_OPENED: Moment[[]] = Moment()
BATTLES_CLOSED: Moment[[]] = Moment()


# First what the battle cost, then what it changes on the map, then tidying up.
BATTLE_FOUGHT: Moment[[Battle]] = Moment()
BATTLE_DECIDED: Moment[[Battle]] = Moment()
BATTLE_SETTLED: Moment[[Battle]] = Moment()


# The script of a battle's mission, if it has one.
SCRIPTS: Query[[Battle], Script] = Query()
# What the ground adds to any mission. Its length and scoring serve a battle that has no mission.
GROUND_SCRIPTS: Query[[Battle], Script] = Query()
# How many units that player has, if their list is open.
UNITS_LISTED: Query[[Battle, str], int] = Query()
SPECIAL_ROLL: Moment[[Battle, Event]] = Moment()
