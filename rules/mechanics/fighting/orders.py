"""Standing orders for support and retreats."""

from forlorn.campaign.orders.kinds import Policy, StandingOrder, ordered, plainest
from forlorn.campaign.steps import Question
from forlorn.rules.mechanics.fighting.retreats import FallBack
from forlorn.rules.mechanics.fighting.stacking import ChooseSupport


def retreats(*questions: type[Question]) -> StandingOrder:
    """A rule set lists any question of its own that moves a beaten piece."""
    policies = (
        Policy("safest", "Fall back to the safest ground"),
        Policy("stay", "The same, but scouts that won stay", plainest),
    )
    return StandingOrder("retreat", "Retreats", (FallBack, *questions), policies)


module = ordered(
    StandingOrder(
        "support",
        "Support",
        (ChooseSupport,),
        (Policy("always", "Always support"), Policy("never", "Fight alone", plainest)),
    )
)
