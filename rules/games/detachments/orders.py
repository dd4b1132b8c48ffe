"""What the detachment campaign's players can order."""

from collections.abc import Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.orders.kinds import ordered
from forlorn.campaign.steps import Question
from forlorn.rules.mechanics.economy import orders as economy
from forlorn.rules.mechanics.fighting import orders as fighting
from forlorn.rules.mechanics.movement import orders as movement
from forlorn.rules.mechanics.movement.attacks import NameAttacker, NameDefender


def modules(
    fighters: Sequence[type[Question]] = (), retreats: Sequence[type[Question]] = ()
) -> tuple[Module, ...]:
    """Given any further questions that name a fighter, or move a beaten piece."""
    standing = ordered(
        movement.who_fights(NameAttacker, NameDefender, *fighters), fighting.retreats(*retreats)
    )
    return economy.module, standing, fighting.module, movement.module
