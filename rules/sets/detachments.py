"""The detachment campaign: a race across a city, for two artefacts and the Spire."""

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules import detachments, spire
from forlorn.rules.battles.entry import OpenBattles
from forlorn.rules.core.attendance import TakeAttendance
from forlorn.rules.core.turns import BeginTurn
from forlorn.rules.detachments.deployment import CallDeployment
from forlorn.rules.detachments.invasions import APPLY_INVASIONS, SettleMovement
from forlorn.rules.detachments.movement import CallMovement
from forlorn.rules.detachments.stacking import CallMusters
from forlorn.rules.detachments.supply import CallSupply
from forlorn.rules.sets.common import COMMON, COMMON_BOOKS
from forlorn.rules.spire.ending import CallEscape, DropTheStranded
from forlorn.rules.spire.lairs import SetOutTheCity
from forlorn.rules.spire.layout import no_room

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
