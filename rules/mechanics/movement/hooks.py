"""How other rules widen, bar and price a detachment's moves."""

from forlorn.campaign.modules import Query
from forlorn.campaign.notes import Note
from forlorn.campaign.steps import Step
from forlorn.rules.mechanics.armies.forces import Detachment

# As a defender is named: what naming this one gives up, as in "uses up your challenge".
DEFENCE_COSTS: Query[[Detachment], str] = Query()

# As moves are settled: territories that the organiser defends, which nobody claims or fights over.
GUARDED: Query[[], str] = Query()
# As moves are settled: each attacker of such a territory, and the step that arranges its battle.
ASSAULTS: Query[[], tuple[Detachment, Step]] = Query()

# As a move is previewed: what awaits a detachment in such a territory.
AGAINST_GUARDS: Query[[Detachment, str], Note] = Query()
# As a move is previewed: what else marching into a battle gives up, given whether it would defend.
BATTLE_COSTS: Query[[Detachment, bool], Note] = Query()

# As routes are found: territories that a detachment can be flown to, in place of its move.
LIFTS: Query[[Detachment], str] = Query()
# As routes are found: territories closed to this detachment in particular, each with the reason.
BARRED: Query[[Detachment], tuple[str, str]] = Query()
# As routes are found: further steps. They are friendly ones, since any other kind ends a move.
EXTRA_STEPS: Query[[Detachment], int] = Query()
