"""The hooks that this mechanic calls."""

from forlorn.campaign.notes import Note
from forlorn.campaign.ruleset import Query
from forlorn.campaign.steps import Step
from forlorn.rules.mechanics.armies.forces import Detachment

# What its owner gives up by naming this detachment to defend: "uses up your challenge".
DEFENCE_COSTS: Query[[Detachment], str] = Query()


# Territories that the organiser defends. Nobody claims them, and rivals there do not fight.
GUARDED: Query[[], str] = Query()
# The assaults on them that are due: each attacker, and the step that arranges its battle.
ASSAULTS: Query[[], tuple[Detachment, Step]] = Query()


# What awaits a detachment in a territory that the organiser defends.
AGAINST_GUARDS: Query[[Detachment, str], Note] = Query()
# What else a detachment gives up by marching into a battle, given whether it would defend.
BATTLE_COSTS: Query[[Detachment, bool], Note] = Query()


# Territories that a detachment can be flown to, in place of its move.
LIFTS: Query[[Detachment], str] = Query()
# Territories that are closed to this detachment in particular, each with the reason.
BARRED: Query[[Detachment], tuple[str, str]] = Query()
# Further steps. They can only be friendly ones, since any other kind ends a move as usual.
EXTRA_STEPS: Query[[Detachment], int] = Query()
