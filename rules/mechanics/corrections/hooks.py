"""What a rule book can add to joining, leaving and corrections."""

from collections.abc import Sequence

from msgspec import Struct

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Field
from forlorn.campaign.records import Record
from forlorn.campaign.ruleset import Moment, Query
from forlorn.campaign.steps import Step


class Lapse(Struct, frozen=True):
    player: str  # who loses the step
    why: str  # for the public log
    instead: Step | None = None


# What becomes of a waiting step, now that a correction has changed these records.
LAPSES: Query[[Step, Sequence[Record]], Lapse] = Query()
# More boxes for the form that adds a player, such as their side.
JOIN_FIELDS: Query[[], Field] = Query()
# What would come of a player joining now.
JOIN_NOTES: Query[[], Note] = Query()
# A player has joined late: the player, and that form's answer.
JOINED: Moment[[str, Answer]] = Moment()
# Why a player cannot leave without a replacement.
CANNOT_LEAVE: Query[[str], str] = Query()
# A player has left, at any point of a turn. `Player.gone` says what becomes of their holdings.
LEFT: Moment[[str]] = Moment()
# Currencies whose totals follow from something else, which their rule book corrects itself.
DERIVED_TOTALS: Query[[], str] = Query()


# As the organiser skips a question that can wait: when it would be asked again.
ASKED_AGAIN: Query[[Step], str] = Query()
