"""The parts of the flag campaign, which `flags` and `forlorn` both play."""

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import MapNeeds, Phase
from forlorn.rules.common_modules import COMMON, COMMON_BOOKS
from forlorn.rules.custom.lending import offer
from forlorn.rules.games import flags
from forlorn.rules.games.flags import agendas, features, mega_rewards, orders
from forlorn.rules.games.flags.agendas.turn_end import CallAgendas
from forlorn.rules.games.flags.agendas.warlords import CallAgendaChoices
from forlorn.rules.games.flags.features.income import CallIncome
from forlorn.rules.games.flags.features.ruins import CallLaboratories
from forlorn.rules.games.flags.mega_rewards import OpenWithPlanetstrike
from forlorn.rules.mechanics.battles import friendly
from forlorn.rules.mechanics.challenges.challenging import CallChallenges
from forlorn.rules.mechanics.expansion import draft
from forlorn.rules.mechanics.expansion.draft import FLAGS_EACH, Draft, too_small
from forlorn.rules.mechanics.expansion.expanding import CallExpansion
from forlorn.rules.mechanics.features.uses import CallStandingChoices
from forlorn.rules.mechanics.fixtures import fixing
from forlorn.rules.mechanics.mega_battles import battle as mega
from forlorn.rules.mechanics.mega_battles import display as mega_display
from forlorn.rules.mechanics.mega_battles.battle import BetweenTurns
from forlorn.rules.mechanics.orders.sealing import CallOrders
from forlorn.rules.mechanics.scoring.victory_points import Score
from forlorn.rules.mechanics.territory.features import unknown_features
from forlorn.rules.mechanics.territory.worlds import unknown_worlds
from forlorn.rules.mechanics.turns import calendar
from forlorn.rules.mechanics.turns.attendance import TakeAttendance

BOOKS = ("flags", "orders", "fixtures", "agendas", "mega-battles", *COMMON_BOOKS)
MAP_NEEDS = MapNeeds(
    words=f"needs {FLAGS_EACH} territories for each player. "
    "It uses any features and planet rules. Spaceports link the landmasses.",
    checks=(too_small, unknown_features, unknown_worlds),
    model="forlorn",
)
SENTENCES = offer.BATTLES | offer.GROUND | offer.FEATURES | offer.CHALLENGES | offer.paying(vp="VP")
SET_UP = (OpenWithPlanetstrike(), Draft())

ATTENDANCE = Phase(
    "attendance",
    "Attendance",
    (
        BetweenTurns(),
        TakeAttendance(ORGANISER),
        BetweenTurns(over=True),
        CallOrders(),
        CallAgendaChoices(),
        CallStandingChoices(),
    ),
)
CHALLENGES = Phase("challenges", "Challenges", (CallChallenges(),))
EXPANSION = Phase("expansion", "Expansion", (CallExpansion(),))
SCORING = Phase("scoring", "Scoring", (CallLaboratories(), CallAgendas(), CallIncome(), Score()))

MODULES = (
    calendar.module,
    *COMMON,
    friendly.module,
    fixing.module,
    *flags.MODULES,
    *features.MODULES,
    draft.module,
    *orders.MODULES,
)
# These come last in a rule set, and so last on each sheet and form.
WARLORDS = (
    *agendas.MODULES,
    mega.module,
    mega_rewards.module,
    mega_display.module,
)
