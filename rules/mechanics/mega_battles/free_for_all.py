"""A house mission for any number of players, since the book gives a mega battle none."""

from math import cos, sin, tau
from typing import Final

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.diagram import Diagram, Marker
from forlorn.rules.mechanics.missions.scenario import Rule, Scenario, Shelf, as_played
from forlorn.rules.mechanics.missions.wording import notes

_ID: Final = "mega"
_KEYS: Final = ("setup", "rounds", "goes_on", "open_ended", "objectives", "rules", "diagrams")
_REDRAWN: Final = range(2, 13)  # the numbers of players whose diagram a club can change
_CAMP: Final = 8  # a camp's radius, in inches

_DEPLOYMENT: Final = Rule(
    "Deployment",
    "Roll off. From the highest down, each player picks a camp and deploys in its ring. "
    "Turns go in the opposite order.",
)
# In words, and not as scoring lines: no companion counts a mega battle.
_OBJECTIVES: Final = (
    Rule(
        "Scoring",
        "As each round from the second ends, 3 points go to whoever has more models within 6″ "
        "of X than any one rival. Destroying a rival’s unit scores 1.",
    ),
    Rule(
        "Finishing order",
        "Most points comes first. Ties go to the player with a model nearer to X, and then to "
        "a roll-off.",
    ),
)


def shelf() -> Shelf:
    usual = Scenario(
        name="Mega battle",
        sides=tuple(_REDRAWN),
        setup=(_DEPLOYMENT,),
        objectives=_OBJECTIVES,
        diagrams={players: diagram(players) for players in _REDRAWN},
    )
    return Shelf("Mega battles", {_ID: usual}, _KEYS)


def as_the_club_plays(view: View, players: int) -> tuple[Section, Diagram]:
    it = as_played(view, _ID, shelf().missions[_ID])
    rules = (
        Note("Any rules of the battle’s own come first."),
        *notes(it.setup),
        Note("Length", it.length.in_words),
        *notes((*it.objectives, *it.rules)),
    )
    return Section("Mission (house rule)", rules), it.diagram(players) or diagram(players)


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
