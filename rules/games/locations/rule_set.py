"""Two sides contest control points at five places."""

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import MapNeeds, Phase, RuleSet
from forlorn.rules.common_modules import COMMON, COMMON_BOOKS
from forlorn.rules.custom.lending import offer
from forlorn.rules.custom.lending.playing import own_sentences
from forlorn.rules.games import locations
from forlorn.rules.games.locations.arranging import CallArrangements
from forlorn.rules.games.locations.control import CONTROL
from forlorn.rules.games.locations.drada import OpenTheVaults
from forlorn.rules.games.locations.places import not_the_five
from forlorn.rules.games.locations.sides import ChooseSides
from forlorn.rules.games.locations.wordings import ARMORIUM, BLAST, WriteRule
from forlorn.rules.mechanics.battles.entry import OpenBattles
from forlorn.rules.mechanics.battles.results import ApplyResults
from forlorn.rules.mechanics.turns import calendar
from forlorn.rules.mechanics.turns.calendar import BeginTurn
from forlorn.rules.mechanics.turns.roll_call import CallAttendance


def _bot() -> object:
    from forlorn.rules.games.locations.bot import bot

    return bot


LOCATIONS = RuleSet(
    id="locations",
    title="Five locations",
    summary="Two sides contest five places on one world, each with its own hazards and rewards.",
    map="locations",
    books=("locations", "fixtures", *COMMON_BOOKS),
    currencies=(CONTROL,),
    map_needs=MapNeeds(
        words="needs just the five territories of its own map, with the same ids.",
        checks=(not_the_five,),
        fixed=True,
    ),
    bot=_bot,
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
    modules=(calendar.module, *COMMON, *locations.MODULES, *own_sentences(offer.BATTLES)),
)
