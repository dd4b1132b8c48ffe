"""Detachments and challenges on the Forlorn map."""

from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules import combined, detachments
from forlorn.rules.battles.entry import OpenBattles
from forlorn.rules.battles.results import ApplyResults
from forlorn.rules.core.turns import BeginTurn
from forlorn.rules.detachments.deployment import CallDeployment
from forlorn.rules.detachments.invasions import APPLY_INVASIONS, SettleMovement
from forlorn.rules.detachments.movement import CallMovement
from forlorn.rules.detachments.stacking import CallMusters
from forlorn.rules.detachments.supply import CallSupply
from forlorn.rules.flags.spoils import EndDisruptions
from forlorn.rules.sets import flag_campaign

FORLORN = RuleSet(
    id="forlorn",
    title="Forlorn",
    summary="Flags and challenges across a star system, fought by detachments on the march.",
    map="forlorn",
    books=tuple(dict.fromkeys(("forlorn", "flags", "detachments", *flag_campaign.BOOKS))),
    borrowed=flag_campaign.BORROWED,
    currencies=("vp", "rp"),
    map_checks=flag_campaign.MAP_CHECKS,
    opening=(*flag_campaign.SET_UP, CallDeployment(), BeginTurn()),
    phases=(
        flag_campaign.ATTENDANCE,
        Phase("supply", "Supply", (CallSupply(),)),
        Phase("movement", "Movement", (CallMovement(), SettleMovement())),
        flag_campaign.CHALLENGES,
        Phase("battles", "Battles", (CallMusters(), OpenBattles())),
        Phase("results", "Results", (*APPLY_INVASIONS, EndDisruptions(), ApplyResults())),
        flag_campaign.EXPANSION,
        flag_campaign.SCORING,
    ),
    modules=(
        *flag_campaign.MODULES,
        *detachments.MODULES,
        *combined.MODULES,
        *flag_campaign.WARLORDS,
    ),
)
