"""The detachment campaign: a race across a city, for two artefacts and the Spire."""

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules.common_modules import COMMON, COMMON_BOOKS
from forlorn.rules.custom.lending import offer
from forlorn.rules.custom.lending.playing import own_sentences
from forlorn.rules.games import detachments
from forlorn.rules.games.detachments import orders, spire
from forlorn.rules.games.detachments.spire.ending import CallEscape, DropTheStranded
from forlorn.rules.games.detachments.spire.lairs import SetOutTheCity
from forlorn.rules.games.detachments.spire.layout import MAP_NEEDS
from forlorn.rules.mechanics.armies.deployment import CallDeployment
from forlorn.rules.mechanics.battles.entry import OpenBattles
from forlorn.rules.mechanics.economy.supply import CallSupply
from forlorn.rules.mechanics.features import benefits, placing
from forlorn.rules.mechanics.fighting.stacking import CallMusters
from forlorn.rules.mechanics.fixtures import fixing
from forlorn.rules.mechanics.movement.invasions import APPLY_INVASIONS, SettleMovement
from forlorn.rules.mechanics.movement.marching import CallMovement
from forlorn.rules.mechanics.orders import sealing
from forlorn.rules.mechanics.territory import features
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.mechanics.turns.calendar import BeginTurn


def _bot() -> object:
    from forlorn.rules.games.detachments.bot import bot

    return bot


DETACHMENTS = RuleSet(
    id="detachments",
    title="Detachments",
    summary="Supply, scouting and stacking: a race across a city for two artefacts and the Spire.",
    map="city",
    books=("detachments", "orders", "fixtures", *COMMON_BOOKS),
    currencies=("rp",),
    map_needs=MAP_NEEDS,
    not_in_version_1={"turns": 0},
    bot=_bot,
    opening=(SetOutTheCity(), CallDeployment(), BeginTurn()),
    phases=(
        Phase(
            "supply",
            "Supply",
            (TakeAttendance(ORGANISER), sealing.CallOrders(), CallSupply(), DropTheStranded()),
        ),
        Phase("movement", "Movement", (CallMovement(), SettleMovement())),
        Phase("battles", "Battles", (CallMusters(), fixing.FixFixtures(), OpenBattles())),
        Phase("results", "Results", (*APPLY_INVASIONS, CallEscape())),
    ),
    # The Spire's come first: an artefact changes hands before the losses are taken.
    modules=(
        *COMMON,
        *spire.MODULES,
        *detachments.MODULES,
        features.module,
        placing.module,
        benefits.module,
        fixing.module,
        sealing.module,
        *orders.modules(),
        *own_sentences(offer.BATTLES | offer.GROUND | offer.MARCHING),
    ),
)
