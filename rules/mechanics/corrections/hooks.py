"""What a rule book can add to joining, leaving and corrections."""

from collections.abc import Sequence

from msgspec import Struct

from forlorn.campaign.modules import Moment, Query
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Field
from forlorn.campaign.records import Record
from forlorn.campaign.steps import Step


class Lapse(Struct, frozen=True):
    player: str  # who loses the step
    why: str  # for the public log
    instead: Step | None = None


# What becomes of a waiting step, now that a correction has changed these records.
LAPSES: Query[[Step, Sequence[Record]], Lapse] = Query()
# As the organiser adds a player: more boxes for the form, such as their team.
JOIN_FIELDS: Query[[], Field] = Query()
# As that form is shown: what would come of a player joining now.
JOIN_NOTES: Query[[], Note] = Query()
# A player has joined late: the player, and that form's answer.
JOINED: Moment[[str, Answer]] = Moment()
# As a player is about to leave: why they cannot without a replacement.
CANNOT_LEAVE: Query[[str], str] = Query()
# A player has left, at any point of a turn. `Player.gone` says what becomes of their holdings.
LEFT: Moment[[str]] = Moment()
# As totals are set by hand: currencies that follow from something else, and so are left out.
DERIVED_TOTALS: Query[[], str] = Query()

# As the organiser skips a question that can wait: when it would be asked again.
ASKED_AGAIN: Query[[Step], str] = Query()
