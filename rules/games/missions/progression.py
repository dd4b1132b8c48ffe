"""What a unit carries from game to game: experience, traits and an injury."""

from msgspec import Struct

from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.ruleset import Data, Option
from forlorn.campaign.view import View
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.units.roster import Roster, Unit, labels

PROGRESSION = Option(
    "progression", "Casualties and experience", "on", {"on": "Track them", "off": "Leave them out"}
)


class Trait(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str  # the two halves of Specialist share one
    name: str
    text: str


class ProgressionRules(Struct, frozen=True, forbid_unknown_fields=True):
    survival_xp: int
    unit_xp: int
    hero_xp: int
    level_xp: int
    most_xp: int
    level_points: int
    injury: str
    recovery: Table
    levelling: Table
    traits: dict[str, Trait]


PROGRESSION_RULES = Data("progression", ProgressionRules)


class Service(Record, frozen=True, kw_only=True, tag="unit_service"):
    """Its id is the player and the unit."""

    xp: int = 0
    traits: tuple[str, ...] = ()
    injured: bool = False


class Veteran(Struct, frozen=True):
    """A unit on a roster, with what has befallen it."""

    unit: Unit
    name: str  # numbered, if the roster has several
    service: Service
    level: int
    points: int  # with its levels


def is_tracked(view: View) -> bool:
    return PROGRESSION(view) == "on"


def army(view: View, player: str) -> dict[str, Veteran]:
    """By unit. Empty for a player with no roster, and while progression is off."""
    roster, book = view.find(Roster, player), PROGRESSION_RULES(view)
    if roster is None or not is_tracked(view):
        return {}
    names, veterans = labels(roster.units), {}
    for unit in roster.units:
        id = f"{player}/{unit.id}"
        service = view.find(Service, id) or Service(id=id, audience=EVERYONE)
        level = service.xp // book.level_xp
        points = unit.points + level * book.level_points
        veterans[unit.id] = Veteran(unit, names[unit.id], service, level, points)
    return veterans


def trait_names(view: View, veteran: Veteran) -> list[str]:
    return [PROGRESSION_RULES(view).traits[trait].name for trait in veteran.service.traits]
