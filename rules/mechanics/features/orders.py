"""A feature's use for the turn, as an order."""

from collections.abc import Iterator

from forlorn.campaign.orders.kinds import Ordering, Policy, StandingOrder, choosing, ordered
from forlorn.campaign.prompts import Answer
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.features.uses import ChooseUse, with_a_choice
from forlorn.rules.mechanics.territory.features import FEATURE_RULES


class Uses(Ordering[ChooseUse]):
    question, phase, place, icon = ChooseUse, "attendance", 1, "factory"

    def due(self, public: View, player: str) -> Iterator[ChooseUse]:
        return (ChooseUse(player, *each) for each in with_a_choice(public, player))

    def word(self, view: View, step: ChooseUse) -> str:
        return f"{step.feature}_{step.territory}".lower()

    def summary(self, view: View, step: ChooseUse, answer: Answer) -> str:
        name = FEATURE_RULES(view).features[step.feature].name
        place = view.map.labelled(step.territory)
        return f"{name} at {place}: {'use in battle' if answer == 'battle' else 'take VP'}"

    def assume(self, tx: Transaction, step: ChooseUse, answer: Answer) -> None:
        step.resolve(tx, answer)


module = ordered(
    Uses(),
    StandingOrder(
        "features",
        "Features that give VP or help in battle",
        (ChooseUse,),
        (Policy("vp", "Take the VP"), Policy("battle", "Use them in battle", choosing("battle"))),
    ),
)
