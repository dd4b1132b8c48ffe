"""The challenge as an order, and a standing order for its spoils."""

from collections.abc import Iterator

from forlorn.campaign.orders.kinds import Ordering, Policy, StandingOrder, ordered
from forlorn.campaign.prompts import Answer
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import battles
from forlorn.rules.mechanics.challenges.challenging import Challenge
from forlorn.rules.mechanics.challenges.hooks import CANNOT_CHALLENGE
from forlorn.rules.mechanics.challenges.reach import Reach
from forlorn.rules.mechanics.challenges.spoils import PlaceWonFlag, TakeFlag
from forlorn.rules.mechanics.territory.control import owner


class Challenging(Ordering[Challenge]):
    question, phase, icon = Challenge, "challenges", "sword-cross"

    def due(self, public: View, player: str) -> Iterator[Challenge]:
        if not CANNOT_CHALLENGE(public, player) and Reach(public, player).targets():
            yield Challenge(player)

    def foreseen(self, public: View, player: str) -> Iterator[Challenge]:
        if not any(b.attacker == player and b.carried_into > public.turn for b in battles(public)):
            yield Challenge(player)

    def word(self, view: View, step: Challenge) -> str:
        return "challenge"

    def summary(self, view: View, step: Challenge, answer: Answer) -> str:
        if answer is None:
            return "Make no challenge"
        holder = owner(view, answer)
        rival = f" {view.name(holder)}" if holder not in ("", step.actor) else ""
        return f"Challenge{rival} for {view.map.labelled(answer)}"


module = ordered(
    Challenging(),
    StandingOrder(
        "spoils", "Spoils", (TakeFlag, PlaceWonFlag), (Policy("best", "Take the best flag I can"),)
    ),
)
