"""The parts of the flag campaign, which `flags` and `forlorn` both play."""

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import Phase
from forlorn.rules import agendas, features, flags, mega, treachery
from forlorn.rules.agendas.turn_end import CallAgendas
from forlorn.rules.agendas.warlords import CallAgendaChoices
from forlorn.rules.battles import friendly
from forlorn.rules.core import turns
from forlorn.rules.core.attendance import TakeAttendance
from forlorn.rules.features.book import unknown_features
from forlorn.rules.features.income import CallIncome, CallStandingChoices
from forlorn.rules.features.ruins import CallLaboratories
from forlorn.rules.features.worlds import unknown_worlds
from forlorn.rules.flags.challenges import CallChallenges
from forlorn.rules.flags.draft import Draft, too_small
from forlorn.rules.flags.expansion import CallExpansion
from forlorn.rules.flags.scoring import Score
from forlorn.rules.mega.battle import BetweenTurns, OpenWithPlanetstrike
from forlorn.rules.sets.common import COMMON, COMMON_BOOKS
from forlorn.rules.treachery import mega as treacherous_mega

BOOKS = ("flags", "agendas", "mega-battles", *COMMON_BOOKS, "treachery")
BORROWED = ("treachery",)
MAP_CHECKS = (too_small, unknown_features, unknown_worlds)
SET_UP = (OpenWithPlanetstrike(), Draft(), CallAgendaChoices())

ATTENDANCE = Phase(
    "attendance",
    "Attendance",
    (
        BetweenTurns(),
        TakeAttendance(ORGANISER),
        BetweenTurns(over=True),
        CallAgendaChoices(),
        CallStandingChoices(),
    ),
)
CHALLENGES = Phase("challenges", "Challenges", (CallChallenges(),))
EXPANSION = Phase("expansion", "Expansion", (CallExpansion(),))
SCORING = Phase("scoring", "Scoring", (CallLaboratories(), CallAgendas(), CallIncome(), Score()))

MODULES = (turns.module, *COMMON, friendly.module, *flags.MODULES, *features.MODULES)
# These come last in a rule set, and so last on each sheet and form.
WARLORDS = (*agendas.MODULES, *mega.MODULES, *treachery.BATTLE, treacherous_mega.module)
