"""The hooks that this mechanic calls."""

from collections.abc import Sequence

from forlorn.campaign.prompts import Choice
from forlorn.campaign.ruleset import Moment, Query
from forlorn.rules.mechanics.battles.battle import Battle

# Why a scenario cannot be called now.
NOT_NOW: Query[[str], str] = Query()
# Other ways to fight one, and why a way does not suit these players.
WAYS: Query[[], Choice] = Query()
WAY_FAULTS: Query[[str, Sequence[str]], str] = Query()
# Whoever offered its way queues the battle, and ends it with `decide`.
FOUGHT_ANOTHER_WAY: Moment[[Battle]] = Moment()
# It has been won. Its sides are in finishing order.
MEGA_BATTLE_OVER: Moment[[Battle]] = Moment()
# What follows every mega battle but the opening one, each as a sentence.
AFTERWARDS: Query[[], str] = Query()
