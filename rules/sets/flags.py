"""The flag campaign on its own: whole armies, and no marching."""

from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules.battles.entry import OpenBattles
from forlorn.rules.battles.results import ApplyResults
from forlorn.rules.core.turns import BeginTurn
from forlorn.rules.flags import armies
from forlorn.rules.flags.spoils import EndDisruptions
from forlorn.rules.sets import flag_campaign

FLAGS = RuleSet(
    id="flags",
    title="Flags",
    summary="Challenges for a star system's worlds, with secret agendas and mega battles.",
    map="forlorn",
    books=flag_campaign.BOOKS,
    borrowed=flag_campaign.BORROWED,
    currencies=("vp",),
    map_checks=flag_campaign.MAP_CHECKS,
    opening=(*flag_campaign.SET_UP, BeginTurn()),
    phases=(
        flag_campaign.ATTENDANCE,
        flag_campaign.CHALLENGES,
        Phase("battles", "Battles", (OpenBattles(),)),
        Phase("results", "Results", (EndDisruptions(), ApplyResults())),
        flag_campaign.EXPANSION,
        flag_campaign.SCORING,
    ),
    modules=(*flag_campaign.MODULES, armies.module, *flag_campaign.WARLORDS),
)
