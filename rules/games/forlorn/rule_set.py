"""Detachments and challenges on the Forlorn map."""

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules.custom.lending import offer
from forlorn.rules.custom.lending.playing import own_sentences
from forlorn.rules.games import detachments, forlorn
from forlorn.rules.games.detachments import orders
from forlorn.rules.games.flags import campaign
from forlorn.rules.games.forlorn.challengers import NameChampion
from forlorn.rules.games.forlorn.evictions import Relocate
from forlorn.rules.games.forlorn.set_up import CallWarlordsAndArmies
from forlorn.rules.mechanics.battles.entry import OpenBattles
from forlorn.rules.mechanics.battles.results import ApplyResults
from forlorn.rules.mechanics.challenges.spoils import EndDisruptions
from forlorn.rules.mechanics.economy.supply import CallSupply
from forlorn.rules.mechanics.fighting.stacking import CallMusters
from forlorn.rules.mechanics.fixtures.fixing import FixFixtures
from forlorn.rules.mechanics.fixtures.fixture_rules import BATTLE_MISSIONS, GAMES_EACH, MISMATCH
from forlorn.rules.mechanics.movement.invasions import APPLY_INVASIONS, SettleMovement
from forlorn.rules.mechanics.movement.marching import CallMovement
from forlorn.rules.mechanics.orders.sealing import ORDERS_GIVEN, SEALED
from forlorn.rules.mechanics.turns.calendar import BeginTurn

# Where a new campaign departs from the two books, so that a turn fits an evening.
FOR_A_CLUB = Module(
    options=[
        replace(ORDERS_GIVEN, default=SEALED),
        replace(GAMES_EACH, default="2"),
        replace(MISMATCH, default="scaled"),
        replace(BATTLE_MISSIONS, default="rolled"),
    ]
)


def _bot() -> object:
    from forlorn.rules.games.forlorn.bot import bot

    return bot


FORLORN = RuleSet(
    id="forlorn",
    title="Forlorn",
    summary="Flags and challenges across a star system, fought by detachments on the march.",
    map="forlorn",
    books=tuple(dict.fromkeys(("forlorn", "flags", "detachments", *campaign.BOOKS))),
    currencies=("vp", "rp"),
    map_needs=campaign.MAP_NEEDS,
    bot=_bot,
    opening=(*campaign.SET_UP, CallWarlordsAndArmies(), BeginTurn()),
    phases=(
        campaign.ATTENDANCE,
        Phase("supply", "Supply", (CallSupply(),)),
        Phase("movement", "Movement", (CallMovement(), SettleMovement())),
        campaign.CHALLENGES,
        Phase("battles", "Battles", (CallMusters(), FixFixtures(), OpenBattles())),
        Phase("results", "Results", (*APPLY_INVASIONS, EndDisruptions(), ApplyResults())),
        campaign.EXPANSION,
        campaign.SCORING,
    ),
    modules=(
        *campaign.MODULES,
        *detachments.MODULES,
        *forlorn.MODULES,
        *orders.modules(fighters=[NameChampion], retreats=[Relocate]),
        *campaign.WARLORDS,
        *own_sentences(campaign.SENTENCES | offer.MARCHING),
        FOR_A_CLUB,
    ),
)
