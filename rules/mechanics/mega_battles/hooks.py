"""How other rules shape a mega battle, and learn how it ended."""

from collections.abc import Sequence

from forlorn.campaign.modules import Moment, Query
from forlorn.campaign.prompts import Choice
from forlorn.rules.mechanics.battles.battle import Battle

# As the organiser picks a scenario: why this one cannot be called now.
NOT_NOW: Query[[str], str] = Query()
# As one is called: other ways to fight it.
WAYS: Query[[], Choice] = Query()
# As that form is checked: why a way does not suit these players.
WAY_FAULTS: Query[[str, Sequence[str]], str] = Query()
# It has been called. Whoever offered its way queues the battle, and ends it with `decide`.
FOUGHT_ANOTHER_WAY: Moment[[Battle]] = Moment()
# It has been won. Its sides are in finishing order.
MEGA_BATTLE_OVER: Moment[[Battle]] = Moment()
# As its stakes are listed: what follows every one but the opening one, each as a sentence.
AFTERWARDS: Query[[], str] = Query()
