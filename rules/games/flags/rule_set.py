"""The flag campaign on its own: whole armies, and no marching."""

from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules.custom.lending import offer
from forlorn.rules.custom.lending.playing import own_sentences
from forlorn.rules.games.flags import campaign
from forlorn.rules.games.flags.agendas.warlords import CallAgendaChoices
from forlorn.rules.mechanics.armies import whole_armies
from forlorn.rules.mechanics.battles.entry import OpenBattles
from forlorn.rules.mechanics.battles.results import ApplyResults
from forlorn.rules.mechanics.challenges.spoils import EndDisruptions
from forlorn.rules.mechanics.fixtures.fixing import FixFixtures
from forlorn.rules.mechanics.turns.calendar import BeginTurn


def _bot() -> object:
    from forlorn.rules.games.flags.bot import bot

    return bot


FLAGS = RuleSet(
    id="flags",
    title="Flags",
    summary="Challenges for a star system's worlds, with secret agendas and mega battles.",
    map="forlorn",
    books=campaign.BOOKS,
    currencies=("vp",),
    map_needs=campaign.MAP_NEEDS,
    bot=_bot,
    opening=(*campaign.SET_UP, CallAgendaChoices(), BeginTurn()),
    phases=(
        campaign.ATTENDANCE,
        campaign.CHALLENGES,
        Phase("battles", "Battles", (FixFixtures(), OpenBattles())),
        Phase("results", "Results", (EndDisruptions(), ApplyResults())),
        campaign.EXPANSION,
        campaign.SCORING,
    ),
    modules=(
        *campaign.MODULES,
        whole_armies.module,
        *campaign.WARLORDS,
        *own_sentences(campaign.SENTENCES | offer.WHOLE_ARMIES),
    ),
)
