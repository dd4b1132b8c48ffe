"""Detachments and challenges on the Forlorn map."""

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules import combined, detachments, features, flags
from forlorn.rules.battles import friendly
from forlorn.rules.battles.entry import OpenBattles
from forlorn.rules.battles.results import ApplyResults
from forlorn.rules.core import turns
from forlorn.rules.core.attendance import TakeAttendance
from forlorn.rules.core.turns import BeginTurn
from forlorn.rules.detachments.deployment import CallDeployment
from forlorn.rules.detachments.invasions import APPLY_INVASIONS, SettleMovement
from forlorn.rules.detachments.movement import CallMovement
from forlorn.rules.detachments.stacking import CallMusters
from forlorn.rules.detachments.supply import CallSupply
from forlorn.rules.features.book import unknown_features
from forlorn.rules.features.income import CallIncome, CallStandingChoices
from forlorn.rules.features.ruins import CallLaboratories
from forlorn.rules.features.worlds import unknown_worlds
from forlorn.rules.flags.challenges import CallChallenges
from forlorn.rules.flags.draft import Draft, too_small
from forlorn.rules.flags.expansion import CallExpansion
from forlorn.rules.flags.scoring import Score
from forlorn.rules.flags.spoils import EndDisruptions
from forlorn.rules.sets.common import COMMON

FORLORN = RuleSet(
    id="forlorn",
    title="Forlorn",
    summary="Flags and challenges across a star system, fought by detachments on the march.",
    map="forlorn",
    books=("forlorn", "flags", "detachments"),
    currencies=("vp", "rp"),
    map_checks=(too_small, unknown_features, unknown_worlds),
    opening=(Draft(), CallDeployment(), BeginTurn()),
    phases=(
        Phase("attendance", "Attendance", (TakeAttendance(ORGANISER), CallStandingChoices())),
        Phase("supply", "Supply", (CallSupply(),)),
        Phase("movement", "Movement", (CallMovement(), SettleMovement())),
        Phase("challenges", "Challenges", (CallChallenges(),)),
        Phase("battles", "Battles", (CallMusters(), OpenBattles())),
        Phase("results", "Results", (*APPLY_INVASIONS, EndDisruptions(), ApplyResults())),
        Phase("expansion", "Expansion", (CallExpansion(),)),
        Phase("scoring", "Scoring", (CallLaboratories(), CallIncome(), Score())),
    ),
    modules=(
        turns.module,
        *COMMON,
        friendly.module,
        *flags.MODULES,
        *features.MODULES,
        *detachments.MODULES,
        *combined.MODULES,
    ),
)
