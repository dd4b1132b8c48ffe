"""Two sides contest control points at five places."""

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules import locations
from forlorn.rules.battles.entry import OpenBattles
from forlorn.rules.battles.results import ApplyResults
from forlorn.rules.core import turns
from forlorn.rules.core.roll_call import CallAttendance
from forlorn.rules.core.turns import BeginTurn
from forlorn.rules.locations.arranging import CallArrangements
from forlorn.rules.locations.book import not_the_five
from forlorn.rules.locations.control import CONTROL
from forlorn.rules.locations.drada import OpenTheVaults
from forlorn.rules.locations.sides import ChooseSides
from forlorn.rules.locations.wordings import ARMORIUM, BLAST, WriteRule
from forlorn.rules.sets.common import COMMON, COMMON_BOOKS

LOCATIONS = RuleSet(
    id="locations",
    title="Five locations",
    summary="Two sides contest five places on one world, each with its own hazards and rewards.",
    map="locations",
    books=("locations", *COMMON_BOOKS),
    currencies=(CONTROL,),
    map_checks=(not_the_five,),
    opening=(ChooseSides(ORGANISER), WriteRule(ORGANISER, BLAST), BeginTurn()),
    phases=(
        Phase("attendance", "Attendance", (CallAttendance(),)),
        Phase(
            "arranging",
            "Arranging",
            (OpenTheVaults(), WriteRule(ORGANISER, ARMORIUM), CallArrangements()),
        ),
        Phase("battles", "Battles", (OpenBattles(),)),
        Phase("results", "Results", (ApplyResults(),)),
    ),
    modules=(turns.module, *COMMON, *locations.MODULES),
)
