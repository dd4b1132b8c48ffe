"""A house mission for any number of players, since the book gives a mega battle none."""

from math import cos, sin, tau
from typing import Final

from forlorn.campaign.notes import Note, Section
from forlorn.rules.mechanics.display.diagram import Diagram, Marker

_CAMP: Final = 8  # a camp's radius, in inches

RULES: Final = Section(
    "Mission (house rule)",
    (
        Note("Any rules of the battle’s own come first."),
        Note(
            "Deployment",
            "Roll off. From the highest down, each player picks a camp and deploys in its ring. "
            "Turns go in the opposite order.",
        ),
        Note("Length", "5 rounds."),
        Note(
            "Scoring",
            "As each round from the second ends, 3 points go to whoever has more models within 6″ "
            "of X than any one rival. Destroying a rival’s unit scores 1.",
        ),
        Note(
            "Finishing order",
            "Most points comes first. Ties go to the player with a model nearer to X, and then to "
            "a roll-off.",
        ),
    ),
)


def diagram(players: int) -> Diagram:
    """The camps stand evenly on a circle, and the table grows by the foot to keep them apart."""
    side = 12 * max(4, -(-(8 * players + 2 * _CAMP) // 12))
    middle, reach = side / 2, side / 2 - _CAMP

    def inches(part: float) -> float:
        return round(2 * (middle + reach * part)) / 2

    turns = (tau * seat / players for seat in range(players))
    camps = (Marker((inches(sin(turn)), inches(-cos(turn))), "C", _CAMP) for turn in turns)
    key = f"X is the objective. C is a camp, with its {_CAMP}″ ring."
    return Diagram(side, side, (), markers=(Marker((middle, middle), "X"), *camps), key=key)
