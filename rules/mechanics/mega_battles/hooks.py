"""The hooks that this mechanic calls."""

from collections.abc import Sequence

from forlorn.campaign.prompts import Choice
from forlorn.campaign.ruleset import Moment, Query
from forlorn.rules.mechanics.mega_battles.records import MegaBattle

# Why a scenario cannot be called now.
NOT_NOW: Query[[str], str] = Query()
# Other ways to fight one, and why a way does not suit these players.
WAYS: Query[[], Choice] = Query()
WAY_FAULTS: Query[[str, Sequence[str]], str] = Query()
# Whoever offered its way queues the battle, and ends it with `decide` or `call_off`.
FOUGHT_ANOTHER_WAY: Moment[[MegaBattle]] = Moment()
MEGA_BATTLE_OVER: Moment[[MegaBattle]] = Moment()
# What follows every mega battle but the opening one, each as a sentence.
AFTERWARDS: Query[[], str] = Query()
