"""The detachment campaign: a race across a city, for two artefacts and the Spire."""

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules.games import detachments
from forlorn.rules.games.common import COMMON, COMMON_BOOKS
from forlorn.rules.games.detachments import spire
from forlorn.rules.games.detachments.spire.ending import CallEscape, DropTheStranded
from forlorn.rules.games.detachments.spire.lairs import SetOutTheCity
from forlorn.rules.games.detachments.spire.layout import no_room
from forlorn.rules.mechanics.armies.deployment import CallDeployment
from forlorn.rules.mechanics.battles.entry import OpenBattles
from forlorn.rules.mechanics.economy.supply import CallSupply
from forlorn.rules.mechanics.fighting.stacking import CallMusters
from forlorn.rules.mechanics.movement.invasions import APPLY_INVASIONS, SettleMovement
from forlorn.rules.mechanics.movement.marching import CallMovement
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.mechanics.turns.calendar import BeginTurn

DETACHMENTS = RuleSet(
    id="detachments",
    title="Detachments",
    summary="Supply, scouting and stacking: a race across a city for two artefacts and the Spire.",
    map="city",
    books=("detachments", *COMMON_BOOKS),
    currencies=("rp",),
    map_checks=(no_room,),
    opening=(SetOutTheCity(), CallDeployment(), BeginTurn()),
    phases=(
        Phase("supply", "Supply", (TakeAttendance(ORGANISER), CallSupply(), DropTheStranded())),
        Phase("movement", "Movement", (CallMovement(), SettleMovement())),
        Phase("battles", "Battles", (CallMusters(), OpenBattles())),
        Phase("results", "Results", (*APPLY_INVASIONS, CallEscape())),
    ),
    # The Spire's come first: an artefact changes hands before the losses are taken.
    modules=(*COMMON, *spire.MODULES, *detachments.MODULES),
)
