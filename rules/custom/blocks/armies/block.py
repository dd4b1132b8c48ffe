"""What the Armies block gives to a rule set."""

from forlorn.rules.custom.blocks.armies import (
    aftermath,
    cards,
    corrections,
    dice,
    display,
    exploring,
    orders,
    parts,
)
from forlorn.rules.custom.blocks.armies.moving import CallMoves
from forlorn.rules.custom.blocks.armies.mustering import CallDeployment, RaiseFirstArmies
from forlorn.rules.custom.blocks.assembly import Assembly

BLOCK = Assembly(
    modules=tuple(
        each.module
        for each in (cards, aftermath, corrections, dice, display, exploring, orders, parts)
    ),
    opening=lambda it: (RaiseFirstArmies(),) if it.armies else (),
    phases={
        "deployment": lambda it: (CallDeployment(),) if it.armies else (),
        "movement": lambda it: (CallMoves(),) if it.armies else (),
    },
)
